package testkit

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/bitmap"
)

// DrawHoles draws a board: of a size that fills its words or just fails to, with
// holes at random or in a pattern that repeats.
func DrawHoles(t *rapid.T) *bitmap.Rect {
	side := rapid.OneOf(rapid.IntRange(1, 40), rapid.SampledFrom([]int{2, 3, 63, 64, 65, 126, 127, 128, 129, 200}))
	rows, cols := side.Draw(t, "rows"), side.Draw(t, "cols")
	if rows*cols > 5000 && rapid.IntRange(0, 7).Draw(t, "large") < 7 {
		rows = 38
	}
	rate := rapid.SampledFrom([]float64{0.05, 0.1, 0.02, 0.2, 0.3, 0.45, 0, 1})
	even := rate.Draw(t, "even")
	rates := [2]float64{even, rapid.OneOf(rapid.Just(even), rate).Draw(t, "odd")}
	period := rapid.OneOf(rapid.Just(0), rapid.Just(0), rapid.IntRange(2, 40)).Draw(t, "period")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	holes := Must(bitmap.New(rows * cols))
	for v := range rows * cols {
		row, col := v/cols, v%cols
		hole := random.Float64() < rates[(row+col)%2]
		if period > 0 && max(row, col) >= period {
			hole = holes.Has(row%period*cols + col%period)
		}
		if hole {
			holes.Set(v)
		}
	}
	return bitmap.NewRect(rows, cols, holes)
}
