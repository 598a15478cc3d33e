package cli

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/graphfile"
)

// readingFlags say how to read a graph's file.
type readingFlags struct {
	graphfile.Options
	separator string
}

var separators = map[string]byte{"blank": ' ', "tab": '\t', "comma": ',', "semicolon": ';', "pipe": '|'}

func (f *readingFlags) add(command *cobra.Command) {
	flags := command.Flags()
	addChoice(command, &f.Format, "format", "the file's `FORMAT`, in place of a guess", graphfile.Formats()...)
	addChoice(command, &f.Base, "base", "the `NUMBER` that a contest input's vertices count from", graphfile.FromZero, graphfile.FromOne)
	addChoice(command, &f.Header, "header", "the `ANSWER` to whether an edge list's first row is a header", graphfile.WithHeader, graphfile.NoHeader)
	addChoice(command, &f.Case, "case", "`WHAT` to do about letter case in an edge list's names", graphfile.KeepCase, graphfile.IgnoreCase)
	flags.StringVar(&f.Columns, "columns", "", "the columns `A,B` that hold an edge list's vertices, by name or from 1")
	addChoice(command, &f.separator, "separator", "`WHAT` parts a table's cells", slices.Sorted(maps.Keys(separators))...)
	addChoice(command, &f.Zeros, "zeros", "`WHAT` to do with entries of value 0 (default: drop in Matrix Market, keep in an edge list)", graphfile.KeepZeros, graphfile.DropZeros)
	addChoice(command, &f.Missing, "missing", "`WHAT` to make of a vertex such as NA or null", graphfile.Skip, graphfile.AsName)
	addChoice(command, &f.Hash, "hash", "`WHAT` to make of a row that starts as #name does", graphfile.Skip, graphfile.AsName)
	flags.StringVar(&f.Member, "member", "", "read the file `NAME` in an archive")
}

func (f *readingFlags) options() graphfile.Options {
	options := f.Options
	options.Separator = separators[f.separator]
	return options
}
