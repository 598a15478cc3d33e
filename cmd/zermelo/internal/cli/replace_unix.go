//go:build unix

package cli

import (
	"io"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// replaceFile writes a file beside path, and then renames it to path.
func replaceFile(path string, write func(io.Writer) error) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup()
	if err := write(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
