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
	"github.com/zermelo/zermelo/internal/text"
)

// The results file is stored data: docs/formats.md describes it, and every later
// release must open what this one writes.
const (
	formatName    = "zermelo-results"
	formatVersion = 1
)

// A header is a results file's first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Sweep   *Spec  `json:"sweep"`
}

// A line is any later one.
type line struct {
	S                     *int64
	Dilute                *Rate
	Seed                  *int64
	Holes, A, B, Matching *int64
	Uncovered             geography.Sizes `json:"uncovered_regions"`
	Matched               geography.Sizes `json:"matched_regions"`
}

var errNotResults = errors.New("it is not a results file")

var headerStart = []byte(`{"format":"` + formatName + `"`)

// IsResults reports whether a file starts as a results file does.
func IsResults(r io.Reader) bool {
	start, _ := bufio.NewReader(r).Peek(len(headerStart))
	return bytes.Equal(start, headerStart)
}

func mustMarshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // numbers and plain strings cannot fail
	}
	return data
}

func (s *Sweep) header() []byte {
	return append(mustMarshal(header{formatName, formatVersion, &s.Spec}), '\n')
}

// appendLine is written out, since json.Marshal takes as long as a tiny board.
func (s *Sweep) appendLine(out []byte, r Result) []byte {
	group, value := s.Key(r.Index)
	number := func(key string, n int64) { out = strconv.AppendInt(append(out, key...), n, 10) }
	if len(s.Rates) > 0 {
		out = strconv.AppendFloat(append(out, `{"dilute":[`...), s.Rates[group][0], 'g', -1, 64)
		out = strconv.AppendFloat(append(out, ','), s.Rates[group][1], 'g', -1, 64)
		number(`],"seed":`, value)
	} else {
		number(`{"s":`, value)
	}
	number(`,"holes":`, r.Holes)
	number(`,"a":`, r.A)
	number(`,"b":`, r.B)
	number(`,"matching":`, r.Matching)
	if s.Regions {
		out = fmt.Appendf(out, `,"uncovered_regions":%s,"matched_regions":%s`, mustMarshal(r.Regions.Uncovered), mustMarshal(r.Regions.Matched))
	}
	return append(out, "}\n"...)
}

func parseHeader(data []byte) (*Sweep, error) {
	var h header
	err := json.Unmarshal(data, &h)
	switch {
	case h.Format != formatName:
		return nil, errNotResults
	case h.Version > formatVersion:
		return nil, fmt.Errorf("it has format version %d, and this release reads version %d", h.Version, formatVersion)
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
	r := Result{-1, geography.Counts{A: *l.A, B: *l.B, Holes: *l.Holes, Matching: *l.Matching}, geography.Regions{Uncovered: l.Uncovered, Matched: l.Matched}}
	if len(s.Rates) == 0 && l.S != nil {
		r.Index = s.index(0, *l.S)
	} else if l.Dilute != nil && l.Seed != nil {
		r.Index = s.index(slices.Index(s.Rates, *l.Dilute), *l.Seed)
	}
	squares := int64(s.Rows * s.Cols)
	switch {
	case r.Index < 0:
		return r, errors.New("its board is not in the sweep")
	case min(r.A, r.B, r.Holes, r.Matching) < 0 || max(r.A, r.B, r.Holes, r.Matching) > squares || r.A+r.B+r.Holes != squares || r.Uncovered() < 0:
		return r, errors.New("its counts do not fit the board")
	case s.Regions && (l.Uncovered == nil || l.Matched == nil):
		return r, errors.New("it has no regions")
	}
	return r, nil
}

// sameAs returns an error that shows how another sweep differs, if it does.
func (s *Sweep) sameAs(other *Sweep) error {
	var ours, theirs map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(mustMarshal(s.Spec), &ours), json.Unmarshal(mustMarshal(other.Spec), &theirs)); err != nil {
		return err
	}
	for _, key := range []string{"rows", "columns", "lattice", "wrap", "p", "q", "dilute", "values", "regions"} {
		if !bytes.Equal(ours[key], theirs[key]) {
			return fmt.Errorf("it belongs to another sweep, with %s %.60s and not %.60s", key, orNone(theirs[key]), orNone(ours[key]))
		}
	}
	return nil
}

func orNone(value []byte) string { return cmp.Or(string(value), "none") }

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
			return 0, nil, err
		}
		return advance, data[:advance], err
	})
	var t *Tally
	for number := 1; lines.Scan() && ctx.Err() == nil; number++ {
		whole := bytes.HasSuffix(lines.Bytes(), []byte("\n"))
		data := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		switch {
		case !whole && !json.Valid(data) && (t != nil || number == 1) && startsLine(data):
			end.torn = slices.Clone(lines.Bytes())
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
