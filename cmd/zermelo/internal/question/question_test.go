package question

import (
	"fmt"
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

func TestRatesAndSizes(t *testing.T) {
	for typed, want := range map[string]string{
		"0.05..0.2/0.05": "[0.05 0.1 0.15 0.2]", "10%..30%/15%, 0.5:0.6": "[0.1 0.25 0.5:0.6]", "0,0.1": "[0 0.1]", "5%,10%": "[0.05 0.1]",
		"0,1": "with points", "0,5%": "with points", "0,1..0,3/0,1": "with points", "0.1..0.3": "with its step", "0.3..0.1/0.1": "rising", "0..1/1e-9": "at most",
	} {
		if rates, err := Rates(typed); !strings.Contains(fmt.Sprint(rates, err), want) {
			t.Errorf("%q: %v, error %v; want %s", typed, rates, err, want)
		}
	}
	for typed, want := range map[string]string{
		"50,100,200": "[[50 50] [100 100] [200 200]]", "1,000": "[[1000 1000]]", "8, 9x3": "[[8 8] [9 3]]", "474,747x2": "[[474747 2]]", "25,100": "one size or several",
	} {
		if sizes, err := Sizes(typed, true); !strings.Contains(fmt.Sprint(sizes, err), want) {
			t.Errorf("%q: %v, error %v; want %s", typed, sizes, err, want)
		}
	}
}

func FuzzRates(f *testing.F) {
	f.Add("0.05..40%/1e-1,0.1:0.2")
	f.Fuzz(func(t *testing.T, typed string) {
		rates, _ := Rates(typed)
		for _, rate := range rates {
			if !(min(rate[0], rate[1]) >= 0 && max(rate[0], rate[1]) <= 1) {
				t.Errorf("the rate %v", rate)
			}
		}
		if sizes, err := Sizes(typed, true); err == nil && len(sizes) == 0 {
			t.Error("no size, and no error")
		}
	})
}
