// Package startup keeps a cap on the address space (ulimit -v) from harming the command as it starts.
//
// The Starlark library reserves 4 GB of addresses when it is initialised, to hold small integers.
// Under a cap that would take most of the memory budget, or else fail with a line on standard
// error. So under a cap it is made to fail, in silence, and its integers are a little slower.
//
// Go initialises packages in the order of their paths as their imports allow, and this one
// imports nothing that Starlark does not. So it comes first.
package startup

import (
	"io"
	"log"
	"os"
)

var restoreCap func()

func init() {
	log.SetOutput(io.Discard)
	restoreCap = lowerCap()
}

// Done puts things back. Call it first in main.
func Done() {
	restoreCap()
	log.SetOutput(os.Stderr)
}
