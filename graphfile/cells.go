package graphfile

import (
	"bytes"
	"slices"

	"github.com/zermelo/zermelo/internal/text"
)

// isWeight reports whether a cell may follow two vertices without a header: a
// number, none, or the attributes that NetworkX writes.
func isWeight(cell []byte) bool {
	if len(cell) == 0 || text.IsNumber(cell) || text.IsMissing(cell) || cell[0] == '{' && cell[len(cell)-1] == '}' {
		return true
	}
	return text.IsInfinity(bytes.TrimLeft(cell, "+-")) ||
		bytes.IndexByte(cell, ',') > 0 && text.IsNumber(bytes.Replace(cell, []byte(","), []byte("."), 1))
}

// An arrow may stand between two vertices.
type arrow int

const (
	noArrow arrow = iota
	bothWays
	rightArrow
	leftArrow
)

func arrowOf(cell []byte) arrow {
	switch string(cell) {
	case "-", "--", "<->":
		return bothWays
	case "->", "-->", "=>", "→":
		return rightArrow
	case "<-", "<--", "←":
		return leftArrow
	}
	return noArrow
}

// cutArrow returns a row's cells without the arrow after the first, if it has one.
func cutArrow(cells [][]byte) ([][]byte, arrow) {
	if len(cells) < 3 || arrowOf(cells[1]) == noArrow {
		return cells, noArrow
	}
	return slices.Concat(cells[:1], cells[2:]), arrowOf(cells[1])
}

// readWholeNumbers returns the cells as numbers, or nil if one is not a plain one.
func readWholeNumbers(cells [][]byte) (numbers []uint64) {
	for _, cell := range cells {
		n, ok := plainNumber(cell)
		if !ok {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
