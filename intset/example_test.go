package intset_test

import (
	"context"
	"fmt"
	"log"
	"math/bits"
	"slices"

	"github.com/zermelo/zermelo/intset"
)

func Example() {
	set, err := intset.Parse("prime and mod(4,1), power(10)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(set.Members(context.Background(), 0, 30)))
	// Output: [1 5 10 13 17 29]
}

func ExampleFunc() {
	evil := intset.Func("evil", func(n int64) bool { return bits.OnesCount64(uint64(n))%2 == 0 })
	set := intset.And(evil, intset.Prime())
	fmt.Println(set, slices.Collect(set.Members(context.Background(), 0, 30)))
	// Output: evil and prime [3 5 17 23 29]
}
