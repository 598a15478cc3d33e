package matching_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zermelo/zermelo/matching"
)

// A triangle with a tail.
func Example() {
	g, err := matching.FromEdges(5, []matching.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}, {U: 2, V: 3}, {U: 3, V: 4}})
	if err != nil {
		log.Fatal(err)
	}
	m, err := matching.Maximum(context.Background(), g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Size(), "edges; vertex 3 is a", m.Class(3), "and vertex 4 is", m.Class(4))
	fmt.Println("flaws:", matching.Check(context.Background(), g, m))
	// Output:
	// 2 edges; vertex 3 is a barrier and vertex 4 is inessential
	// flaws: <nil>
}

// A path of three vertices grows to four.
func ExampleMaximumFrom() {
	ctx := context.Background()
	edges := []matching.Edge{{U: 1, V: 2}, {U: 0, V: 1}, {U: 2, V: 3}}
	before, err := matching.FromEdges(4, edges[:2])
	if err != nil {
		log.Fatal(err)
	}
	old, err := matching.Maximum(ctx, before)
	if err != nil {
		log.Fatal(err)
	}
	after, err := matching.FromEdges(4, edges)
	if err != nil {
		log.Fatal(err)
	}
	m, err := matching.MaximumFrom(ctx, after, old.Pairs())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(old.Size(), "pair, and then", m.Size())
	// Output: 1 pair, and then 2
}

// The block triangular form of
//
//	x . .
//	x x x
//	. x x
func ExampleMatching_Decompose() {
	g, err := matching.FromRows(3, []int{0, 1, 4, 6}, []int{0, 0, 1, 2, 1, 2})
	if err != nil {
		log.Fatal(err)
	}
	m, err := matching.Maximum(context.Background(), g)
	if err != nil {
		log.Fatal(err)
	}
	d, err := m.Decompose()
	if err != nil {
		log.Fatal(err)
	}
	for _, block := range d.Square {
		fmt.Println("rows", block.Rows)
	}
	// Output:
	// rows [1 2]
	// rows [0]
}

// The same matrix, by columns.
func ExamplePermuteColumns() {
	starts, indices := []int32{0, 2, 4, 6}, []int32{0, 1, 1, 2, 1, 2}
	p, err := matching.PermuteColumns(context.Background(), 3, starts, indices)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("rank", p.Rank, "rows", p.Rows, "columns", p.Cols, "bounds", p.RowBounds)
	// Output: rank 3 rows [1 2 0] columns [1 2 0] bounds [0 2 3]
}

// Three workers are the rows, and two jobs the columns.
func ExampleMatching_Pairs() {
	g, err := matching.FromEntries(3, 2, []matching.Edge{{U: 0, V: 0}, {U: 1, V: 0}, {U: 2, V: 0}, {U: 2, V: 1}})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	m, err := matching.Maximum(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	for worker, job := range m.Pairs() {
		fmt.Println("worker", worker, "does job", job)
	}
	if err := m.Delete(ctx, 2); err != nil {
		log.Fatal(err)
	}
	fmt.Println("without worker 2:", m.Size(), "job")
	// Output:
	// worker 0 does job 0
	// worker 2 does job 1
	// without worker 2: 1 job
}
