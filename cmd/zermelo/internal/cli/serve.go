package cli

import (
	"fmt"
	"net"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/web"
	"github.com/zermelo/zermelo/internal/memory"
)

func (a *app) serveCommand() *cobra.Command {
	var port uint16
	var sandbox string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Explore and play boards, piles and any game in the browser",
		Long: `Prints a local address, and serves one page there until Ctrl-C. Only this machine
can reach it, and the page needs no network.`,
		Example: `  zermelo serve
  zermelo serve --port 9000`,
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if sandbox != "" {
				return web.RunSandbox(command.Context(), sandbox, os.Stdin, os.Stdout)
			}
			self, err := os.Executable()
			if err != nil {
				return failure{err}
			}
			// The requests at work share this budget, which leaves room for the browser.
			debug.SetMemoryLimit(min(memory.Limit()/2, 2e9))
			listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
			if err != nil {
				return failure{fmt.Errorf("%w; choose another --port", err)}
			}
			a.out.Add(answer.Server{URL: fmt.Sprintf("http://%v/", listener.Addr())})
			if err := a.out.Close(); err != nil {
				return err
			}
			a.progress.stop()
			if err := web.Serve(command.Context(), listener, []string{self, "serve", "--sandbox"}); err != nil {
				return failure{err}
			}
			return nil
		},
	}
	command.Flags().Uint16Var(&port, "port", 8080, "listen on `PORT`; 0 takes any that is free")
	command.Flags().StringVar(&sandbox, "sandbox", "", "run rules for the server that started this process")
	_ = command.Flags().MarkHidden("sandbox") // it exists
	return command
}
