package btf

import (
	"context"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/transversal"
)

// Forced lets a small matrix take the ways of a large one.
type Forced struct {
	Scattered bool
	GiantFrom int
}

// Find also reports whether the search had to stack fewer columns than the largest block has.
func (how Forced) Find(ctx context.Context, m *csr.Matrix[int32], t *transversal.Transversal, turned bool) (form *Form, spared bool, err error) {
	f := finder[int32]{Matrix: *m, Transversal: t, scattered: how.Scattered, giantFrom: how.GiantFrom}
	form, err = f.run(ctx, turned)
	var highest int32
	for _, height := range f.heights {
		highest = max(highest, height+1)
	}
	for _, r := range f.runs {
		spared = spared || r.rows == r.cols && r.rows > max(highest, 1)
	}
	return form, spared, err
}
