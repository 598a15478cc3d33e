package memory

import "unsafe"

// Make is make([]T, n) for an array that will be used all over. A large one
// asks for huge pages, which spares most of its page faults and address
// translations.
func Make[T any](n int) []T {
	s := make([]T, n)
	if bytes := n * int(unsafe.Sizeof(s[0])); bytes >= 4<<20 {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), bytes))
	}
	return s
}
