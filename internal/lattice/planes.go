package lattice

// Labels is a solved board, as planes in a layout.
type Labels struct {
	Layout
	Open        []uint64
	Inessential []uint64
}

// Dominoes is a matching of such a board.
type Dominoes struct {
	Free     []uint64    // open, and not covered
	Headings [3][]uint64 // the bits of the step to each covered square's mate; nil for all zeros
}
