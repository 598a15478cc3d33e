package cli

import (
	"io"

	"github.com/natefinch/atomic"
)

// replaceFile writes a file beside path, and then renames it to path.
func replaceFile(path string, write func(io.Writer) error) error {
	r, w := io.Pipe()
	defer r.Close()
	go func() { w.CloseWithError(write(w)) }()
	return atomic.WriteFile(path, r)
}
