package main

import (
	"context"
	"fmt"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/intset"
)

// bonus sets our whole process against igraph's matching calls alone.
func bonus() {
	table("Power sweeps", "size, p, q, s", "one core", "igraph's calls", "ratio", "two cores", "gain", "memory")
	for _, c := range []struct {
		rows, cols int
		p, q       int64
		s          string
	}{
		{1557, 1557, 419, 211, "prime and ..499"},
		{1000, 1000, 37, 101, "prime and ..499"},
		{700, 1900, 10, 7, "2..80"},
		{2500, 2500, 1009, 613, "prime and 100..200"},
	} {
		name := fmt.Sprintf("%d x %d, %d, %d, `%s`", c.rows, c.cols, c.p, c.q, c.s)
		if !wanted(name) {
			continue
		}
		args := []string{"board", "--json", "--size", fmt.Sprint(c.rows, "x", c.cols), "-p", fmt.Sprint(c.p), "-q", fmt.Sprint(c.q), "-s", c.s}
		one, two := ours(args...), measure(append([]string{path("zermelo"), "--jobs", "2"}, args...)...)
		var seconds float64
		if !*alone {
			var size int64
			for s := range must(intset.Parse(c.s)).Members(context.Background(), 1, intset.Max) {
				r := callPeer("igraph", boardProblem(must(board.Power(c.rows, c.cols, c.p, c.q, s))).encode(), 3600)
				seconds, size = seconds+r.seconds, size+r.size
			}
			agree(name, one.answer().Matching, size)
		}
		row(name, duration(one.seconds), duration(seconds), short(seconds/one.seconds)+"x",
			duration(two.seconds), short(one.seconds/two.seconds)+"x", megabytes(two.bytes))
	}
}
