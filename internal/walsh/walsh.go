// Package walsh has the Walsh-Hadamard transform, which turns questions about XOR
// into questions about products.
package walsh

// Transform replaces each counts[mask] by the counts of the values that have an even
// number of the mask's bits, less those of the others. The length is a power of two.
func Transform(counts []int64) {
	for bit := 1; bit < len(counts); bit *= 2 {
		for start := 0; start < len(counts); start += 2 * bit {
			without, with := counts[start:start+bit], counts[start+bit:start+2*bit]
			for i := range without {
				without[i], with[i] = without[i]+with[i], without[i]-with[i]
			}
		}
	}
}
