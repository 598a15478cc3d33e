package matching

import (
	"context"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Block is some rows and columns, in their own numbering. Rows[i] is matched to
// Cols[i], and the uncovered ones come last.
type Block struct{ Rows, Cols []int }

// A Decomposition is the Dulmage-Mendelsohn decomposition. With its rows and
// columns in the order Wide, Square[0], Square[1], ..., Tall, a matrix is block
// upper triangular:
//
//	Wide  *  *  *
//	  0   S0 *  *
//	  0   0  S1 *
//	  0   0  0  Tall
type Decomposition struct {
	Wide   Block   // under-determined: the inessential columns and their rows
	Square []Block // each has a perfect matching, and cannot be split further
	Tall   Block   // over-determined: the inessential rows and their columns
}

// Decompose is [Matching.DecomposeContext] for a caller that will not cancel it.
func (m *Matching) Decompose() (*Decomposition, error) {
	return m.DecomposeContext(context.Background())
}

// DecomposeContext returns the Dulmage-Mendelsohn decomposition of a bipartite
// graph. It takes close to linear time, and fails with [ErrOddCycle].
func (m *Matching) DecomposeContext(ctx context.Context) (*Decomposition, error) {
	p, err := m.Permutation(ctx)
	if err != nil {
		return nil, err
	}
	d := new(Decomposition)
	d.Square, err = memory.Grow(d.Square, p.Blocks())
	if err != nil {
		return nil, memory.For(err, "the decomposition")
	}
	for k := range p.Blocks() {
		switch b := p.Block(k); {
		case len(b.Rows) < len(b.Cols):
			d.Wide = b
		case len(b.Rows) > len(b.Cols):
			d.Tall = b
		default:
			d.Square = append(d.Square, b)
		}
	}
	return d, nil
}
