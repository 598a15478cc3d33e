package memory

import "unsafe"

// Make is make([]T, n) for an array that will be used all over. Page faults can
// cost more than the work, so a middling one gets its pages in one call, and a
// large one asks for huge pages, which also spare address translations.
func Make[T any](n int) []T {
	s := make([]T, n)
	if bytes := n * int(unsafe.Sizeof(s[0])); bytes >= 64<<10 {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), bytes))
	}
	return s
}
