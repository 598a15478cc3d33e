package sweep

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// The results file is stored data: docs/formats.md describes it, and every later
// release must open what this one writes.
const (
	formatName    = "zermelo-results"
	formatVersion = 2
)

// version returns the first that can describe the sweep, so that older releases read what they can.
func (s *Sweep) version() int {
	if s.Balanced || len(s.Sizes) > 0 {
		return 2
	}
	return 1
}

// A header is a results file's first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Sweep   *Spec  `json:"sweep"`
}

// A line is any later one.
type line struct {
	S                     *int64
	Size                  *[2]int
	Dilute                *Rate
	Wraps                 *bool
	Seed                  *int64
	Holes, A, B, Matching *int64
	Uncovered             geography.Sizes `json:"uncovered_regions"`
	Matched               geography.Sizes `json:"matched_regions"`
}

var errNotResults = errors.New("it is not a results file")

var headerStart = []byte(`{"format":"` + formatName + `"`)

// IsResults reports whether a file starts as a results file does, however an editor
// or a JSON tool has saved it since.
func IsResults(r io.Reader) bool {
	const enough = 64 << 10
	start, _ := io.ReadAll(io.LimitReader(text.Decode(r), enough)) // what cannot be read is none
	start = bytes.Join(bytes.Fields(start), nil)
	// With its fields in another order, a long first line may name the format only at its end.
	return bytes.HasPrefix(start, []byte("{")) && bytes.Contains(start, headerStart[1:]) ||
		bytes.Contains(start, []byte(`"sweep":{`)) && bytes.Contains(start, []byte(`"values":[[`))
}

func mustMarshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // numbers and plain strings cannot fail
	}
	return data
}

// encoding/json makes this many copies of a text that it writes or reads, in all.
const jsonCopies = 6

func (s *Sweep) header() ([]byte, error) {
	last := s.Values[len(s.Values)-1][1]
	runBytes := len(fmt.Sprint([2]int64{last, last})) + 1
	if err := memory.Reserve(jsonCopies * float64(runBytes*len(s.Values))); err != nil {
		return nil, memory.For(err, "its first line, which lists the values,")
	}
	return append(mustMarshal(header{formatName, s.version(), &s.Spec}), '\n'), nil
}

// appendLine is written out, since json.Marshal takes as long as a tiny board.
func (s *Sweep) appendLine(out []byte, r Result) []byte {
	group, value := s.Key(r.Index)
	number := func(key string, n int64) { out = strconv.AppendInt(append(out, key...), n, 10) }
	out = append(out, '{')
	if rows, cols := s.Size(group); len(s.Sizes) > 0 {
		out = fmt.Appendf(out, `"size":[%d,%d],`, rows, cols)
	}
	if len(s.Rates) > 0 {
		out = strconv.AppendFloat(append(out, `"dilute":[`...), s.Rate(group)[0], 'g', -1, 64)
		out = strconv.AppendFloat(append(out, ','), s.Rate(group)[1], 'g', -1, 64)
		number(`],"seed":`, value)
	} else {
		number(`"s":`, value)
	}
	number(`,"holes":`, r.Holes)
	number(`,"a":`, r.A)
	number(`,"b":`, r.B)
	number(`,"matching":`, r.Matching)
	if s.Regions {
		out = fmt.Appendf(out, `,"uncovered_regions":%s,"matched_regions":%s`, mustMarshal(r.Regions.Uncovered), mustMarshal(r.Regions.Matched))
	}
	if s.findsWrapping() {
		out = strconv.AppendBool(append(out, `,"wraps":`...), r.Regions.Wrapping > 0)
	}
	return append(out, "}\n"...)
}

func parseHeader(data []byte) (*Sweep, error) {
	if err := memory.Reserve(jsonCopies * float64(len(data))); err != nil {
		return nil, memory.For(err, "its first line")
	}
	var h header
	err := json.Unmarshal(data, &h)
	switch {
	case h.Format != formatName:
		return nil, errNotResults
	case h.Version > formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this release reads up to version %d", h.Version, formatVersion)
	case err != nil || h.Version < 1 || h.Sweep == nil:
		return nil, errors.New("line 1 is damaged")
	}
	return New(*h.Sweep)
}

func (s *Sweep) parseLine(data []byte) (Result, error) {
	var l line
	if json.Unmarshal(data, &l) != nil || slices.Contains([]*int64{l.Holes, l.A, l.B, l.Matching}, nil) {
		return Result{}, fmt.Errorf("%s is not a board's result", text.Quote(data))
	}
	r := Result{s.indexOf(&l), geography.Counts{A: *l.A, B: *l.B, Holes: *l.Holes, Matching: *l.Matching}, geography.Regions{Uncovered: l.Uncovered, Matched: l.Matched}, s.findsWrapping() && l.Wraps == nil}
	if l.Wraps != nil && *l.Wraps {
		r.Regions.Wrapping = 1
	}
	squares := int64(s.squares(max(r.Index, 0)))
	switch {
	case r.Index < 0:
		return r, errors.New("its board is not in the sweep")
	case min(r.A, r.B, r.Holes, r.Matching) < 0 || max(r.A, r.B, r.Holes, r.Matching) > squares || r.A+r.B+r.Holes != squares || r.Uncovered() < 0:
		return r, errors.New("its counts do not fit the board")
	case s.Regions && (l.Uncovered == nil || l.Matched == nil):
		return r, errors.New("it has no regions")
	case l.Uncovered.Largest() > squares:
		return r, errors.New("its regions do not fit the board")
	}
	return r, nil
}

