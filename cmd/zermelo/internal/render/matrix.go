package render

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/matching"
)

// Permutation writes the orders of the rows and the columns, and the bounds of the blocks, as
// JSON. Those that the graph omits have no entry, and join the outer blocks.
func (g Graph) Permutation(w io.Writer, p *matching.Permutation) error {
	emptyRows, emptyCols := g.Omitted()
	out := bufio.NewWriter(w)
	list := func(key string, items func(add func(item []byte) bool)) {
		out.WriteString(key + "[")
		comma := ""
		items(func(item []byte) bool {
			out.WriteString(comma)
			comma = ","
			_, err := out.Write(item)
			return err == nil
		})
		out.WriteString("]")
	}
	var item []byte
	named := func(v int, add func([]byte) bool) bool {
		item = appendJSONName(item[:0], g.OwnName(v))
		return add(item)
	}
	wide := wideCount(p)
	list(`{"rows":`, func(add func([]byte) bool) {
		for _, row := range p.Rows {
			named(row, add)
		}
		g.eachOmitted(0, func(v int) bool { return named(v, add) })
	})
	list(",\n"+`"columns":`, func(add func([]byte) bool) {
		for _, col := range p.Cols[:wide] {
			named(g.Graph.Column(col), add)
		}
		g.eachOmitted(1, func(v int) bool { return named(v, add) })
		for _, col := range p.Cols[wide:] {
			named(g.Graph.Column(col), add)
		}
	})
	for side, key := range []string{"row_bounds", "column_bounds"} {
		list(",\n\""+key+`":`, func(add func([]byte) bool) {
			var bound int64
			add([]byte("0"))
			for b := range Blocks(p, emptyRows, emptyCols) {
				bound += b.Size[side]
				add(strconv.AppendInt(item[:0], bound, 10))
			}
		})
	}
	out.WriteString("}\n")
	return out.Flush()
}

// wideCount returns the columns of the under-determined block.
func wideCount(p *matching.Permutation) int {
	if p.Blocks() > 0 && p.RowBounds[1] < p.ColBounds[1] {
		return p.ColBounds[1]
	}
	return 0
}

// eachOmitted yields the rows, for side 0, or the columns that the graph omits.
func (g Graph) eachOmitted(side int, yield func(v int) bool) {
	rows, cols := g.Omitted()
	if rows+cols == 0 {
		return
	}
	index := int64(0)
	for _, v := range g.Vertices() {
		isRow := index < rows+int64(g.Rows())
		index++
		if side == 0 && !isRow || v >= g.File.Order() && isRow == (side == 0) && !yield(v) {
			return
		}
	}
}

// appendJSONName appends a number as one, and any other name as a string.
func appendJSONName(out []byte, name string) []byte {
	if isPlainNumber(name) {
		return append(out, name...)
	}
	quoted, _ := json.Marshal(name) // a string cannot fail
	return append(out, quoted...)
}

func isPlainNumber(name string) bool {
	isOther := func(r rune) bool { return r < '0' || r > '9' }
	return !strings.ContainsFunc(name, isOther) && (len(name) == 1 || name != "" && name[0] != '0')
}

// A Block is one of a decomposition. Its size counts the rows and columns that the graph omits.
type Block struct {
	matching.Block
	Size [2]int64
}

// Blocks yields them in order, with some empty rows and columns added to the outer ones.
func Blocks(p *matching.Permutation, emptyRows, emptyCols int64) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		emptyRows := emptyRows
		if emptyCols > 0 && wideCount(p) == 0 && !yield(Block{Size: [2]int64{0, emptyCols}}) {
			return
		}
		for k := range p.Blocks() {
			b := Block{Block: p.Block(k)}
			b.Size = [2]int64{int64(len(b.Rows)), int64(len(b.Cols))}
			if b.Size[0] < b.Size[1] {
				b.Size[1] += emptyCols
			} else if b.Size[0] > b.Size[1] {
				b.Size[0], emptyRows = b.Size[0]+emptyRows, 0
			}
			if !yield(b) {
				return
			}
		}
		if emptyRows > 0 {
			yield(Block{Size: [2]int64{emptyRows, 0}})
		}
	}
}

// Cover returns the vertices of a minimum vertex cover.
func (g Graph) Cover(ctx context.Context) ([]int, error) {
	rows, cols, err := g.Matching().Cover(ctx)
	if errors.Is(err, matching.ErrOddCycle) {
		return nil, errors.New("--cover: the graph has an odd cycle, and a matching gives a minimum cover only of a bipartite one")
	}
	for i, col := range cols {
		cols[i] = g.Graph.Column(col)
	}
	return append(rows, cols...), err
}

// Pairs writes each edge of the matching on a line, as the file names its ends.
func (g Graph) Pairs(w io.Writer) error {
	out := bufio.NewWriter(w)
	for v, mate := range g.Solution.Pairs() {
		line := appendWord(out.AvailableBuffer(), g.OwnName(v))
		line = appendWord(append(line, ' '), g.OwnName(mate))
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// appendWord quotes a name that has a space.
func appendWord(out []byte, name string) []byte {
	cell := AppendCell(out, name)
	if word := string(cell[len(out):]); strings.Contains(word, " ") && word[0] != '"' {
		return append(out, `"`+word+`"`...)
	}
	return cell
}
