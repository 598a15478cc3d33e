package web

import (
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/intset"
)

// maxLatticeSquares keeps a graph, at up to 112 bytes a square, under 300 MB.
const maxLatticeSquares = 1600 * 1600

// A position is a board that is made by a recipe, and then painted on.
type position struct {
	*board.Board
	geometry board.Geometry
	recipe   []string // the command's flags that make it, or nil once it is painted
}

func (r *request) position() (*position, error) {
	spec := sweep.Spec{Lattice: cmp.Or(r.text("lattice"), "square"), Wrap: r.isSet("wrap"), Values: [][2]int64{{0, 0}}}
	var err error
	spec.Rows, spec.Cols, err = sweep.ParseSize(r.text("size"))
	r.fail("size", err)
	limit := maxSquares
	if spec.Lattice != "square" || spec.Wrap {
		limit = maxLatticeSquares
	}
	if spec.Rows < 1 || spec.Cols < 1 || spec.Rows > limit/spec.Cols || max(spec.Rows, spec.Cols) > maxSide {
		r.fail("size", fmt.Errorf("the page shows 1 to %d such squares, and %d along a side; the command takes more", limit, maxSide))
	}
	p := &position{recipe: []string{"--size", fmt.Sprintf("%dx%d", spec.Rows, spec.Cols)}}
	var value int64
	switch r.text("kind") {
	case "power":
		spec.P, spec.Q, value = r.number("p", 1), r.number("q", 1), r.number("s", 1)
		p.recipe = append(p.recipe, "-p", fmt.Sprint(spec.P), "-q", fmt.Sprint(spec.Q), "-s", fmt.Sprint(value))
	case "random":
		rate, err := sweep.ParseRate(r.text("rate"))
		r.fail("rate", err)
		spec.Rates, value = []sweep.Rate{rate}, r.number("seed", 0)
		p.recipe = append(p.recipe, "--dilute", rate.String(), "--seed", fmt.Sprint(value))
	}
	if spec.Values[0] = [2]int64{value, value}; r.err != nil {
		return nil, r.err
	}
	s, err := sweep.New(spec)
	if err == nil {
		err = s.Geometry.Check(spec.Rows, spec.Cols)
	}
	if r.fail("lattice", err); err != nil {
		return nil, r.err
	}
	p.geometry = s.Geometry
	if p.Board, err = s.Board(0, nil); err != nil {
		return nil, err
	}
	return p, p.paint(r.raw("flips"))
}

// maxSide is the longest canvas that every browser draws.
const maxSide = 16384

// paint turns squares into holes and holes into squares. flips has a bit for
// each square, the first in the lowest bit, deflated and in base64 for URLs.
func (p *position) paint(flips string) error {
	if flips == "" {
		return nil
	}
	data := make([]byte, (p.Order()+7)/8)
	if _, err := io.ReadFull(flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(flips))), data); err != nil {
		return errors.New("the painting in this address is cut short or damaged")
	}
	for i, eight := range data {
		for ; eight != 0; eight &= eight - 1 {
			if v := 8*i + bits.TrailingZeros8(eight); v < p.Order() {
				p.SetHole(v, !p.IsHole(v))
				p.recipe = nil
			}
		}
	}
	return nil
}

// command returns the command line that gives the page's answer.
func (p *position) command(more ...string) string {
	const typedSquares = 400
	args, input := p.recipe, ""
	if args == nil && p.Order() > typedSquares {
		args = []string{"board.txt"}
	} else if args == nil {
		rows := make([]string, p.Rows())
		for v := range p.Order() {
			rows[v/p.Cols()] += map[bool]string{false: ".", true: "#"}[p.IsHole(v)]
		}
		args, input = []string{"-"}, `printf '%s\n' `+shellescape.QuoteCommand(rows)+" | "
	}
	if p.geometry.Lattice != board.Square {
		args = append(args, "--lattice", p.geometry.Lattice.String())
	}
	if p.geometry.Wrap {
		args = append(args, "--wrap")
	}
	return input + "zermelo board " + shellescape.QuoteCommand(append(args, more...))
}

