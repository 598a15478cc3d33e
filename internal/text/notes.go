package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Notes tell what a reader left out of a file, so that nothing is dropped in silence.
type Notes struct {
	Member string // the file that was read, in an archive

	Skipped      []Skip // ascending; past maxSkips, they are only counted
	SkippedLines int    // all of them, without the empty ones

	// Columns are called by their headers, or else numbered from 1.
	Columns, IgnoredColumns []string

	Zeros     int64 // entries whose value is zero
	ZerosKept bool
}

// A Skip is some lines that hold no data.
type Skip struct {
	First, Last int
	Reason      string // such as "title", "header" or "comment"
}

const maxSkips = 1000

// Skip notes that a line was skipped. Lines may come in any order.
func (n *Notes) Skip(line int, reason string) {
	n.SkippedLines++
	n.insert(Skip{line, line, reason})
}

func (n *Notes) insert(s Skip) {
	i, _ := slices.BinarySearchFunc(n.Skipped, s.First, func(other Skip, line int) int { return cmp.Compare(other.First, line) })
	if i > 0 && n.Skipped[i-1].Last == s.First-1 && n.Skipped[i-1].Reason == s.Reason {
		n.Skipped[i-1].Last = s.Last
		return
	}
	n.Skipped = slices.Insert(n.Skipped, i, s)
	n.Skipped = n.Skipped[:min(len(n.Skipped), maxSkips)]
}

// AddSkips notes the lines that other has skipped too.
func (n *Notes) AddSkips(other Notes) {
	n.SkippedLines += other.SkippedLines
	for _, s := range other.Skipped {
		n.insert(s)
	}
}

// An AmbiguousError is the error for a file that fits two readings.
type AmbiguousError struct {
	Reason string    // names both
	Option string    // the field of the reader's options that chooses, in lower case
	Values [2]string // its values for the two readings
}

// Ambiguous returns such an error, with its reason from a format.
func Ambiguous(option, first, second, format string, args ...any) error {
	return &AmbiguousError{fmt.Sprintf(format, args...), option, [2]string{first, second}}
}

func (e *AmbiguousError) Error() string {
	field := strings.ToUpper(e.Option[:min(len(e.Option), 1)]) + e.Option[min(len(e.Option), 1):]
	return fmt.Sprintf("%s; set the option %s to %q or %q", e.Reason, field, e.Values[0], e.Values[1])
}

// A Header says whether a table's first row names its columns.
type Header string

// The answers.
const (
	WithHeader Header = "yes"
	NoHeader   Header = "no"
)
