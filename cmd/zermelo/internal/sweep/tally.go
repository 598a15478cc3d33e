package sweep

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"iter"
	"math"
	"math/big"
	"math/bits"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A Result is what is kept of a solved board.
type Result struct {
	Index int
	geography.Counts
	Regions geography.Regions // if the sweep asks for them
	// Older results files do not tell whether a region wraps.
	lacksWrapping bool
}

// A Tally adds up the results of a shard, each once. It does so in integers, so
// no figure depends on the order in which they come.
type Tally struct {
	Sweep *Sweep
	Shard Shard

	Boards int
	Total  geography.Counts
	Groups []Group // one for each size and rate

	done bitmap.Bitmap
	// If the sweep finds it: the boards for which it is known whether a region wraps, and those where one does.
	wrapKnown, wraps bitmap.Bitmap
	wrapCount        int
	table            [][3]int32 // A, B and the matching of each board, if wanted
	digests          []uint32   // of its regions, if the table is wanted and the sweep has them
}

// A Group holds the boards of one size and rate. A share is of a board's open squares,
// and is 0 if there are none.
type Group struct {
	Boards                 int
	AShare, UncoveredShare Moments
	Regions                geography.Regions
	// Of the regions with uncovered places: whether one wraps, and the greatest size over [LargestUnit].
	Wrapping, Largest Moments
}

// LargestUnit makes a size a share, with no rounding.
const LargestUnit = board.MaxSquares

// NewTally returns an empty tally. It takes a bit a board, and with a table 12 bytes.
func NewTally(s *Sweep, shard Shard, table bool) (*Tally, error) {
	t := &Tally{Sweep: s, Shard: shard, Groups: make([]Group, s.Groups())}
	var errs [5]error
	t.done, errs[0] = bitmap.New(shard.Size(s))
	if table {
		t.table, errs[1] = memory.Sparse[[3]int32](shard.Size(s))
	}
	if table && s.Regions {
		t.digests, errs[2] = memory.Sparse[uint32](shard.Size(s))
	}
	if s.findsWrapping() {
		t.wrapKnown, errs[3] = bitmap.New(shard.Size(s))
		t.wraps, errs[4] = bitmap.New(shard.Size(s))
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, memory.For(err, "the table of boards")
	}
	return t, nil
}

// has reports whether a board of the shard has been counted. A nil tally has none.
func (t *Tally) has(index int) bool { return t != nil && t.done.Has(index/t.Shard.Count) }

// isWhole is has, for all that the sweep asks of a board.
func (t *Tally) isWhole(index int) bool {
	return t.has(index) && (t.wrapKnown == nil || t.wrapKnown.Has(index/t.Shard.Count))
}

// HasWrapping reports whether the sweep finds the wrapping share, and every result has told its part.
func (t *Tally) HasWrapping() bool { return t.wrapKnown != nil && t.wrapCount == t.Boards }

// LacksWrapping reports whether it does, and some have not.
func (t *Tally) LacksWrapping() bool { return t.wrapKnown != nil && t.wrapCount < t.Boards }

func (t *Tally) addWrapping(r Result) {
	slot := r.Index / t.Shard.Count
	if t.wrapKnown == nil || r.lacksWrapping || t.wrapKnown.Has(slot) {
		return
	}
	t.wrapKnown.Set(slot)
	t.wrapCount++
	if r.Regions.Wrapping > 0 {
		t.wraps.Set(slot)
	}
	t.Groups[r.Index/t.Sweep.perGroup()].Wrapping.add(r.Regions.Wrapping, 1)
}

// agrees reports whether a board that has been counted had the same result, as
// far as the tally can tell.
func (t *Tally) agrees(r Result) bool {
	slot := r.Index / t.Shard.Count
	if t.wrapKnown != nil && t.wrapKnown.Has(slot) && !r.lacksWrapping && t.wraps.Has(slot) != (r.Regions.Wrapping > 0) {
		return false
	}
	return (t.table == nil || t.table[slot] == r.row()) && (t.digests == nil || t.digests[slot] == r.digest())
}

func (r Result) row() [3]int32 { return [3]int32{int32(r.A), int32(r.B), int32(r.Matching)} }