// indexOf returns the board that a line is for, or -1.
func (s *Sweep) indexOf(l *line) int {
	if len(s.Rates) == 0 && l.S != nil {
		return s.index(0, *l.S)
	}
	if l.Dilute == nil || l.Seed == nil || l.Size == nil && len(s.Sizes) > 0 {
		return -1
	}
	size, rate := slices.Index(s.shapes, *cmp.Or(l.Size, &s.shapes[0])), slices.Index(s.Rates, *l.Dilute)
	if min(size, rate) < 0 {
		return -1
	}
	return s.index(size*len(s.Rates)+rate, *l.Seed)
}

// sameAs returns an error that shows how another sweep differs, if it does.
func (s *Sweep) sameAs(other *Sweep) error {
	const shown = 4 // runs of values
	for _, field := range []struct {
		key          string
		ours, theirs any
	}{
		{"sizes", s.Sizes, other.Sizes}, {"balanced", s.Balanced, other.Balanced},
		{"rows", s.Rows, other.Rows}, {"columns", s.Cols, other.Cols}, {"lattice", s.Lattice, other.Lattice}, {"wrap", s.Wrap, other.Wrap},
		{"p", s.P, other.P}, {"q", s.Q, other.Q}, {"dilute", s.Rates, other.Rates}, {"regions", s.Regions, other.Regions},
		{"values", s.Values[:min(len(s.Values), shown)], other.Values[:min(len(other.Values), shown)]},
	} {
		if ours, theirs := fmt.Sprint(field.ours), fmt.Sprint(field.theirs); ours != theirs {
			return fmt.Errorf("it belongs to another sweep, with %s %.60s and not %.60s", field.key, theirs, ours)
		}
	}
	if !slices.Equal(s.Values, other.Values) {
		return errors.New("it belongs to another sweep, with other values")
	}
	return nil
}

// maxLine bounds a line: a header with the most runs of the largest numbers.
const maxLine = maxRuns*42 + 1<<20

// An ending tells how a results file stops.
type ending struct {
	length int64  // of the part that was read whole
	open   bool   // that part lacks its last line break
	torn   []byte // the rest: the start of a line that was being written
}

// scan reads a results file. It calls start with the sweep, and adds each
// result to the tally that this returns.
func scan(ctx context.Context, r io.Reader, start func(*Sweep) (*Tally, error)) (end ending, err error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, _, err := bufio.ScanLines(data, atEOF)
		if advance == 0 {
			return 0, nil, text.ReserveLonger(data)
		}
		return advance, data[:advance], err
	})
	var t *Tally
	for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
		if err := lines.Err(); err != nil {
			return end, err // and the line is cut short by it
		}
		whole := bytes.HasSuffix(lines.Bytes(), []byte("\n"))
		data := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		switch {
		case !whole && !json.Valid(data) && (t != nil || number == 1) && startsLine(data):
			end.torn = lines.Bytes()
			return end, lines.Err()
		case len(data) == 0:
		case t == nil:
			s, err := parseHeader(data)
			if err == nil {
				t, err = start(s)
			}
			if err != nil {
				return end, err
			}
		default:
			result, err := t.Sweep.parseLine(data)
			if err == nil {
				err = t.Add(result)
			}
			if err != nil {
				return end, fmt.Errorf("line %d: %w", number, err)
			}
		}
		end.length, end.open = end.length+int64(len(lines.Bytes())), !whole
	}
	if t == nil && end.length > 0 && ctx.Err() == nil {
		return end, errNotResults
	}
	return end, cmp.Or(lines.Err(), ctx.Err())
}

// startsLine reports whether data can be the start of a line. After a power cut,
// some file systems show zeros in place of what was not yet written.
func startsLine(data []byte) bool { return len(data) == 0 || data[0] == '{' || data[0] == 0 }

// Merge adds a results file to a tally, which is nil for the first file. A file
// that was cut off before its first line ended adds nothing.
func Merge(ctx context.Context, t *Tally, r io.Reader) (*Tally, error) {
	end, err := scan(ctx, r, func(s *Sweep) (_ *Tally, err error) {
		if t == nil {
			t, err = NewTally(s, Whole, true)
			return t, err
		}
		return t, t.Sweep.sameAs(s)
	})
	if err == nil && end.length == 0 && !bytes.HasPrefix(end.torn, headerStart) && !bytes.HasPrefix(headerStart, end.torn) {
		err = errNotResults
	}
	return t, err
}
