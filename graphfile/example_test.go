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
