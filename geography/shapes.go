package geography

import (
	"context"
	"iter"
	"math"

	"github.com/zermelo/zermelo/internal/lattice"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Region is one of the [Regions].
type Region struct {
	// Places are its vertices. They last only until the next region.
	Places []int
	// Uncovered is how many of them each maximum matching misses.
	Uncovered int

	// The rest is for a board.
	Colour Colour
	// Radius is that of gyration: the root of the mean square distance from the centre, in rows
	// and columns. Along a way that it wraps there is no centre, and half the mean square
	// of the distances between two squares, the short way round, stands in.
	Radius float64
	Wraps  Wrapping
}

// A Colour is that of a region's A squares, among which its uncovered ones move.
type Colour uint8

// A square is even if its row plus its column is. Only a board with odd cycles has regions of both colours.
const (
	NoColour Colour = iota
	Even
	Odd
	BothColours
)

// String returns "none", "even", "odd" or "both".
func (c Colour) String() string { return [...]string{"none", "even", "odd", "both"}[c&BothColours] }

// A Wrapping tells how a region's closed paths go round a torus.
type Wrapping uint8

// The ways.
const (
	NoWrap   Wrapping = iota
	Down              // from the last row to the first
	Across            // from the last column to the first
	Diagonal          // both at once, and in only one direction
	BothWays          // in two independent directions
)

// String returns "none", "down", "across", "diagonal" or "both".
func (w Wrapping) String() string {
	return [...]string{"none", "down", "across", "diagonal", "both"}[min(w, BothWays)]
}

// EachRegion yields the regions: those with uncovered places, in the order of their first A,
// and then the others. It takes linear time, and up to 17 bytes a vertex. An error ends them.
func (s *Solution) EachRegion(ctx context.Context) iter.Seq2[Region, error] {
	return func(yield func(Region, error) bool) {
		f, err := s.newRegionFinder()
		if err == nil && s.board != nil {
			err = f.prepareShapes(s.board)
		}
		for _, label := range []Label{A, B} {
			for v := 0; v < s.Order() && err == nil; v++ {
				if f.marks[v] != label {
					continue
				}
				r := s.describe(ctx, f, v)
				err = ctx.Err()
				if err == nil && !yield(r, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(Region{}, memory.For(err, "the search for regions"))
		}
	}
}

func (s *Solution) describe(ctx context.Context, f *regionFinder, first int) Region {
	r := Region{Places: f.collect(ctx, first)}
	for _, v := range r.Places {
		if f.marks[v]&A == 0 {
			continue
		}
		if s.Mate(v) < 0 {
			r.Uncovered++
		}
		if s.board != nil {
			r.Colour |= Even << ((v/s.board.Cols + v%s.board.Cols) & 1)
		}
	}
	if s.board != nil {
		r.Wraps = f.unroll(r.Places)
		r.Radius = math.Sqrt(f.spread(r, 0) + f.spread(r, 1))
	}
	return r
}

// anyWraps reports whether a region with uncovered places wraps. One that does has an A next to a seam.
func (s *Solution) anyWraps(ctx context.Context) (bool, error) {
	f, err := s.newRegionFinder()
	if err == nil {
		err = f.prepareShapes(s.board)
	}
	if err != nil {
		return false, err
	}
	rows, cols := s.board.Rows, s.board.Cols
	for row := 0; row < rows && ctx.Err() == nil; row++ {
		for col := 0; col < cols; col++ {
			if col == lattice.MaxReach && min(row, rows-1-row) >= lattice.MaxReach {
				col = max(col, cols-lattice.MaxReach)
			}
			if v := row*cols + col; f.marks[v] == A && f.unroll(f.collect(ctx, v)) != NoWrap {
				return true, ctx.Err()
			}
		}
	}
	return false, ctx.Err()
}

// A lap is how many times a path has gone round the torus: down, and across.
type lap [2]int32

func (f *regionFinder) prepareShapes(b *lattice.Board) (err error) {
	f.board = b
	if b.Wraps() {
		f.laps, err = memory.Sparse[lap](b.Order())
	}
	return err
}

// unroll lays a region out in the plane, in the order that it was found. An edge that then
// joins two different copies of the torus closes a path around it.
func (f *regionFinder) unroll(places []int) Wrapping {
	if f.laps == nil {
		return NoWrap
	}
	b, marks := f.board, f.marks
	var first lap
	marks[places[0]] |= placed
	wraps := NoWrap
	for _, v := range places {
		row := int(uint32(v) / uint32(b.Cols))
		col := v - row*b.Cols
		for _, step := range b.Steps() {
			r, c, ok := b.Take(row, col, step)
			w, there := r*b.Cols+c, f.laps[v]
			if !ok || !areJoined(marks[v], marks[w]) {
				continue
			}
			if r != row+step.Down || c != col+step.Right {
				there = lap{there[0] + int32((row+step.Down-r)/b.Rows), there[1] + int32((col+step.Right-c)/b.Cols)}
			}
			if marks[w]&placed == 0 {
				marks[w], f.laps[w] = marks[w]|placed, there
			}
			loop := lap{there[0] - f.laps[w][0], there[1] - f.laps[w][1]}
			switch {
			case loop == lap{}:
			case wraps == NoWrap:
				first, wraps = loop, wrappingOf(loop)
			case int64(loop[0])*int64(first[1]) != int64(loop[1])*int64(first[0]):
				wraps = BothWays
			}
		}
	}
	return wraps
}

func areJoined(v, w Label) bool { return w != Hole && ((v|w)&A != 0 || v&w&perfect != 0) }

func wrappingOf(loop lap) Wrapping {
	switch {
	case loop[1] == 0:
		return Down
	case loop[0] == 0:
		return Across
	}
	return Diagonal
}

// spread returns the variance of a region's rows, for axis 0, or of its columns.
func (f *regionFinder) spread(r Region, axis int) float64 {
	side := [2]int{f.board.Rows, f.board.Cols}[axis]
	coordinate := func(v int) int { return [2]int{v / f.board.Cols, v % f.board.Cols}[axis] }
	count := float64(len(r.Places))
	if r.Wraps >= Diagonal || r.Wraps == Down+Wrapping(axis) {
		counts := make([]float64, side)
		for _, v := range r.Places {
			counts[coordinate(v)] += 1 / count
		}
		return ringSpread(counts)
	}
	var sum, squares float64
	for _, v := range r.Places {
		x := coordinate(v) - coordinate(r.Places[0])
		if f.laps != nil {
			x += side * int(f.laps[v][axis])
		}
		sum, squares = sum+float64(x), squares+float64(x)*float64(x)
	}
	return max(squares/count-sum*sum/(count*count), 0)
}

// ringSpread returns half the mean square distance between two points of a ring, each drawn by some
// shares. It keeps the moments, about each point in turn, of the half of the ring that follows it.
func ringSpread(shares []float64) (spread float64) {
	n := len(shares)
	reach := float64(n / 2)
	var weight, sum, squares float64
	for d := 1; d <= n/2; d++ {
		share, x := shares[d], float64(d)
		weight, sum, squares = weight+share, sum+share*x, squares+share*x*x
	}
	for i, share := range shares {
		spread += share * squares
		if n%2 == 0 { // opposite points follow each other
			spread -= share * shares[(i+n/2)%n] * reach * reach / 2
		}
		entering := shares[(i+1+n/2)%n]
		weight, sum, squares = weight+entering, sum+entering*(reach+1), squares+entering*(reach+1)*(reach+1)
		weight, sum, squares = weight-shares[(i+1)%n], sum-weight, squares-2*sum+weight
	}
	return spread
}
