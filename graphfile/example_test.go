package graphfile_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/matching"
)

func Example() {
	const friends = "source,target\nalice,bob\nbob,carol\n"
	for file, err := range graphfile.Read(strings.NewReader(friends), graphfile.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		m, err := matching.Maximum(context.Background(), file.Graph)
		if err != nil {
			log.Fatal(err)
		}
		for v := range file.Graph.Order() {
			fmt.Println(file.Name(v), m.Class(v))
		}
	}
	// Output:
	// alice inessential
	// bob barrier
	// carol inessential
}

func ExampleFile_Successors() {
	const game = "2: 1 0\n1: 1 0\n0:\n"
	for file, err := range graphfile.Read(strings.NewReader(game), graphfile.Options{As: graphfile.AsDirected}) {
		if err != nil {
			log.Fatal(err)
		}
		for name, v := range file.Vertices() {
			for _, w := range file.Successors(v) {
				fmt.Println(name, "to", file.Name(int(w)))
			}
		}
	}
	// Output:
	// 1 to 1
	// 1 to 0
	// 2 to 1
	// 2 to 0
}
