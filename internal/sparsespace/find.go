package sparsespace

// findStride is the splits that a finder tries at once.
const findStride = 64

// A finder looks for one value among some splits: small[i] with large[len-1-i]. Both have
// the same length, a multiple of findStride.
type finder struct {
	find func(small, large []uint16, value uint16) bool
	// Marking a split costs as much as looking at it for this many values.
	speed int
}

func findGo(small, large []uint16, value uint16) bool {
	for i, part := range small {
		if part^large[len(large)-1-i] == value {
			return true
		}
	}
	return false
}

// leaves reports whether any of a split's moves leaves a value.
func (f finder) leaves(values []uint16, s Split, value uint16) bool {
	if s.Most < s.Least {
		return false
	}
	small, large := values[s.Least:s.Most+1], values[s.Sum-s.Most:s.Sum-s.Least+1]
	whole := len(small) &^ (findStride - 1)
	odd := len(small) - whole
	return whole > 0 && f.find(small[:whole], large[odd:], value) || findGo(small[whole:], large[:odd], value)
}
