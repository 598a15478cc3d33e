package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/internal/progress"
	"github.com/zermelo/zermelo/internal/text"
)

// inputs remember what a run reads, so that it writes over none of it, and tells
// what it left out.
type inputs struct {
	files     []fs.FileInfo
	usedStdin bool
	notes     answer.Inputs
	reported  int // notes that the words have given
}

// displayName returns how messages refer to an input.
func displayName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return answer.Printable(name)
}

// inFile says which file an error is in.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", displayName(name), err)
}

// note keeps what was left out of a file, for the answer.
func (a *app) note(name string, notes text.Notes) { a.inputs.notes.Add(displayName(name), notes) }

// tellNotes puts the notes so far into the words.
func (a *app) tellNotes() {
	if !a.out.JSON && !a.stdout.taken {
		a.out.Add(a.unreportedNotes())
	}
}

func (a *app) unreportedNotes() answer.Inputs {
	unreported := answer.Inputs{Inputs: a.inputs.notes.Inputs[a.inputs.reported:]}
	a.inputs.reported += len(unreported.Inputs)
	return unreported
}

// finishNotes gives the notes that are left: in the JSON or, where standard
// output holds only data, beside it.
func (a *app) finishNotes() {
	unreported := a.unreportedNotes()
	if a.out.JSON {
		a.out.Add(unreported)
	} else if words := unreported.AppendWords(nil); len(words) > 0 {
		a.progress.stop()
		_, _ = os.Stderr.Write(words) // there is nowhere to tell of a failure
	}
}

// open opens an input, which shows progress and stops when ctx ends.
func (a *app) open(ctx context.Context, name string) (_ *input, err error) {
	file := os.Stdin
	switch {
	case name != "-":
		file, err = os.Open(name)
	case a.inputs.usedStdin:
		err = errors.New("standard input can be read only once")
	default:
		a.inputs.usedStdin = true
	}
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	a.inputs.files = append(a.inputs.files, info)
	return &input{app: a, ctx: ctx, file: file, info: info, typed: isTerminal(file)}, nil
}

type input struct {
	file  *os.File
	info  fs.FileInfo
	app   *app
	ctx   context.Context
	read  int64
	typed bool
	// The other end of a pipe may want its answers before it sends more.
	converses bool
}

func (in *input) Close() error { return in.file.Close() }

func (in *input) Read(p []byte) (int, error) {
	if err := progress.Report(in.ctx, in.read, in.info.Size()); err != nil {
		return 0, err
	}
	if in.converses && !in.info.Mode().IsRegular() {
		_ = in.app.out.Flush() // the answer keeps its error
	}
	if in.typed {
		in.app.progress.stop()
		defer in.app.progress.resume()
	}
	n, err := in.file.Read(p)
	in.read += int64(n)
	return n, err
}

// readList passes each line of a flag's value to add or, for @file, each line of
// that file. A line that add refuses is skipped if it is a comment, or a title
// above the first that it took.
func (a *app) readList(ctx context.Context, list string, add func(line string) error, isTitle func(line string) bool) error {
	err := add(list)
	name, isFile := strings.CutPrefix(list, "@")
	if err == nil {
		return nil
	} else if !isFile {
		return fmt.Errorf("%w; a file of moves is written @file", err)
	}
	file, err := a.open(ctx, name)
	if err != nil {
		return err
	}
	defer file.Close()
	lines, started := text.NewLines(file), false
	var notes text.Notes
	for lines.Next() {
		line := strings.TrimSpace(string(lines.Bytes()))
		switch err := add(line); {
		case err == nil:
			started = started || strings.Trim(line, ",;") != ""
		case strings.HasPrefix(line, "#"):
			notes.Skip(lines.Number(), "comment")
		case !started && isTitle(line):
			notes.Skip(lines.Number(), "title")
		default:
			return inFile(name, lines.Errorf("%w", err))
		}
	}
	a.note(name, notes)
	return inFile(name, lines.Err())
}
