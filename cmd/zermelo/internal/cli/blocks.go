package cli

import (
	"context"
	"io"
	"slices"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/matching"
)

// decompose works out what is asked of a bipartite graph, or of a matrix, before anything is written.
func (r *graphRun) decompose(ctx context.Context) (err error) {
	if r.blocks || r.permutationFile != "" {
		r.permutation, err = r.last.Matching().Permutation(ctx)
	}
	if err == nil && r.coverFile != "" {
		r.cover, err = r.last.Cover(ctx)
	}
	if err != nil || r.last.Reading != graphfile.AsGraph {
		return err
	}
	entries, err := r.last.Matrix()
	if entries == nil {
		return err
	}
	m, err := matching.Maximum(ctx, entries)
	if err == nil {
		r.rank = new(int64(m.Size()))
	}
	return err
}

func (r *graphRun) writeCover(w io.Writer) error {
	return render.CSV(w, "vertex", slices.All(r.cover), func(out []byte, _, v int) []byte { return render.AppendCell(out, r.last.Name(v)) })
}

// The words list the blocks if they are no more than this.
const blocksShown = 20

// tellBlocks reports the Dulmage-Mendelsohn decomposition: its sizes, and then its blocks in triangular order.
func (a *app) tellBlocks(g render.Graph, p *matching.Permutation) error {
	emptyRows, emptyCols := g.Omitted()
	summary, sizes := answer.BlockSummary{}, geography.Sizes{}
	for b := range render.Blocks(p, emptyRows, emptyCols) {
		switch {
		case b.Size[0] < b.Size[1]:
			summary.Wide = b.Size
		case b.Size[0] > b.Size[1]:
			summary.Tall = b.Size
		default:
			sizes[b.Size[0]]++
		}
	}
	square := answer.NewSizes(sizes)
	summary.Count, summary.Sizes = square.Count, square.Sizes
	a.out.Add(summary)
	if !a.out.JSON && p.Blocks() > blocksShown {
		a.out.Say("--json names the rows and columns of each block, and --permutation FILE gives their order.")
		return nil
	}
	// Any name may be in the largest block, as a string and again in the JSON.
	const nameBytes = 100
	if a.out.JSON {
		if err := memory.Reserve(nameBytes * float64(g.Solution.Order())); err != nil {
			return memory.For(err, "the list of blocks")
		}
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
	a.out.Say("The blocks, in order:")
	return answer.List(&a.out, "blocks", func(yield func(answer.Block, error) bool) {
		for b := range render.Blocks(p, emptyRows, emptyCols) {
			if !yield(answer.NewBlock(b.Size, names(b.Rows, func(row int) int { return row }), names(b.Cols, g.Graph.Column)), nil) {
				return
			}
		}
	})
}
