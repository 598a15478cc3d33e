package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

// readPiles reads a file of one position or, with each, of a position on each line. counts is
// "yes" or "no" if the user has said whether it has counts, as a contest's input does.
func (a *app) readPiles(ctx context.Context, name string, each bool, counts string) (positions [][]int64, err error) {
	file, err := a.open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.typed {
		a.remark("Type the piles, and Ctrl-D to end.")
	}
	columns := a.columns
	if each && columns == "" {
		columns = "all"
	}
	rows, notes, err := intset.ReadRows(file, columns)
	if err != nil {
		return nil, inFile(name, err)
	}
	c := countedPosition(rows)
	if each {
		c = countedPositions(rows)
	}
	switch {
	case each && a.columns == "" && seemNumbered(rows):
		return nil, inFile(name, errors.New("its first column may number the rows; remove it, or add --columns all if it holds piles"))
	case counts == "yes" && c.positions == nil:
		return nil, inFile(name, fmt.Errorf("line %d does not count what follows it", rows[0].Line))
	case counts == "" && c.positions != nil && !c.isSure:
		return nil, inFile(name, text.Ambiguous("counts", "yes", "no", "the %d on line %d may be a pile, or count what follows", rows[0].Numbers[0], rows[0].Line))
	case counts == "no" || c.positions == nil:
		c = counted{positions: numbersOf(rows)}
		if !each {
			c.positions = [][]int64{slices.Concat(c.positions...)}
		}
	}
	for _, line := range c.countLines {
		notes.Skip(line, "count")
	}
	a.note(name, notes)
	if slices.ContainsFunc(c.positions, func(piles []int64) bool { return len(piles) > pile.MaxPiles }) {
		return nil, inFile(name, fmt.Errorf("a position has at most %d piles", pile.MaxPiles))
	}
	return c.positions, nil
}

// seemNumbered reports whether some rows under a header start 0, 1, 2 or 1, 2, 3, and go on so.
func seemNumbered(rows []intset.Row) bool {
	const leastRows = 3
	first := rows[0].Numbers[0]
	for i, row := range rows {
		if isLone(row) || row.Numbers[0] != first+int64(i) {
			return false
		}
	}
	return len(rows) >= leastRows && first <= 1 && rows[0].Line > 1
}

// counted is a reading of a file as one with counts. Its positions are nil if that does not fit.
type counted struct {
	positions  [][]int64
	countLines []int
	isSure     bool // the lines would be an odd way to lay piles out
}

func numbersOf(rows []intset.Row) (all [][]int64) {
	for _, row := range rows {
		all = append(all, row.Numbers)
	}
	return all
}

func isLone(row intset.Row) bool { return len(row.Numbers) == 1 }

func isSeveral(piles []int64) bool { return len(piles) > 1 }

// countedPosition reads "N", perhaps with more numbers on its line, and then N piles.
func countedPosition(rows []intset.Row) (c counted) {
	rest := numbersOf(rows[1:])
	piles := slices.Concat(rest...)
	if len(piles) == 0 || rows[0].Numbers[0] != int64(len(piles)) {
		return c
	}
	return counted{[][]int64{piles}, []int{rows[0].Line}, isLone(rows[0]) && slices.ContainsFunc(rest, isSeveral)}
}

// countedPositions allows for a count of the positions, a count of each one's piles, or both.
func countedPositions(rows []intset.Row) counted {
	first, rest := rows[0], rows[1:]
	plain := counted{positions: numbersOf(rest), isSure: !slices.ContainsFunc(rest, isLone)}
	for _, c := range []counted{countsAbove(rest), countsBefore(rest), plain} {
		if isLone(first) && len(rest) > 0 && first.Numbers[0] == int64(len(c.positions)) && c.positions != nil {
			c.countLines = append([]int{first.Line}, c.countLines...)
			return c
		}
	}
	if c := countsAbove(rows); c.positions != nil {
		return c
	}
	return countsBefore(rows)
}

// countsAbove reads pairs of lines: N, and N piles.
func countsAbove(rows []intset.Row) (c counted) {
	for pair := range slices.Chunk(rows, 2) {
		if len(pair) < 2 || !isLone(pair[0]) || pair[0].Numbers[0] != int64(len(pair[1].Numbers)) {
			return counted{}
		}
		c.positions, c.countLines = append(c.positions, pair[1].Numbers), append(c.countLines, pair[0].Line)
	}
	c.isSure = len(c.positions) > 1 && slices.ContainsFunc(c.positions, isSeveral)
	return c
}

// countsBefore reads lines of N and N piles.
func countsBefore(rows []intset.Row) (c counted) {
	for _, row := range rows {
		if isLone(row) || row.Numbers[0] != int64(len(row.Numbers)-1) {
			return counted{}
		}
		c.positions = append(c.positions, row.Numbers[1:])
	}
	return c
}
