package pile

import "iter"

// repeats yields each shift p at which more of the last items equal the ones p places
// before them than at any less shift, and how many do.
//
// It takes linear time and next to no memory (Galil and Seiferas, 1983). After a match of k
// items, no shift can do better until the least period of those k has passed. That is either
// one of the few short periods that were seen to repeat, or over a third of k.
func repeats[T comparable](items []T) iter.Seq2[int, int] {
	type shortPeriod struct{ length, reach int }
	return func(yield func(shift, count int) bool) {
		var short []shortPeriod
		last, most := len(items)-1, 0
		for p, k := 1, 0; p+most <= last; {
			for p+k <= last && items[last-k] == items[last-p-k] {
				k++
			}
			if k > most {
				most = k
				if !yield(p, k) {
					return
				}
				if k >= 2*p {
					short = append(short, shortPeriod{p, p + k})
				}
			}
			step, known := k/3+1, 0
			for _, s := range short {
				if 2*s.length > k {
					break
				}
				if k <= s.reach {
					step, known = s.length, k-s.length
					break
				}
			}
			p, k = p+step, known
		}
	}
}
