//go:build linux

package cli

import (
	"bufio"
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/zermelo/zermelo/internal/testkit"
)

const study = "board --size 60 --dilute 0.1 --dilute 0.3 --seed 1..1500 --regions --json "

func zermelo(line string) *exec.Cmd { return exec.Command("zermelo", strings.Fields(line)...) }

func started(t *testing.T, command *exec.Cmd) *exec.Cmd {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { command.Process.Kill() })
	return command
}

// awaitSize waits until a file has at least the given number of bytes.
func awaitSize(t *testing.T, path string, size int64) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Microsecond) {
		if info, err := os.Stat(path); err == nil && info.Size() >= size {
			return
		}
	}
	t.Fatalf("%s did not reach %d bytes", path, size)
}

func checkRerun(t *testing.T, path string) {
	t.Helper()
	want := testkit.Must(zermelo(study).Output())
	for _, line := range []string{study + "--results " + path, "merge --json " + path} {
		if got, err := zermelo(line).Output(); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: error %v, or other totals", line, err)
		}
	}
	if lines := bytes.Count(testkit.Must(os.ReadFile(path)), []byte("\n")); lines != 3001 {
		t.Errorf("the file has %d lines", lines)
	}
}

func TestKilledSweepResumes(t *testing.T) {
	path, random := filepath.Join(t.TempDir(), "results"), rand.New(rand.NewPCG(1, 1))
	for size := int64(0); size < 300_000; size += random.Int64N(60_000) {
		command := started(t, zermelo(study+"--results "+path))
		awaitSize(t, path, size)
		command.Process.Kill()
		command.Wait()
	}
	checkRerun(t, path)
}

// A limit on the size of files fails a write half way, as a full disk does.
func underFileLimit(t *testing.T, line string) (*exec.Cmd, []byte) {
	command := exec.Command(testkit.Tool(t, "sh"), "-c", "ulimit -f 101; exec zermelo "+line)
	out, _ := command.CombinedOutput()
	return command, out
}

func TestFullDisk(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "results")
	if command, out := underFileLimit(t, study+"--results "+path); command.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("run the same command again")) {
		t.Fatalf("%v: %s", command.ProcessState, out)
	}
	checkRerun(t, path)

	path = filepath.Join(folder, "pairs.csv")
	if err := os.WriteFile(path, []byte("the old file"), 0o666); err != nil {
		t.Fatal(err)
	}
	command, out := underFileLimit(t, "board --size 500 --matching "+path)
	if command.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("125000 pairs")) || string(testkit.Must(os.ReadFile(path))) != "the old file" || len(testkit.Must(os.ReadDir(folder))) != 2 {
		t.Errorf("%v: %s; or no answer, or the old file was touched, or a new one left", command.ProcessState, out)
	}
}

func TestASecondWriterIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results")
	line := "board --size 300 --dilute 0.1 --seed 1..1e8 --results " + path
	first := started(t, zermelo(line))
	awaitSize(t, path, 1000)
	first.Process.Signal(syscall.SIGSTOP)
	second := zermelo(line)
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 2 || !bytes.Contains(out, []byte("another process is writing it")) {
		t.Errorf("%v: %s", second.ProcessState, out)
	}
}

func TestInterruptEndsALongAnswer(t *testing.T) {
	for _, line := range []string{"sequence --take 1..5000 --leave prime --of turns --to 1e17", "prime-composite"} {
		var message bytes.Buffer
		command := zermelo(line)
		command.Stderr = &message
		in, out := testkit.Must(command.StdinPipe()), bufio.NewReader(testkit.Must(command.StdoutPipe()))
		started(t, command)
		// The first answer comes while the input is still open.
		testkit.Must(in.Write([]byte("526 58\n")))
		testkit.Must(out.ReadString('\n'))
		command.Process.Signal(os.Interrupt)
		if command.Wait(); command.ProcessState.ExitCode() != 1 || message.String() != "zermelo: interrupted\n" {
			t.Errorf("%s: %v: %s", line, command.ProcessState, &message)
		}
	}
}

func TestAClosedPipeEndsItQuietly(t *testing.T) {
	out, err := exec.Command(testkit.Tool(t, "sh"), "-c", "zermelo sequence --take 2,3 --of grundy --to 1e18 | head -n 1").CombinedOutput()
	if err != nil || string(out) != "0 0\n" {
		t.Errorf("error %v, output %q", err, out)
	}
}
