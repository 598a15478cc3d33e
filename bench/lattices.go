package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/board"
)

// lattices times what the peers cannot do without adjacency lists, or cannot do at all.
func lattices() {
	latticeTable()
	largeBoards()
	reviews()
}

// latticeTable takes the memory from the difference between two sizes, which leaves
// out what a process needs to start.
func latticeTable() {
	rates := []string{"0.02", "0.1", "0.2", "0.3", "0.4"}
	table("Lattices of 2000 x 2000, by the share of holes", slices.Concat([]string{"lattice"}, rates, []string{"bytes a square"})...)
	for _, c := range []struct {
		name, flags string
		side        int
	}{
		{"square torus", "--wrap", 2000},
		{"honeycomb", "--lattice honeycomb", 2000},
		{"honeycomb torus", "--lattice honeycomb --wrap", 2000},
		{"triangular", "--lattice triangular", 2000},
		{"king", "--lattice king", 2000},
		{"knight", "--lattice knight", 2000},
		{"odd torus", "--wrap", 2001},
	} {
		if !wanted("lattice " + c.name) {
			continue
		}
		command := func(side int, rate string) []string {
			return strings.Fields(fmt.Sprintf("board --size %d --dilute %s %s", side, rate, c.flags))
		}
		cells := []string{c.name}
		for _, rate := range rates {
			cells = append(cells, solveCell(command(c.side, rate)...))
		}
		large := c.side + 2000
		bytes := ours(command(large, "0.1")...).bytes - ours(command(c.side, "0.1")...).bytes
		row(append(cells, short(bytes/float64(large*large-c.side*c.side)))...)
	}
}

// solveCell is our seconds.solve, and how much longer the baseline takes.
func solveCell(args ...string) string {
	a := solve(args...)
	if *baseline == "" {
		return duration(a.Seconds.Solve)
	}
	old := solveWith(*baseline, oneCore, args...)
	agree(fmt.Sprint(args), a.A, old.A)
	return fmt.Sprintf("%s, %sx", duration(a.Seconds.Solve), short(old.Seconds.Solve/a.Seconds.Solve))
}

func largeBoards() {
	table("One board of 3162 x 3162", "board", "solve", "gain from two cores", "`--verify`, in solves", "`--regions`, in solves")
	for _, flags := range []string{
		"--dilute 0.01", "--dilute 0.02", "--dilute 0.05", "--dilute 0.1", "--dilute 0.3", "--dilute 0.5",
		"--dilute 0.1 --wrap", "--dilute 0.1 --lattice honeycomb", "--dilute 0.1 --lattice knight", "--dilute 0.1 --lattice triangular",
	} {
		if !wanted("one board " + flags) {
			continue
		}
		args := strings.Fields("board --size 3162 " + flags)
		one, two := solve(args...).Seconds.Solve, solveWith(path("zermelo"), twoCores, args...).Seconds.Solve
		plain := ours(args...).seconds
		extra := func(flag string) string {
			return fmt.Sprintf("%.1f", max(ours(append(args, flag)...).seconds-plain, 0)/one)
		}
		row("`"+flags+"`", solveCell(args...), short(one/two)+"x", extra("--verify"), extra("--regions"))
	}
}

func reviews() {
	table("Reviewing 202,020 random moves on 1001 x 1001: the whole command", "holes", "time")
	for _, rate := range []float64{0, 0.02, 0.1} {
		if !wanted(fmt.Sprint("review ", rate)) {
			continue
		}
		b := diluted(1001, 1001, rate)
		check(os.WriteFile(path("moves"), longWalk(b, 202_020), 0o666))
		row(fmt.Sprint(rate), processCell("board", writeBoard(b), "--review", "@"+path("moves"), "--json"))
	}
}

// longWalk returns the stack of a random depth-first search from the middle, once it is deep enough.
func longWalk(b *board.Board, moves int) (text []byte) {
	random, seen := rand.New(rand.NewPCG(5, 6)), make([]bool, b.Order())
	start := b.Order() / 2
	for b.IsHole(start) {
		start++
	}
	walk := []int{start}
	for len(walk) <= moves {
		v := walk[len(walk)-1]
		seen[v] = true
		next := slices.DeleteFunc(b.AppendNeighbors(nil, v), func(w int) bool { return seen[w] })
		if len(next) == 0 {
			walk = walk[:len(walk)-1]
		} else {
			walk = append(walk, next[random.IntN(len(next))])
		}
	}
	for _, v := range walk {
		text = fmt.Appendf(text, "%d,%d\n", v/b.Cols()+1, v%b.Cols()+1)
	}
	return text
}

// processCell is the time of our whole process, and how much longer the baseline takes.
func processCell(args ...string) string {
	seconds := ours(args...).seconds
	if *baseline == "" {
		return duration(seconds)
	}
	old := measure(append([]string{"taskset", "-c", oneCore, *baseline}, args...)...)
	return fmt.Sprintf("%s, %sx", duration(seconds), short(old.seconds/seconds))
}
