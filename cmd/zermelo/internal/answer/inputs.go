package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/text"
)

// Inputs tell what was left out of the files that were read.
type Inputs struct {
	Inputs []Input `json:"inputs,omitempty"`
}

// An Input is one such file.
type Input struct {
	File           string   `json:"file"`
	Member         string   `json:"member,omitempty"`
	SkippedLines   int      `json:"skipped_lines"`
	Skipped        []Skip   `json:"skipped"`
	Columns        []string `json:"columns,omitempty"`
	IgnoredColumns []string `json:"ignored_columns,omitempty"`
	ZerosDropped   int64    `json:"zeros_dropped,omitempty"`
	ZerosKept      int64    `json:"zeros_kept,omitempty"`
}

// A Skip is some lines that hold no data.
type Skip struct {
	First  int    `json:"first"`
	Last   int    `json:"last"`
	Reason string `json:"reason"`
}

// NewInput is for a file with some notes.
func NewInput(file string, n text.Notes) Input {
	input := Input{File: file, Member: n.Member, SkippedLines: n.SkippedLines, Skipped: []Skip{}, Columns: n.Columns, IgnoredColumns: n.IgnoredColumns}
	for _, s := range n.Skipped {
		input.Skipped = append(input.Skipped, Skip(s))
	}
	if n.ZerosKept {
		input.ZerosKept = n.Zeros
	} else {
		input.ZerosDropped = n.Zeros
	}
	return input
}

// Add adds a file's notes, if it has any.
func (in *Inputs) Add(file string, n text.Notes) {
	if input := NewInput(file, n); input.Remarks() != "" || input.Columns != nil {
		in.Inputs = append(in.Inputs, input)
	}
}

// AppendWords gives a line to each file that was not read as it stands.
func (in Inputs) AppendWords(out []byte) []byte {
	for _, input := range in.Inputs {
		if remarks := input.Remarks(); remarks != "" {
			out = appendLine(out, "In %s: %s.", input.File, remarks)
		}
	}
	return out
}

// Remarks returns what there is to say of a file, or "".
func (in Input) Remarks() string {
	var remarks []string
	remark := func(holds bool, format string, args ...any) {
		if holds {
			remarks = append(remarks, fmt.Sprintf(format, args...))
		}
	}
	remark(in.Member != "", "read %s", Printable(in.Member))
	remark(in.SkippedLines > 0, "skipped %s", in.skips())
	isPlain := slices.Equal(in.Columns, []string{"1", "2"}) && in.IgnoredColumns == nil
	remark(in.Columns != nil && !isPlain, "used %s", columns(in.Columns))
	remark(in.IgnoredColumns != nil, "ignored %s", columns(in.IgnoredColumns))
	remark(in.ZerosDropped > 0, "dropped %s", Count(in.ZerosDropped, "stored zero"))
	remark(in.ZerosKept > 0, "kept %s", Count(in.ZerosKept, "stored zero"))
	return strings.Join(remarks, "; ")
}

func (in Input) skips() string {
	const shown = 5
	var parts []string
	rest := in.SkippedLines
	for _, s := range in.Skipped[:min(len(in.Skipped), shown)] {
		if s.First == s.Last {
			parts = append(parts, fmt.Sprintf("line %d (%s)", s.First, s.Reason))
		} else {
			parts = append(parts, fmt.Sprintf("lines %d-%d (%s)", s.First, s.Last, s.Reason))
		}
		rest -= s.Last - s.First + 1
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(parts, ", ")
}

func columns(names []string) string {
	if len(names) == 1 {
		return "column " + Printable(names[0])
	}
	return "columns " + firstFew(names, ", ")
}
