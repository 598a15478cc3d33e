package btf

import (
	"cmp"
	"slices"

	"github.com/zermelo/zermelo/internal/memory"
)

// A Form is what matching.Permutation is made of.
type Form struct {
	Rows, Cols           []int
	RowBounds, ColBounds []int
	Rank                 int
}

// A layout gives each block its place as it is found: from the last row and column
// backwards or, for the transpose, from the first.
type layout struct {
	turned     bool
	rows, cols []int
	filled     size
	runs       []run

	// Blocks of one are many, and are placed in batches.
	singles [256]pair
	waiting int
}

type pair struct{ row, col int32 }

type size struct{ rows, cols int32 }

// A run is some blocks of one size, one after another.
type run struct {
	size
	count int32
}

func (l *layout) prepare(rows, cols, mostSquare int, turned bool) error {
	const outerBlocks = 2
	var errs [3]error
	l.rows, errs[0] = memory.Make[int](rows)
	l.cols, errs[1] = memory.Make[int](cols)
	l.runs, errs[2] = memory.Sparse[run](mostSquare + outerBlocks + 1)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	l.turned = turned
	l.runs = l.runs[:1] // an empty run, so that there is always a last one
	return nil
}

// addBlock returns the places for the rows and the columns of the next block.
func (l *layout) addBlock(rowCount, colCount int) (rows, cols []int) {
	l.flush()
	return l.addRun(1, rowCount, colCount)
}

func (l *layout) addSingle(row, col int32) {
	if l.waiting == len(l.singles) {
		l.flush()
	}
	l.singles[l.waiting] = pair{row, col}
	l.waiting++
}

func (l *layout) flush() {
	singles := l.singles[:l.waiting]
	if len(singles) == 0 {
		return
	}
	if !l.turned {
		slices.Reverse(singles)
	}
	rows, cols := l.addRun(len(singles), 1, 1)
	for i, single := range singles {
		rows[i], cols[i] = int(single.row), int(single.col)
	}
	l.waiting = 0
}

func (l *layout) addRun(count, rowsEach, colsEach int) (rows, cols []int) {
	each := size{int32(rowsEach), int32(colsEach)}
	if last := &l.runs[len(l.runs)-1]; last.size == each {
		last.count += int32(count)
	} else {
		l.runs = append(l.runs, run{each, int32(count)})
	}
	row, col := int(l.filled.rows), int(l.filled.cols)
	rowCount, colCount := count*rowsEach, count*colsEach
	l.filled = size{int32(row + rowCount), int32(col + colCount)}
	if !l.turned {
		row, col = len(l.rows)-row-rowCount, len(l.cols)-col-colCount
	}
	return l.rows[row : row+rowCount], l.cols[col : col+colCount]
}

func (l *layout) form(rank int) (*Form, error) {
	l.flush()
	blocks := 0
	for _, r := range l.runs {
		blocks += int(r.count)
	}
	rowBounds, rowErr := memory.Make[int](blocks + 1)
	colBounds, colErr := memory.Make[int](blocks + 1)
	if err := cmp.Or(rowErr, colErr); err != nil {
		return nil, err
	}
	if !l.turned {
		slices.Reverse(l.runs)
	}
	k, row, col := 0, 0, 0
	for _, r := range l.runs {
		for range r.count {
			k, row, col = k+1, row+int(r.rows), col+int(r.cols)
			rowBounds[k], colBounds[k] = row, col
		}
	}
	if l.turned {
		return &Form{l.cols, l.rows, colBounds, rowBounds, rank}, nil
	}
	return &Form{l.rows, l.cols, rowBounds, colBounds, rank}, nil
}