// A desk is the memory for one request. Reusing it halves the time for a large board.
type desk struct {
	geography.Workspace
	labels []geography.Label
	cells  []byte
}

var desks = sync.Pool{New: func() any { return new(desk) }}

// withSolution solves the request's board, and passes it to f.
func withSolution(ctx context.Context, r *request, f func(*position, render.Board, *desk) error) error {
	p, err := r.position()
	if err != nil {
		return err
	}
	d := desks.Get().(*desk)
	defer desks.Put(d)
	solution, err := d.SolveBoard(ctx, p.Board, p.geometry)
	if err != nil {
		return err
	}
	return f(p, render.Board{Rows: p.Rows(), Cols: p.Cols(), Solution: solution}, d)
}

// answerBoard writes a line of JSON, and then a byte for each square:
//
//	bits 0-1   its label: 0 for a hole, 1 for A, 2 for B
//	bits 2-6   if the matching is asked for: 0 if it is uncovered, and otherwise
//	           1 + 5*(rows down to its mate + 2) + (columns to the right + 2)
func answerBoard(ctx context.Context, w http.ResponseWriter, r *request) error {
	return withSolution(ctx, r, func(p *position, solved render.Board, d *desk) error {
		counts, mates := solved.Counts(), r.isSet("mates")
		head := map[string]any{
			"rows": p.Rows(), "cols": p.Cols(), "a": counts.A, "b": counts.B, "holes": counts.Holes, "matching": counts.Matching,
			"command": p.command(), "mates": mates,
		}
		if r.text("kind") == "power" {
			s, values := r.number("s", 1), intset.Cursors(ctx, r.set("steps"))[0]
			head["previous"], head["next"] = fmt.Sprint(values.Last(1, s-1)), fmt.Sprint(values.First(min(s, intset.Max-1)+1, intset.Max))
		}
		line, err := json.Marshal(head)
		if err := cmp.Or(r.err, err, ctx.Err()); err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Length", strconv.Itoa(len(line)+1+p.Order()))
		_, _ = w.Write(append(line, '\n'))
		// In pieces that stay in the cache.
		const piece = 64 << 10
		d.labels, d.cells = slices.Grow(d.labels[:0], piece), slices.Grow(d.cells[:0], piece)
		for first := 0; first < p.Order(); first += piece {
			labels, cells := d.labels[:min(piece, p.Order()-first)], d.cells[:min(piece, p.Order()-first)]
			solved.Labels(labels, first)
			for i, label := range labels {
				cells[i] = byte(label)
			}
			for i := 0; i < len(cells) && mates; i++ {
				if down, right, ok := solved.Step(first + i); ok {
					cells[i] |= byte(1+5*(down+2)+right+2) << 2
				}
			}
			_, _ = w.Write(cells)
		}
		return nil
	})
}

// answerSave writes the board as text or, with format=png, as a picture.
func answerSave(ctx context.Context, w http.ResponseWriter, r *request) error {
	return withSolution(ctx, r, func(_ *position, solved render.Board, _ *desk) (err error) {
		var out bytes.Buffer
		if r.text("format") == "png" {
			err = solved.PNG(&out)
		} else {
			err = solved.Map(&out, false)
		}
		if err == nil {
			_, _ = out.WriteTo(w)
		}
		return err
	})
}

// answerRead takes a board's file as its body, and returns its size and a bit for each hole.
func answerRead(_ context.Context, w http.ResponseWriter, r *request) error {
	b, err := board.Read(bytes.NewReader(r.body), board.ReadOptions{Hole: r.query.Get("hole"), MaxSquares: maxSquares})
	if errors.Is(err, board.ErrUnknownMark) {
		return &fieldError{"hole", err.Error() + "; type it here"}
	} else if err != nil {
		return &fieldError{"file", err.Error()}
	}
	holes := make([]byte, (b.Order()+7)/8)
	for v := range b.Order() {
		if b.IsHole(v) {
			holes[v/8] |= 1 << (v % 8)
		}
	}
	return writeJSON(w, map[string]any{"rows": b.Rows(), "cols": b.Cols(), "holes": holes})
}
