package cli

import (
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/matching"
)

// A block is a part of the decomposition, as it is reported. Rows and columns
// without entries are counted, but may not be named; see graphfile.File.
type block struct {
	Part    string   `json:"part"`
	Size    [2]int64 `json:"size"`
	Rows    []string `json:"rows"`
	Columns []string `json:"columns"`
}

// tellBlocks reports the Dulmage-Mendelsohn decomposition, in triangular order.
func (a *app) tellBlocks(g render.Graph) error {
	d, err := g.Matching().Decompose()
	if err != nil {
		return err
	}
	names := func(vertices []int32) []string {
		list := make([]string, len(vertices))
		for i, v := range vertices {
			list[i] = g.Name(int(v))
		}
		return list
	}
	tell := func(part string, b matching.Block, moreRows, moreCols int64) {
		out := block{part, [2]int64{int64(len(b.Rows)) + moreRows, int64(len(b.Cols)) + moreCols}, names(b.Rows), names(b.Cols)}
		if out.Size != [2]int64{} {
			a.add(out, "  %s, %d x %d: %s against %s", part, out.Size[0], out.Size[1], firstFew(out.Rows), firstFew(out.Columns))
		}
	}
	a.say("Blocks in the square part: %d", len(d.Square))
	a.set("square_blocks", len(d.Square))
	emptyRows, emptyCols := g.Omitted()
	return a.list("blocks", func() error {
		tell("under-determined", d.Wide, 0, emptyCols)
		for _, b := range d.Square {
			tell("square", b, 0, 0)
		}
		tell("over-determined", d.Tall, emptyRows, 0)
		return nil
	})
}

// firstFew lists some names, where JSON has them all.
func firstFew(names []string) string {
	const shown = 6
	if len(names) == 0 {
		return "nothing"
	} else if len(names) > shown {
		return printable(strings.Join(names[:shown], " ")) + " ..."
	}
	return printable(strings.Join(names, " "))
}
