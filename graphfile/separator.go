package graphfile

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// A table's separator is the one that parts its rows evenly. Lists of successors
// are uneven, so a directed graph's first rows get a second look.

const punctuation = ",;|"

// listSeparator returns what parts the cells of the first rows, if they may be such lists.
func (t *tableInput) listSeparator() byte {
	sniffed := t.rows.Separator
	if t.As != AsDirected || t.Separator != 0 || t.rows.ListStart > 0 || t.rows.Keyed {
		return sniffed
	}
	if sniffed == ',' && arePoints(t.head) {
		return table.Blanks
	}
	for _, sep := range []byte(punctuation) {
		if sniffed == table.Blanks && partsCells(t.head, sep) {
			return sep
		}
	}
	return sniffed
}

// arePoints reports whether blanks part names such as 0,1 in some row, and no row has others.
func arePoints(rows []table.Row) (parted bool) {
	isPoint := func(field []byte) bool {
		parts := bytes.Split(field, []byte(","))
		return len(parts) > 1 && allNumbers(parts)
	}
	for _, row := range rows {
		fields := bytes.Fields(row.Text)
		if !allCells(fields, isPoint) {
			return false
		}
		parted = parted || len(fields) > 1
	}
	return parted
}

// partsCells reports whether a separator parts some row, and is beside every blank from there on.
func partsCells(rows []table.Row, sep byte) (found bool) {
	for _, row := range rows {
		found = found || hasOutside(trimList(row.Text), sep)
		for j := 1; j < len(row.Cells) && found; j++ {
			if !bytes.HasSuffix(row.Cells[j-1], []byte{sep}) && !bytes.HasPrefix(row.Cells[j], []byte{sep}) {
				return false
			}
		}
	}
	return found
}

// checkSeparator returns an error if blanks were taken to part the cells, and
// something else is in some of them and not in others.
func (t *tableInput) checkSeparator() error {
	if t.Separator != 0 || t.rows.Separator != table.Blanks || t.rows.ListStart > 0 {
		return nil
	}
	for _, sep := range []byte(punctuation + "\t") {
		has := func(cell []byte) bool { return hasOutside(cell, sep) }
		for _, row := range t.head {
			mixed := slices.ContainsFunc(row.Cells, has) && !allCells(row.Cells, has)
			if sep == '\t' {
				first, _, found := cutOutside(bytes.TrimSpace(row.Text), sep)
				mixed = found && hasOutside(bytes.TrimSpace(first), ' ')
			}
			if mixed && !bytes.Contains(row.Text, []byte(`"`)) {
				return fmt.Errorf("the cells of %s may be parted by blanks or by %q; name the separator", text.Quote(row.Text), sep)
			}
		}
	}
	return nil
}