// digest sums a checksum for each size, so their order does not matter.
func (r Result) digest() (sum uint32) {
	for kind, sizes := range []geography.Sizes{r.Regions.Uncovered, r.Regions.Matched} {
		for size, count := range sizes {
			sum += crc32.ChecksumIEEE(fmt.Append(nil, kind, size, count))
		}
	}
	return sum
}

// Add counts a result, unless it is in another shard or was counted before.
func (t *Tally) Add(r Result) error {
	switch {
	case r.Index%t.Shard.Count != t.Shard.Index:
		return nil
	case t.has(r.Index) && t.agrees(r):
		t.addWrapping(r)
		return nil
	case t.has(r.Index):
		return fmt.Errorf("%s has two different results", t.Sweep.Name(r.Index))
	}
	slot := r.Index / t.Shard.Count
	t.done.Set(slot)
	if t.table != nil {
		t.table[slot] = r.row()
	}
	if t.digests != nil {
		t.digests[slot] = r.digest()
	}
	t.Boards++
	t.Total = t.Total.Add(r.Counts)
	g := &t.Groups[r.Index/t.Sweep.perGroup()]
	g.Boards++
	g.AShare.add(r.A, r.A+r.B)
	g.UncoveredShare.add(r.Uncovered(), r.A+r.B)
	if t.Sweep.Regions {
		g.Regions.Add(geography.Regions{Uncovered: r.Regions.Uncovered, Matched: r.Regions.Matched})
		g.Largest.add(r.Regions.Uncovered.Largest(), LargestUnit)
		t.addWrapping(r)
	}
	return nil
}

// Regions returns those of all the boards.
func (t *Tally) Regions() (all geography.Regions) {
	for _, g := range t.Groups {
		all.Add(g.Regions)
	}
	return all
}

// Missing yields the boards of the shard that have no result.
func (t *Tally) Missing() iter.Seq[int] {
	return func(yield func(int) bool) {
		for slot, size := t.done.NextClear(0), t.Shard.Size(t.Sweep); slot < size; slot = t.done.NextClear(slot + 1) {
			if !yield(slot*t.Shard.Count + t.Shard.Index) {
				return
			}
		}
	}
}

// Table yields each board's number and counts, in order. The tally must have a
// table, and no board may be missing.
func (t *Tally) Table() iter.Seq2[int, geography.Counts] {
	return func(yield func(int, geography.Counts) bool) {
		for slot, row := range t.table {
			c := geography.Counts{A: int64(row[0]), B: int64(row[1]), Matching: int64(row[2])}
			index := slot*t.Shard.Count + t.Shard.Index
			c.Holes = int64(t.Sweep.squares(index)) - c.A - c.B
			if !yield(index, c) {
				return
			}
		}
	}
}

// Moments holds the sum of some shares and of their squares, exactly, after
// rounding each share to shareBits binary places.
type Moments struct {
	count        int64
	sum, squares [2]uint64 // high and low
}

const shareBits = 48

func (m *Moments) add(part, whole int64) {
	x := uint64(math.Round(float64(part) / float64(max(whole, 1)) * (1 << shareBits)))
	addWide := func(sum *[2]uint64, hi, lo uint64) {
		lo, carry := bits.Add64(sum[1], lo, 0)
		*sum = [2]uint64{sum[0] + hi + carry, lo}
	}
	m.count++
	addWide(&m.sum, 0, x)
	hi, lo := bits.Mul64(x, x)
	addWide(&m.squares, hi, lo)
}

// Estimate returns the mean, and its standard error: the sample's standard
// deviation over the root of its size. Each is NaN if the sample is too small.
func (m Moments) Estimate() (mean, standardError float64) {
	wide := func(x [2]uint64) *big.Int {
		n := new(big.Int).SetUint64(x[0])
		return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(x[1]))
	}
	sum, spread, n := wide(m.sum), wide(m.squares), float64(m.count)
	spread.Mul(spread, big.NewInt(m.count)).Sub(spread, new(big.Int).Mul(sum, sum))
	total, _ := sum.Float64()
	variation, _ := spread.Float64()
	return total / n / (1 << shareBits), math.Sqrt(variation/(n-1)) / n / (1 << shareBits)
}
