// Package progress lets long work say how far it has come, through its context.
package progress

import (
	"context"
	"math"
	"sync/atomic"
)

// A Meter holds the share of some work that is done. A nil Meter ignores reports.
type Meter struct{ done atomic.Uint64 }

type key struct{}

// With returns a context whose work reports to m, or to nobody if m is nil.
func With(ctx context.Context, m *Meter) context.Context {
	return context.WithValue(ctx, key{}, part{m, 0, 1})
}

// A part is some of the work of a meter.
type part struct {
	*Meter
	start, share float64
}

func partOf(ctx context.Context) part {
	p, _ := ctx.Value(key{}).(part)
	return p
}

// Part returns a context for some of the work: a share of the whole, after another share.
func Part(ctx context.Context, start, share float64) context.Context {
	p := partOf(ctx)
	return context.WithValue(ctx, key{}, part{p.Meter, p.start + start*p.share, share * p.share})
}

// Report records that done out of total steps are finished, and returns
// ctx.Err(): it is the one call that a long loop has to make.
func Report(ctx context.Context, done, total int64) error {
	if p := partOf(ctx); p.Meter != nil && total > 0 {
		p.done.Store(math.Float64bits(p.start + p.share*float64(done)/float64(total)))
	}
	return ctx.Err()
}

// ReportShrinking is [Report] for work in rounds that each settle a like share of
// what is left, of which there was first.
func ReportShrinking(ctx context.Context, left, first int) error {
	const scale = 1000
	all := math.Log(float64(first + 1))
	return Report(ctx, int64(scale*(all-math.Log(float64(left+1)))), int64(scale*all))
}

// Share returns the last report, from 0 to 1.
func (m *Meter) Share() float64 { return min(math.Float64frombits(m.done.Load()), 1) }
