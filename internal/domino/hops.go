package domino

// hopRight adds to seeds the squares that they reach by hops of two to the
// right, landing only on squares in pads. With bit 0 on the left:
//
//	seeds    1 0 0 0 0 0 0 0 0
//	pads     0 0 1 0 1 0 0 0 1
//	filled   0 1 1 1 1 1 0 1 1    the pads, and every odd square
//	sum      0 1 0 0 0 0 1 1 1    the first hop, bit 2, is added and carried along
//	result   1 0 1 0 1 0 0 0 0    the pads that the carry changed
func hopRight(seeds, pads uint64) uint64 {
	const even, odd = 0x5555555555555555, 0xaaaaaaaaaaaaaaaa
	first := seeds << 2 & pads
	evenFilled, oddFilled := pads|odd, pads|even
	evenChanged := (evenFilled + first&even) ^ evenFilled
	oddChanged := (oddFilled + first&odd) ^ oddFilled
	return seeds | first | pads&(evenChanged&even|oddChanged&odd)
}

// hopLeft is the mirror image of hopRight. Carries only run one way, so it
// doubles the length of its hops instead. After each step, pads holds the squares
// from which the next, longer hop would have pads all the way.
func hopLeft(seeds, pads uint64) uint64 {
	seeds |= seeds >> 2 & pads
	pads &= pads >> 2
	seeds |= seeds >> 4 & pads
	pads &= pads >> 4
	seeds |= seeds >> 8 & pads
	pads &= pads >> 8
	seeds |= seeds >> 16 & pads
	return seeds | seeds>>32&pads&(pads>>16)
}
