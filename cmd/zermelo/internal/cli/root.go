// Package cli is the zermelo command. Each subcommand has a file of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/startup"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/matching"
)

// version is set when a release is built.
var version string

// An app is one run of the command.
type app struct {
	out      answer.Writer
	stdout   standardOutput
	inputs   inputs
	progress *display

	jobs    number
	columns string // of each @file

	failedWrites error // told of once the answer is out
}

// A failure is an error that is not the fault of the arguments or the input.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// Main runs the command, and returns its exit status: 0 for an answer, 2 for
// bad usage or input, and 1 for anything else.
func Main() int {
	startup.Done()
	// Collect garbage before the system would kill the process.
	debug.SetMemoryLimit(memory.Limit())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	a := &app{progress: new(display)}
	ctx = a.progress.start(ctx)
	a.stdout.progress, a.out.Out = a.progress, &a.stdout
	done := make(chan error, 1)
	go func() { done <- a.run(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// Allow time to clean up, but do not wait for a read that is blocked.
		select {
		case err = <-done:
		case <-time.After(300 * time.Millisecond):
			err = ctx.Err()
		}
	}
	a.progress.stop()
	return exitStatus(err)
}

// exitStatus tells of an error, and returns the status for it.
func exitStatus(err error) int {
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = failure{errors.New("interrupted")}
	}
	fmt.Fprintln(os.Stderr, "zermelo:", answer.Printable(strings.Join(strings.Fields(withFlags(err)), " ")))
	if errors.As(err, new(failure)) || errors.As(err, new(sweep.WriteError)) || errors.As(err, new(sweep.MismatchError)) || errors.As(err, new(*matching.Flaw)) || errors.As(err, new(*retrograde.Flaw)) {
		return 1
	}
	return 2
}

// withFlags returns an error's message with the flags that would mend it. The
// library knows only its own options.
func withFlags(err error) string {
	message := err.Error()
	if doubt, ok := errors.AsType[*text.AmbiguousError](err); ok {
		hint := fmt.Sprintf("%s; use --%s %s or --%[2]s %[4]s", doubt.Reason, doubt.Option, shellescape.Quote(doubt.Values[0]), shellescape.Quote(doubt.Values[1]))
		return strings.Replace(message, doubt.Error(), hint, 1)
	}
	switch {
	case errors.Is(err, board.ErrUnknownMark):
		return message + "; name it with --hole CHAR"
	case errors.Is(err, graphfile.ErrDirected):
		return message + "; 'zermelo positions' solves the game whose moves are its arcs, and --as graph drops the directions"
	}
	return message
}

func (a *app) run(ctx context.Context) error {
	root := &cobra.Command{
		Use:   "zermelo",
		Short: "Solve two-player games exactly",
		Long: `Zermelo solves two-player games exactly: who wins, with which move, and in how
many turns.

Numbers may be typed 1000, 1_000, 1e3 or 10^3. A file named - is standard input
or output. The exit status is 0 for an answer, 2 for bad usage or input, and 1
otherwise.`,
		Example: `  zermelo prime-composite 526 58
  zermelo board --size 1557 -p 419 -q 211 -s 'prime and ..499'
  zermelo game wythoff 12 20
  zermelo serve`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(*cobra.Command, []string) {
			if a.workers() != runtime.GOMAXPROCS(0) {
				runtime.GOMAXPROCS(a.workers())
			}
		},
	}
	a.jobs.least = 1
	root.PersistentFlags().BoolVar(&a.out.JSON, "json", false, "print one JSON object")
	root.PersistentFlags().Var(&a.jobs, "jobs", "use at most `N` threads (default: all the cores that the job was given)")
	root.SetFlagErrorFunc(explainFlagError)
	cobra.EnableCommandSorting = false
	root.AddCommand(a.primeCompositeCommand(), a.pileCommand(), a.sequenceCommand(), a.periodCommand(),
		a.boardCommand(), a.graphCommand(), a.gameCommand(), a.positionsCommand(), a.mergeCommand(), a.serveCommand())
	for _, command := range root.Commands() {
		command.Flags().SortFlags = false
	}
	root.AddCommand(&cobra.Command{Use: "sets", Short: "The language for sets of numbers", Long: setsHelp})
	if err := root.ExecuteContext(ctx); err != nil {
		return err
	}
	a.finishNotes()
	if err := a.out.Close(); err != nil || a.failedWrites == nil {
		return err
	}
	return failure{a.failedWrites}
}

const setsHelp = `One small language serves --take, --leave, -s and --seed.

  7  1..58  5..  ..99    a number, or a range with both ends included
  any prime composite odd even square cube triangular fibonacci factorial
  power(4)               1, 4, 16, ...
  mod(3,1)               the numbers that leave 1 when divided by 3
  @file                  the numbers in a file; @"my file" if it has spaces
  a,b   a and b   not a  union, intersection, complement
  (a)                    grouping: not binds tightest, and the comma loosest

Numbers may be typed 1000, 1_000, 1e3, 10^3 or 2^62-1e9, and are read exactly.
Sets hold numbers from 0 to 2^63-1. A take is always at least 1.`

// workers returns how many threads may work at once. The runtime already counts
// only the cores that the process may use, but Slurm does not always enforce its
// allocation.
func (a *app) workers() int {
	const most = 1024
	if a.jobs.value > 0 {
		return int(min(a.jobs.value, most))
	}
	workers := runtime.GOMAXPROCS(0)
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"} {
		if n, err := strconv.Atoi(os.Getenv(name)); err == nil && n > 0 {
			workers = min(workers, n)
		}
	}
	return workers
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// explainFlagError recognises a negative number, which looks like a flag.
func explainFlagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if letters := unknown.GetSpecifiedShortnames(); letters != "" && text.IsDigit(letters[0]) {
			if command.Name() == "game" {
				return fmt.Errorf("%q looks like a flag; put the flags first, and then -- before negative numbers", "-"+letters)
			}
			return fmt.Errorf("%q is negative", "-"+letters)
		}
		return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
	}
	return err
}
