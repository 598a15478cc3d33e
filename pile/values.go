package pile

import (
	"iter"
	"math"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// A valueTable holds the values of the piles from 0, in two bytes each until one needs more.
type valueTable struct {
	narrow []uint16
	wide   []uint32

	period Period // if one is proved, the table holds its first round
	cycle  cycle
}

// bytesPerValue covers a table as it grows.
const bytesPerValue = 6

func (t *valueTable) len() int { return len(t.narrow) + len(t.wide) }

func (t *valueTable) at(n int64) uint32 {
	if n >= int64(t.len()) {
		n = t.period.Start + (n-t.period.Start)%t.period.Length
	}
	if t.wide != nil {
		return t.wide[n]
	}
	return uint32(t.narrow[n])
}

func (t *valueTable) add(values []uint32) (err error) {
	if t.wide == nil && slices.Max(values) > math.MaxUint16 {
		t.wide, err = memory.Grow(t.wide, cap(t.narrow)+len(values))
		if err != nil {
			return err
		}
		t.wide, t.narrow = appendAs(t.wide, t.narrow), nil
	}
	if t.wide != nil {
		t.wide, err = memory.Append(t.wide, values...)
		return err
	}
	t.narrow, err = memory.Grow(t.narrow, len(values))
	if err == nil {
		t.narrow = appendAs(t.narrow, values)
	}
	return err
}

func appendAs[To, From uint16 | uint32](list []To, values []From) []To {
	for _, value := range values {
		list = append(list, To(value))
	}
	return list
}

func (t *valueTable) repeats() iter.Seq2[int, int] {
	if t.wide != nil {
		return repeats(t.wide)
	}
	return repeats(t.narrow)
}
