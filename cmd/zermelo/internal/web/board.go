package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/intset"
)

// A position is a board that is made by a recipe, and then painted on.
type position struct {
	*board.Board
	geometry board.Geometry
	recipe   []string      // the command's flags that make it, or nil once it is painted
	painted  bitmap.Bitmap // the squares that the user has changed, or nil
}

func (p *position) square(v int) answer.Square { return answer.SquareOf(v, p.Cols()) }

func (r *request) position() (_ *position, err error) {
	geometry, rows, cols := r.shape()
	if r.err != nil {
		return nil, r.err
	}
	p, hasFile := &position{geometry: geometry, recipe: sizeFlags(rows, cols)}, false
	switch r.text("kind") {
	case "power":
		rowBase, colBase, s := r.number("p", 1), r.number("q", 1), r.number("s", 1)
		p.recipe = powerFlags(rows, cols, rowBase, colBase, fmt.Sprint(s))
		p.Board, err = board.Power(rows, cols, rowBase, colBase, s)
	case "random":
		rate, rateErr := question.Rate(r.text("rate"))
		r.fail("rate", rateErr)
		seed := r.number("seed", 0)
		p.recipe = append(p.recipe, "--dilute", rate.String(), "--seed", fmt.Sprint(seed))
		p.Board, err = board.Dilute(rows, cols, rate[0], rate[1], seed)
	default:
		p.Board, err = board.New(rows, cols)
		hasFile = true
	}
	if err := cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	if err := p.paint(r, hasFile); err != nil {
		return nil, err
	}
	r.command = p.command()
	return p, nil
}

func (r *request) shape() (geometry board.Geometry, rows, cols int) {
	lattice, err := board.ParseLattice(cmp.Or(r.text("lattice"), "square"))
	r.fail("lattice", err)
	geometry = board.Geometry{Lattice: lattice, Wrap: r.isSet("wrap")}
	rows, cols, err = question.Size(r.text("size"))
	r.fail("size", err)
	if !fits(rows, cols) {
		r.fail("size", fmt.Errorf("the page shows 1 to %d squares, and %d along a side; the command takes more", maxSquares, maxSide))
	}
	r.fail("lattice", geometry.Check(rows, cols))
	return geometry, rows, cols
}

// maxSide is the longest canvas that every browser draws.
const maxSide = 16384

func fits(rows, cols int) bool {
	return min(rows, cols) >= 1 && rows <= maxSquares/cols && max(rows, cols) <= maxSide
}

func sizeFlags(rows, cols int) []string { return []string{"--size", fmt.Sprintf("%dx%d", rows, cols)} }

func powerFlags(rows, cols int, rowBase, colBase int64, s string) []string {
	return append(sizeFlags(rows, cols), "-p", fmt.Sprint(rowBase), "-q", fmt.Sprint(colBase), "-s", s)
}

func boardCommand(geometry board.Geometry, source []string, more ...string) string {
	args := slices.Clone(source)
	if geometry.Lattice != board.Square {
		args = append(args, "--lattice", geometry.Lattice.String())
	}
	if geometry.Wrap {
		args = append(args, "--wrap")
	}
	return "zermelo board " + shellescape.QuoteCommand(append(args, more...))
}

// command returns the command line that gives the page's answer.
func (p *position) command(more ...string) string {
	const typedSquares = 400
	if p.recipe != nil {
		return boardCommand(p.geometry, p.recipe, more...)
	} else if p.Order() > typedSquares {
		return boardCommand(p.geometry, []string{"board.txt"}, more...)
	}
	rows := make([]string, p.Rows())
	for v := range p.Order() {
		rows[v/p.Cols()] += map[bool]string{false: ".", true: "#"}[p.IsHole(v)]
	}
	return `printf '%s\n' ` + shellescape.QuoteCommand(rows) + " | " + boardCommand(p.geometry, []string{"-"}, more...)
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
	return f(p, render.Board{Rows: p.Rows(), Cols: p.Cols(), Lattice: p.geometry.Lattice, Solution: solution}, d)
}

// A boardAnswer is what the page shows beside the squares.
type boardAnswer struct {
	answer.Boards
	Rows    int    `json:"rows"`
	Cols    int    `json:"cols"`
	Command string `json:"command"`
	Mates   bool   `json:"mates"`
	// Whether the set to step through has no value below s, or none above.
	IsFirst bool `json:"is_first"`
	IsLast  bool `json:"is_last"`
}

// answerBoard writes a line of JSON, and then a byte for each square:
//
//	bits 0-1   its label: 0 for a hole, 1 for A, 2 for B
//	bits 2-6   if the matching is asked for: 0 if it is uncovered, and otherwise
//	           1 + 5*(rows down to its mate + 2) + (columns to the right + 2)
//	bit 7      whether the user's painting has changed it
func answerBoard(ctx context.Context, w http.ResponseWriter, r *request) error {
	return withSolution(ctx, r, func(p *position, solved render.Board, d *workspace) error {
		mates := r.isSet("mates")
		head := boardAnswer{Boards: answer.NewBoards(solved.Counts(), 1), Rows: p.Rows(), Cols: p.Cols(), Command: p.command(), Mates: mates}
		if r.text("kind") == "power" {
			s, values := r.number("s", 1), intset.Cursors(ctx, r.set("steps"))[0]
			head.IsFirst, head.IsLast = stepThrough(values, s, -1) == s, stepThrough(values, s, 1) == s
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
			for i := 0; i < len(cells) && p.painted != nil; i++ {
				if p.painted.Has(first + i) {
					cells[i] |= 1 << 7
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
		return &fieldError{Field: "file", Message: fmt.Sprintf("%s; the command can choose, with --%s, and save the board with --map", doubt.Reason, doubt.Option)}
	} else if errors.Is(err, board.ErrUnknownMark) {
		return &fieldError{Field: "hole", Message: err.Error() + "; type it here"}
	} else if err != nil {
		return &fieldError{Field: "file", Message: err.Error()}
	}
	a := readAnswer{b.Rows(), b.Cols(), make([]byte, (b.Order()+7)/8), answer.NewInput("", *options.Notes).Remarks()}
	for v := range b.Order() {
		if b.IsHole(v) {
			a.Holes[v/8] |= 1 << (v % 8)
		}
	}
	return writeJSON(w, a)
}
