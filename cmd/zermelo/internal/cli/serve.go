package cli

import (
	"fmt"
	"net"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/web"
	"github.com/zermelo/zermelo/internal/memory"
)

func (a *app) serveCommand() *cobra.Command {
	var port uint16
	command := &cobra.Command{
		Use:   "serve",
		Short: "Explore and play both games in the browser",
		Long: `Prints a local address, and serves one page there until Ctrl-C. Only this machine
can reach it, and the page needs no network.`,
		Example: `  zermelo serve
  zermelo serve --port 9000`,
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			// The library refuses any one job above this limit.
			debug.SetMemoryLimit(min(memory.Limit()/(2*web.Slots), 1e9))
			listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
			if err != nil {
				return failure{fmt.Errorf("%w; choose another --port", err)}
			}
			address := fmt.Sprintf("http://%v/", listener.Addr())
			a.say("Open %s in a browser. Ctrl-C stops the server.", address)
			a.set("url", address)
			if err := a.finish(); err != nil {
				return err
			}
			a.progress.stop()
			if err := web.Serve(command.Context(), listener); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	command.Flags().Uint16Var(&port, "port", 8080, "listen on `PORT`; 0 takes any that is free")
	return command
}
