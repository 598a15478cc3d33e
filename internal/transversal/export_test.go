package transversal

import (
	"context"

	"github.com/zermelo/zermelo/internal/csr"
)

// Forced stands in for the size and the samples, so that a small matrix takes any way.
type Forced struct {
	Spread, Large bool
	Stride        int
}

func (how Forced) Maximize(ctx context.Context, m *csr.Matrix[int32], t *Transversal) (bool, error) {
	f := finder[int32]{Matrix: *m, Transversal: t, spread: how.Spread, large: how.Large, stride: how.Stride, effort: BeforeGraph}
	return f.run(ctx)
}

// Sweep leaves all the work to the sweeps.
func Sweep(ctx context.Context, m *csr.Matrix[int32], t *Transversal) (bool, error) {
	f := finder[int32]{Matrix: *m, Transversal: t}
	return f.sweepAll(ctx)
}
