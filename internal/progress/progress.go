// Package progress lets long work say how far it has come, through its context.
package progress

import (
	"context"
	"math"
	"sync/atomic"
)

// A Meter holds the share of some work that is done. A nil Meter ignores reports.
type Meter struct{ share atomic.Uint64 }

type key struct{}

// With returns a context whose work reports to m, or to nobody if m is nil.
func With(ctx context.Context, m *Meter) context.Context { return context.WithValue(ctx, key{}, m) }

// Report records that done out of total steps are finished, and returns
// ctx.Err(): it is the one call that a long loop has to make.
func Report(ctx context.Context, done, total int64) error {
	if m, _ := ctx.Value(key{}).(*Meter); m != nil && total > 0 {
		m.share.Store(math.Float64bits(float64(done) / float64(total)))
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
func (m *Meter) Share() float64 { return min(math.Float64frombits(m.share.Load()), 1) }
