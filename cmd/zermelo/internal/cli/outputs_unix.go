//go:build unix

package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// replaceFile writes a file beside path, and then renames it to path.
func replaceFile(path string, write func(io.Writer) error) error {
	folder, _ := filepath.Split(path)
	folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
	if err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(folder), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup()
	if err := write(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// openDescriptor returns a copy of a descriptor, which writes where it does.
// Opening its path would start again at the top of the file.
func openDescriptor(n int) (*os.File, error) {
	// Those that the process opened for itself are all closed on exec.
	own, ownErr := unix.FcntlInt(uintptr(n), unix.F_GETFD, 0)
	mode, modeErr := unix.FcntlInt(uintptr(n), unix.F_GETFL, 0)
	if ownErr != nil || modeErr != nil || own&unix.FD_CLOEXEC != 0 || mode&unix.O_ACCMODE == unix.O_RDONLY {
		return nil, errors.New("it is not open for writing")
	}
	copied, err := unix.Dup(n)
	return os.NewFile(uintptr(copied), "/dev/fd/"+strconv.Itoa(n)), err
}
