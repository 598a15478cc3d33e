package cli

import (
	"context"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/zermelo/zermelo/internal/progress"
)

// A display shows progress on a terminal, once work has taken a second.
type display struct {
	sync.Mutex
	meter   progress.Meter
	since   time.Time // zero while there is nothing to show
	bar     *progressbar.ProgressBar
	spinner bool // the work has not said how far it is
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// start returns the context for the work.
func (d *display) start(ctx context.Context) context.Context {
	if !isTerminal(os.Stderr) {
		return ctx
	}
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
	if d.since.IsZero() || time.Since(d.since) < time.Second {
		return
	}
	share := d.meter.Share()
	if spinner := share == 0 || share == 1; d.bar == nil || spinner != d.spinner {
		d.erase()
		steps := 1000
		d.spinner = spinner
		if spinner {
			steps = -1
		}
		d.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("working"),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0))
	}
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
