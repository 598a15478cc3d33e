package question

import (
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

func FuzzTyped(f *testing.F) {
	for _, typed := range []string{"30x40", "10%:0.2", "3 1:2:1 2:1"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if rate, err := Rate(typed); err == nil && testkit.Must(Rate(rate.String())) != rate {
			t.Errorf("the rate %v changes when it is written", rate)
		}
		if rows, cols, err := Size(typed); err == nil && min(rows, cols) < 0 {
			t.Errorf("the size %d x %d", rows, cols)
		}
		moves, stones := NewPileMoves([]int64{20}), int64(20)
		for code := range strings.FieldsSeq(typed) {
			if moves.Add(code) == nil {
				stones -= moves.Moves[len(moves.Moves)-1].Take
			}
		}
		for _, n := range moves.piles {
			if n < 0 {
				t.Errorf("a pile of %d", n)
			}
			stones -= n
		}
		if stones != 0 {
			t.Errorf("%d stones are lost", stones)
		}
	})
}
