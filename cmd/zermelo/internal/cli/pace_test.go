//go:build linux

package cli

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"github.com/zermelo/zermelo/internal/testkit"
)

func TestTheTimeLeftFollowsTheShares(t *testing.T) {
	var p pace
	now := time.Now()
	for i, c := range []struct {
		share float64
		want  string
	}{
		{0, ""}, {0.1, ""}, {0.2, ""}, {0.3, ""}, {0.4, "6 seconds"}, {0.4, "8 seconds"},
		{1e-9, ""}, {2e-9, ""}, {3e-9, ""}, {4e-9, "32 years"}, {1, "2 seconds"},
	} {
		got := ""
		if left := p.left(now.Add(time.Duration(i)*time.Second), c.share); left > 0 || c.share == 1 {
			got = roughly(left)
		}
		if got != c.want {
			t.Errorf("step %d: %q, want %q", i, got, c.want)
		}
	}
}

func TestVeryLongWorkSaysSoOffATerminal(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for some seconds")
	}
	command := zermelo("prime-composite 1e18 1000")
	messages := testkit.Must(command.StderrPipe())
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop := time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() })
	line, _ := bufio.NewReader(messages).ReadString('\n')
	stop.Reset(0)
	_ = command.Wait() // it was killed
	if !strings.Contains(line, "years more") {
		t.Errorf("it said %q", line)
	}
}
