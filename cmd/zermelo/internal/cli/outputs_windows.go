package cli

import (
	"io"
	"os"

	"github.com/natefinch/atomic"
	"golang.org/x/sys/windows"
)

// replaceFile writes a file beside path, and then renames it to path.
func replaceFile(path string, write func(io.Writer) error) error {
	r, w := io.Pipe()
	defer r.Close()
	go func() { w.CloseWithError(write(w)) }()
	return atomic.WriteFile(path, r)
}

// openDescriptor returns a copy of standard output or of standard error.
func openDescriptor(n int) (*os.File, error) {
	file := os.Stdout
	if n == stderrDescriptor {
		file = os.Stderr
	}
	var copied windows.Handle
	self := windows.CurrentProcess()
	err := windows.DuplicateHandle(self, windows.Handle(file.Fd()), self, &copied, 0, false, windows.DUPLICATE_SAME_ACCESS)
	return os.NewFile(uintptr(copied), file.Name()), err
}
