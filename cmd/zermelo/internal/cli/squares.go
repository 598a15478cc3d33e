package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/intset"
)

// squareNames calls a square by its row and column, both from 1.
type squareNames struct{ *board.Board }

var errNotSquare = errors.New("a square is written ROW,COL, such as 2,3")

func splitSquares(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n,;()[]\"", r) })
}

func (s squareNames) find(line string) (squares []int, err error) {
	for pair := range slices.Chunk(splitSquares(line), 2) {
		row, rowErr := intset.ParseNumber(text.TrimZeroFraction(pair[0]))
		col, colErr := intset.ParseNumber(text.TrimZeroFraction(pair[len(pair)-1]))
		if len(pair) < 2 || rowErr != nil || colErr != nil {
			return nil, fmt.Errorf("%w, not %s", errNotSquare, text.Quote(strings.Join(pair, ",")))
		}
		if min(row, col) < 1 || row > int64(s.Rows()) || col > int64(s.Cols()) {
			return nil, fmt.Errorf("%d,%d is off the board, whose squares run from 1,1 to %d,%d", row, col, s.Rows(), s.Cols())
		}
		squares = append(squares, int(row-1)*s.Cols()+int(col-1))
	}
	return squares, nil
}

func (squareNames) IsTitle(line string) bool { return text.IsTitle(splitSquares(line)) }

func (s squareNames) show(v int) answer.Move { return answer.SquareOf(v, s.Cols()) }

func (s squareNames) appendCells(out []byte, v int) []byte {
	return answer.SquareOf(v, s.Cols()).AppendCells(out)
}

func (squareNames) pairColumns() string { return "row1,column1,row2,column2" }
