// Zermelo solves two-player games exactly. Run "zermelo --help" for its commands.
package main

import (
	"os"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/cli"
)

func main() { os.Exit(cli.Main()) }
