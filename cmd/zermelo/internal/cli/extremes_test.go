//go:build linux && !race

package cli

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/zermelo/zermelo/internal/testkit"
)

var (
	extremeSeed     = flag.Uint64("extremes.seed", 1913, "the seed of the commands with extreme numbers")
	extremeCommands = flag.Int("extremes.commands", 60, "how many of them to run")
	extremePatience = flag.Duration("extremes.patience", time.Second, "how long each may work before it is interrupted")
)

// underCap runs a shell command under ulimit -v, where a program that oversteps dies.
// It returns "answer", "refusal", "working" for one that had to be interrupted and
// stopped cleanly, or else what went wrong.
func underCap(t *testing.T, line string, patience time.Duration) string {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	input, command, piped := strings.Cut(line, " | ")
	if !piped {
		input, command = "true", line
	}
	process := exec.CommandContext(ctx, testkit.Tool(t, "bash"), "-c", "exec < <("+input+" 2>&-); ulimit -v 2200000; exec zermelo "+command)
	var message bytes.Buffer
	process.Dir, process.Stderr, process.WaitDelay = t.TempDir(), &message, 10*time.Second
	process.Cancel = func() error { return process.Process.Signal(syscall.SIGINT) }
	err := process.Run()
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case process.ProcessState != nil && process.ProcessState.Success():
		return "answer"
	case exit != nil && exit.ExitCode() == 2 && regexp.MustCompile(`^zermelo: .*\n$`).Match(message.Bytes()):
		return "refusal"
	case ctx.Err() != nil && regexp.MustCompile(`^(zermelo: at this rate.*\n)?zermelo: interrupted\n$`).Match(message.Bytes()):
		return "working"
	}
	return fmt.Sprintf("%v: %.300s", err, &message)
}

func TestWorkAtTheEdgeOfMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("the commands are long")
	}
	for _, line := range []string{
		"period --take 1,5e17 --limit 1e18",
		"period --take 1,16000000",
		"pile 1e12 1e12 --take 1,16000000",
		"board --size 1 --dilute .1 --seed 'odd and ..1.9e7' --shard 0/1000 --results f",
		"board --size 6000 --lattice king",
		"board --size 15000 --verify",
		"yes 1 2 | graph - --format edges",
		"seq -f 'a%.0f b' 1e9 | graph -",
		"seq 1 2 1e9 | pile 5 --take @-",
		"yes 5 | pile -",
		"tr '\\0' . </dev/zero | board -",
	} {
		if got := underCap(t, line, 2*time.Minute); got != "answer" && got != "refusal" {
			t.Errorf("%s: %s", line, got)
		}
	}
	command := zermelo("board --size 20000 -p 419 -q 211 -s 7")
	command.Env = append(command.Environ(), "GOMEMLIMIT=1GiB")
	if out, err := command.CombinedOutput(); err != nil {
		t.Errorf("a board that fits: %v: %s", err, out)
	}
}

// In these, N stands for any number, S for a side, and T for a set.
var extremeForms = []string{
	"pile N --take T", "pile N N --take T", "pile N --take T --leave T --line", "pile N N --take T --misere", "pile N --first-take T --second-leave T --moves",
	"pile N --octal 0.007", "pile N N --octal 0.77 --misere", "pile N --take T --review '1 1'", "prime-composite N N --line",
	"pile N --take T --winner-only --winning-moves", "pile N N --take T --count-turns", "pile N --octal 0.137...", "printf 'N\\nN N\\n7\\n' | pile --each --take T --json",
	"sequence --take T --from N --to N --count --copies N --mod N", "sequence --take T --to N --count --copies N --unordered", "sequence --take T --of move --from N --to N",
	"period --take T --limit N", "period --take T --misere --limit N", "period --octal 0.6 --limit N",
	"sequence --take T --of grundy --from N --to N", "sequence --take T --leave T --of records --to N", "sequence --take T --of losing --count --to N",
	"sequence --take T --of turns --to N --plot p.png", "sequence --octal 0.16 --of losing --to N --json",
	"board --size SxS --verify --regions", "board --size SxS --dilute 0.1 --start 1,1 --line", "board --size SxS --lattice knight --wrap",
	"board --size SxS -p N -q N -s N --png p.png --map --json", "board --size S --dilute 0.2 --seed T' and ..N' --each --results f --verify",
	"printf 'p edge N 1\\ne 1 N\\n' | graph - --regions --verify --start 2", "printf 'N N 1\\n1 1\\n' | graph - --blocks --format contest",
	"game nim N N --line", "game wythoff N N --winner-only", "game euclid N N --moves", "game grundy N", "game fibonacci-nim 0..N N --count", "game connect-four --bound N",
}

func TestExtremeNumbersGetAnAnswerOrARefusal(t *testing.T) {
	if testing.Short() {
		t.Skip("the commands are many")
	}
	random := rand.New(rand.NewPCG(*extremeSeed, 0))
	pick := func(choices string) string {
		words := strings.Fields(choices)
		return words[random.IntN(len(words))]
	}
	number := func(string) string {
		return pick("0 1 7 1000 16000000 100000000 300000000 2147483648 4294967297 1000000000000 500000000000000000 4611686018427387904 9223372036854775806 9223372036854775807")
	}
	side := func(string) string {
		return pick("1 2 31 1000 5000 16384 32768 1000000 536870912 1073741824 4294967296")
	}
	set := func(string) string {
		return "'" + pick("1,N 1..N N 1,N..N N.. odd prime square factorial 1,2,N any even mod(N,1) power(4)") + "'"
	}
	ends := map[string]int{}
	for range *extremeCommands {
		line := extremeForms[random.IntN(len(extremeForms))]
		line = regexp.MustCompile("T").ReplaceAllStringFunc(line, set)
		line = regexp.MustCompile("S").ReplaceAllStringFunc(line, side)
		line = regexp.MustCompile("N").ReplaceAllStringFunc(line, number)
		got := underCap(t, line, *extremePatience)
		ends[got]++
		if got != "answer" && got != "refusal" && got != "working" {
			t.Errorf("%s: %s", line, got)
		}
	}
	if ends["answer"] == 0 || ends["refusal"] == 0 {
		t.Errorf("the commands ended so: %v", ends)
	}
}
