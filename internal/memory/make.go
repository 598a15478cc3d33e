package memory

import (
	"io"
	"unsafe"
)

// Pages that the kernel prepares in one call are cheaper from this size on.
const advisedBytes = 64 << 10

func bytesOf[T any](n int) float64 {
	var item T
	return float64(n) * float64(unsafe.Sizeof(item))
}

// Make is make([]T, n) for an array that will be used all over. Page faults can
// cost more than the work, so a middling one gets its pages in one call, and a
// large one asks for huge pages, which also spare address translations.
func Make[T any](n int) ([]T, error) {
	s, err := Sparse[T](n)
	if bytes := int(bytesOf[T](len(s))); bytes >= advisedBytes {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), bytes))
	}
	return s, err
}

// Sparse is make([]T, n) for an array of which only a part may be touched.
func Sparse[T any](n int) (s []T, err error) {
	err = spend(bytesOf[T](n), func() { s = make([]T, n) })
	return s, err
}

// Zeroed returns n zeros, in the memory of s if they fit there.
func Zeroed[T any](s []T, n int) ([]T, error) {
	if cap(s) < n {
		return Make[T](n)
	}
	clear(s[:n])
	return s[:n], nil
}

// Sized returns n items of any value, in the memory of s if they fit there.
func Sized[T any](s []T, n int) ([]T, error) {
	if cap(s) < n {
		return Make[T](n)
	}
	return s[:n], nil
}

// Clone returns a copy of s.
func Clone[T any](s []T) (c []T, err error) {
	err = spend(bytesOf[T](len(s)), func() { c = append(c, s...) })
	return c, err
}

// Grow returns s with room for more items, or s as it was and an error.
func Grow[T any](s []T, more int) ([]T, error) {
	if more <= cap(s)-len(s) {
		return s, nil
	}
	// Doubling leaves the least garbage. Near the limit, a smaller step may fit.
	grown, err := Sparse[T](len(s) + max(more, len(s), 4))
	if err != nil {
		grown, err = Sparse[T](len(s) + max(more, len(s)/4))
	}
	if err != nil {
		return s, err
	}
	return grown[:copy(grown, s)], nil
}

// Append is append, or returns s as it was and an error.
func Append[T any](s []T, items ...T) ([]T, error) {
	s, err := Grow(s, len(items))
	if err != nil {
		return s, err
	}
	return append(s, items...), nil
}

// ReadAll is io.ReadAll.
func ReadAll(r io.Reader) (data []byte, err error) {
	const leastRead = 64 << 10
	for err == nil {
		data, err = Grow(data, leastRead)
		if err != nil {
			return nil, err
		}
		var n int
		n, err = r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
	}
	if err == io.EOF {
		err = nil
	}
	return data, err
}

// A Tab draws on the budget for what grows in small steps, such as a map. The
// zero value is ready for use.
type Tab struct{ credit, total float64 }

// Add notes that bytes are about to be allocated.
func (t *Tab) Add(bytes int) error {
	t.credit -= float64(bytes)
	t.total += float64(bytes)
	if t.credit > -pettyBytes {
		return nil
	}
	// Asking ahead in proportion keeps the collections near the limit few.
	t.credit = t.total / headroomShare
	return Reserve(t.credit + float64(bytes) + pettyBytes)
}

// Fill sets every item of s. It copies a block that stays in the cache, which is the quickest way.
func Fill[T any](s []T, value T) {
	const block = 4096
	for n := copy(s, []T{value}); n < len(s); {
		n += copy(s[n:], s[:min(n, block)])
	}
}
