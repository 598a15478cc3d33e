package cli

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/zermelo/zermelo/internal/progress"
)

// A display shows progress on a terminal, once work has taken a second. It tells
// of very long work anywhere.
type display struct {
	sync.Mutex
	meter      progress.Meter
	since      time.Time // zero while there is nothing to show
	bar        *progressbar.ProgressBar
	spinner    bool // the work has not said how far it is
	pace       pace
	warned     bool
	onTerminal bool
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// start returns the context for the work.
func (d *display) start(ctx context.Context) context.Context {
	d.onTerminal = isTerminal(os.Stderr)
	d.resume()
	go func() {
		for range time.Tick(100 * time.Millisecond) {
			d.draw()
		}
	}()
	return progress.With(ctx, &d.meter)
}

func (d *display) draw() {
	d.Lock()
	defer d.Unlock()
	share := d.meter.Share()
	left := d.pace.left(time.Now(), share)
	if left > time.Hour.Seconds() && !d.warned {
		d.erase()
		d.warned = true
		fmt.Fprintf(os.Stderr, "zermelo: at this rate, the work may take %s more; Ctrl-C stops it\n", roughly(left))
	}
	if !d.onTerminal || d.since.IsZero() || time.Since(d.since) < time.Second {
		return
	}
	spinner := share == 0 || share == 1
	if d.bar == nil || spinner != d.spinner {
		d.erase()
		steps := 1000
		d.spinner = spinner
		if spinner {
			steps = -1
		}
		d.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	description := "working"
	if left > 0 {
		description = "about " + roughly(left) + " left"
	}
	d.bar.Describe(description)
	// An error in drawing must not stop the work.
	_ = d.bar.Set(int(share * 1000))
	_ = d.bar.RenderBlank()
}

func (d *display) erase() {
	if d.bar != nil {
		_ = d.bar.Clear()
		d.bar = nil
	}
}

// stop hides the display until [display.resume].
func (d *display) stop() {
	d.Lock()
	defer d.Unlock()
	d.erase()
	d.since = time.Time{}
}

func (d *display) resume() {
	d.Lock()
	defer d.Unlock()
	d.since = time.Now()
}

// makeRoom clears the line for output that will go to a terminal.
func (d *display) makeRoom() {
	if isTerminal(os.Stdout) {
		d.stop()
		d.resume()
	}
}
