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
	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/intset"
)

// A position is a board that is made by a recipe, and then painted on.
type position struct {
	*board.Board
	geometry board.Geometry
	recipe   []string // the command's flags that make it, or nil once it is painted
}

func (p *position) square(v int) answer.Square { return answer.SquareOf(v, p.Cols()) }

func (r *request) position() (*position, error) {
	lattice, err := board.ParseLattice(cmp.Or(r.text("lattice"), "square"))
	r.fail("lattice", err)
	p := &position{geometry: board.Geometry{Lattice: lattice, Wrap: r.isSet("wrap")}}
	rows, cols := r.size()
	r.fail("lattice", p.geometry.Check(rows, cols))
	if r.err != nil {
		return nil, r.err
	}
	p.recipe = []string{"--size", fmt.Sprintf("%dx%d", rows, cols)}
	switch r.text("kind") {
	case "power":
		rowBase, colBase, s := r.number("p", 1), r.number("q", 1), r.number("s", 1)
		p.recipe = append(p.recipe, "-p", fmt.Sprint(rowBase), "-q", fmt.Sprint(colBase), "-s", fmt.Sprint(s))
		p.Board, err = board.Power(rows, cols, rowBase, colBase, s)
	case "random":
		rate, rateErr := question.Rate(r.text("rate"))
		r.fail("rate", rateErr)
		seed := r.number("seed", 0)
		p.recipe = append(p.recipe, "--dilute", rate.String(), "--seed", fmt.Sprint(seed))
		p.Board, err = board.Dilute(rows, cols, rate[0], rate[1], seed)
	default:
		p.Board, err = board.New(rows, cols)
	}
	if err := cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	return p, p.paint(r.raw("flips"))
}

func (r *request) size() (rows, cols int) {
	rows, cols, err := question.Size(r.text("size"))
	r.fail("size", err)
	if rows < 1 || cols < 1 || rows > maxSquares/cols || max(rows, cols) > maxSide {
		r.fail("size", fmt.Errorf("the page shows 1 to %d squares, and %d along a side; the command takes more", maxSquares, maxSide))
	}
	return rows, cols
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
			// The last byte may have bits past the board.
			if v := 8*i + bits.TrailingZeros8(eight); p.SetHole(v, !p.IsHole(v)) == nil {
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

// A workspace is the memory for one request. Reusing it halves the time for a large board.
type workspace struct {
	geography.Workspace
	labels []geography.Label
	cells  []byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// withSolution solves the request's board, and passes it to f.
func withSolution(ctx context.Context, r *request, f func(*position, render.Board, *workspace) error) error {
	p, err := r.position()
	if err != nil {
		return err
	}
	d := workspaces.Get().(*workspace)
	defer workspaces.Put(d)
	solution, err := d.SolveBoard(ctx, p.Board, p.geometry)
	if err != nil {
		return err
	}
	return f(p, render.Board{Rows: p.Rows(), Cols: p.Cols(), Solution: solution}, d)
}

// A boardAnswer is what the page shows beside the squares.
type boardAnswer struct {
	answer.Boards
	Rows    int    `json:"rows"`
	Cols    int    `json:"cols"`
	Command string `json:"command"`
	Mates   bool   `json:"mates"`
	// The values of s on either side, or -1.
	Previous int64 `json:"previous,string,omitempty"`
	Next     int64 `json:"next,string,omitempty"`
}

// answerBoard writes a line of JSON, and then a byte for each square:
//
//	bits 0-1   its label: 0 for a hole, 1 for A, 2 for B
//	bits 2-6   if the matching is asked for: 0 if it is uncovered, and otherwise
//	           1 + 5*(rows down to its mate + 2) + (columns to the right + 2)
func answerBoard(ctx context.Context, w http.ResponseWriter, r *request) error {
	return withSolution(ctx, r, func(p *position, solved render.Board, d *workspace) error {
		mates := r.isSet("mates")
		head := boardAnswer{Boards: answer.NewBoards(solved.Counts(), 1), Rows: p.Rows(), Cols: p.Cols(), Command: p.command(), Mates: mates}
		if r.text("kind") == "power" {
			s, values := r.number("s", 1), intset.Cursors(ctx, r.set("steps"))[0]
			head.Previous, head.Next = values.Last(1, s-1), values.First(min(s, intset.Max-1)+1, intset.Max)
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
	return withSolution(ctx, r, func(_ *position, solved render.Board, _ *workspace) (err error) {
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

// A readAnswer is a board from a file, with a bit for each hole.
type readAnswer struct {
	Rows    int    `json:"rows"`
	Cols    int    `json:"cols"`
	Holes   []byte `json:"holes"`
	Remarks string `json:"remarks"` // on what was left out
}

// answerRead takes a board's file as its body.
func answerRead(ctx context.Context, w http.ResponseWriter, r *request) error {
	options := board.ReadOptions{Hole: r.query.Get("hole"), MaxSquares: maxSquares, Notes: new(board.Notes)}
	b, err := board.ReadContext(ctx, bytes.NewReader(r.body), options)
	if doubt, ok := errors.AsType[*board.AmbiguousError](err); ok {
		return &fieldError{"file", fmt.Sprintf("%s; the command can choose, with --%s, and save the board with --map", doubt.Reason, doubt.Option)}
	} else if errors.Is(err, board.ErrUnknownMark) {
		return &fieldError{"hole", err.Error() + "; type it here"}
	} else if err != nil {
		return &fieldError{"file", err.Error()}
	}
	a := readAnswer{b.Rows(), b.Cols(), make([]byte, (b.Order()+7)/8), answer.NewInput("", *options.Notes).Remarks()}
	for v := range b.Order() {
		if b.IsHole(v) {
			a.Holes[v/8] |= 1 << (v % 8)
		}
	}
	return writeJSON(w, a)
}
