package cli

import (
	"context"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// tellBlocks reports the Dulmage-Mendelsohn decomposition, in triangular order.
func (a *app) tellBlocks(ctx context.Context, g render.Graph) error {
	d, err := g.Matching().DecomposeContext(ctx)
	if err != nil {
		return err
	}
	// Any name may be in the largest block, as a string and again in the JSON.
	const nameBytes = 100
	if a.out.JSON {
		err = memory.For(memory.Reserve(nameBytes*float64(g.Solution.Order())), "the list of blocks")
	}
	if err != nil {
		return err
	}
	names := func(indices []int, vertex func(int) int) []string {
		if !a.out.JSON {
			indices = indices[:min(len(indices), answer.NamesShown+1)]
		}
		list := make([]string, len(indices))
		for i, index := range indices {
			list[i] = g.Name(vertex(index))
		}
		return list
	}
	a.out.Add(answer.SquareBlocks{Count: len(d.Square)})
	emptyRows, emptyCols := g.Omitted()
	return answer.List(&a.out, "blocks", func(yield func(answer.Block, error) bool) {
		tell := func(part string, b matching.Block, moreRows, moreCols int64) bool {
			size := [2]int64{int64(len(b.Rows)) + moreRows, int64(len(b.Cols)) + moreCols}
			rows, cols := names(b.Rows, func(row int) int { return row }), names(b.Cols, g.Graph.Column)
			return size == [2]int64{} || yield(answer.Block{Part: part, Size: size, Rows: rows, Columns: cols}, nil)
		}
		goesOn := tell("under-determined", d.Wide, 0, emptyCols)
		for i := 0; i < len(d.Square) && goesOn; i++ {
			goesOn = tell("square", d.Square[i], 0, 0)
		}
		if goesOn {
			tell("over-determined", d.Tall, emptyRows, 0)
		}
	})
}
