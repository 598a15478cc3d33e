package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"

	"github.com/zermelo/zermelo/board"
)

// A boardFamily makes a board of about side * side squares.
type boardFamily struct {
	name string
	make func(side int) *board.Board
}

func boardFamilies() (families []boardFamily) {
	for _, percent := range []float64{1, 2, 5, 10, 20, 30, 40, 50} {
		families = append(families, boardFamily{fmt.Sprintf("%v%% holes", percent), func(side int) *board.Board { return diluted(side, side, percent/100) }})
	}
	return append(families, []boardFamily{
		{"maze", func(side int) *board.Board { return maze(side, 0) }},
		{"maze with loops", func(side int) *board.Board { return maze(side, 0.1) }},
		{"spiral", func(side int) *board.Board { return spiral(side, 1) }},
		{"spiral, 3 wide", func(side int) *board.Board { return spiral(side, 3) }},
		{"comb", func(side int) *board.Board { return drawn(side, func(r, c int) bool { return r > 0 && c%2 == 1 }) }},
		{"comb on its side", func(side int) *board.Board { return drawn(side, func(r, c int) bool { return c > 0 && r%2 == 1 }) }},
		{"comb, 3 wide", func(side int) *board.Board { return drawn(side, func(r, c int) bool { return r > 2 && c%4 == 3 }) }},
		{"diamond", func(side int) *board.Board { return diamond(side | 1) }},
		{"Aztec diamond", func(side int) *board.Board { return diamond(side &^ 1) }},
		{"strip, 1 high", func(side int) *board.Board { return diluted(1, side*side|1, 0) }},
		{"strip, 2 high, 5% holes", func(side int) *board.Board { return diluted(2, side*side/2, 0.05) }},
		{"strip, 3 wide, 5% holes", func(side int) *board.Board { return diluted(side*side/3, 3, 0.05) }},
		{"strip, 10 high, 2% holes", func(side int) *board.Board { return diluted(10, side*side/10, 0.02) }},
		{"strip, 40 wide, 2% holes", func(side int) *board.Board { return diluted(side*side/40, 40, 0.02) }},
		{"halves, left and right, 2%", func(side int) *board.Board { return halves(side, 0.02, false) }},
		{"halves, top and bottom, 2%", func(side int) *board.Board { return halves(side, 0.02, true) }},
		{"halves, left and right, 0.1%", func(side int) *board.Board { return halves(side, 0.001, false) }},
	}...)
}

// boards sets seconds.solve against the fastest peer's matching call.
func boards() {
	table("Boards: our time, and the ratio to the fastest peer", "board", "10^4 squares", "10^6 squares", "10^7 squares")
	sides := sizes(100, 1000, 3162)
	var r race
	for _, family := range boardFamilies() {
		if !wanted(family.name) {
			continue
		}
		cells := []string{family.name}
		for _, side := range sides {
			b := family.make(side)
			if *alone {
				cells = append(cells, solveCell("board", writeBoard(b)))
				continue
			}
			cells = append(cells, r.cell(fmt.Sprint(family.name, ", side ", side), func() problem { return boardProblem(b) }, solve("board", writeBoard(b))))
		}
		row(cells...)
	}
	r.summarise(len(sides))
}

func writeBoard(b *board.Board) string {
	return writeFile("board.txt", func(out *bufio.Writer) {
		for v := range b.Order() {
			mark := byte('.')
			if b.IsHole(v) {
				mark = '#'
			}
			out.WriteByte(mark)
			if (v+1)%b.Cols() == 0 {
				out.WriteByte('\n')
			}
		}
	})
}

func diluted(rows, cols int, rate float64) *board.Board {
	return must(board.Dilute(rows, cols, rate, rate, 1))
}

func drawn(side int, isHole func(row, col int) bool) *board.Board {
	b := must(board.New(side, side))
	for v := range b.Order() {
		b.SetHole(v, isHole(v/side, v%side))
	}
	return b
}

func diamond(side int) *board.Board {
	away := func(i int) int { return max(2*i+1-side, side-2*i-1) }
	return drawn(side, func(r, c int) bool { return away(r)+away(c) > side })
}

// halves has even holes in one half and odd holes in the other, each on the
// given share of that colour's squares.
func halves(side int, rate float64, upright bool) *board.Board {
	all := diluted(side, side, rate)
	return drawn(side, func(r, c int) bool {
		first := upright && r < side/2 || !upright && c < side/2
		return all.IsHole(r*side+c) && first == ((r+c)%2 == 0)
	})
}

// spiral is one corridor of the given width, between walls one square thick.
func spiral(side, width int) *board.Board {
	return drawn(side, func(r, c int) bool {
		// The walls are nested squares, but the top of each runs on to the lap outside.
		near := c
		if r <= c+width+1 {
			near = r
		}
		return min(near, side-1-r, side-1-c)%(width+1) == width
	})
}

// maze is carved depth first, and then loses a share of its walls.
func maze(side int, loops float64) *board.Board {
	side |= 1
	random, b := rand.New(rand.NewPCG(1, 2)), drawn(side, func(int, int) bool { return true })
	b.SetHole(side+1, false)
	for stack := []int{side + 1}; len(stack) > 0; {
		v := stack[len(stack)-1]
		var steps []int
		for _, step := range []int{1, -1, side, -side} {
			if w := v + 2*step; w > 0 && w < b.Order() && w/side%2 == 1 && w%side%2 == 1 && b.IsHole(w) {
				steps = append(steps, step)
			}
		}
		if len(steps) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		step := steps[random.IntN(len(steps))]
		b.SetHole(v+step, false)
		b.SetHole(v+2*step, false)
		stack = append(stack, v+2*step)
	}
	for v := 1; v < b.Order(); v += 2 {
		if random.Float64() < loops {
			b.SetHole(v, false)
		}
	}
	return b
}
