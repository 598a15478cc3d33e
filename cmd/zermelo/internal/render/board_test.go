package render

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/testkit"
)

func drawn(t *testing.T, b *board.Board, g board.Geometry) *bytes.Buffer {
	var picture bytes.Buffer
	testkit.Must(0, Board{Rows: b.Rows(), Cols: b.Cols(), Lattice: g.Lattice, Solution: testkit.Must(geography.SolveBoard(t.Context(), b, g))}.PNG(&picture))
	return &picture
}

func isSame(a, b *board.Board) bool {
	same := a.Rows() == b.Rows() && a.Cols() == b.Cols()
	for v := range a.Order() {
		same = same && a.IsHole(v) == b.IsHole(v)
	}
	return same
}

func TestAPictureOfRegionsReadsBack(t *testing.T) {
	for _, side := range []int{40, 150} {
		for _, g := range []board.Geometry{{}, {Lattice: board.Triangular}} {
			b := testkit.Must(board.Dilute(side, side, 0.45, 0.45, 1))
			solved := Board{Rows: side, Cols: side, Lattice: g.Lattice, Solution: testkit.Must(geography.SolveBoard(t.Context(), b, g))}
			var picture bytes.Buffer
			testkit.Must(0, testkit.Must(solved.ByRegion(t.Context())).PNG(&picture))
			if bytes.Equal(picture.Bytes(), drawn(t, b, g).Bytes()) || !isSame(testkit.Must(board.Read(&picture, board.ReadOptions{})), b) {
				t.Errorf("side %d, %v: the labels, or another board", side, g)
			}
		}
	}
}

func TestAPictureReadsBackAtEverySize(t *testing.T) {
	sides := []int{1, 2, 7, 12, 13, 50, 88, 89, 100, 101, 266, 267, 400, 401, 800, 801}
	if testing.Short() {
		sides = []int{7, 101}
	}
	for i, side := range sides {
		for j, rate := range []float64{0, 0.3, 1} {
			b := testkit.Must(board.Dilute(min(side, 5+j), side, rate, rate, 1))
			// Knights and kings draw their matchings across other squares.
			for _, g := range []board.Geometry{{}, {Lattice: board.Knight, Wrap: i%2 == 0}, {Lattice: board.King}} {
				if got, err := board.Read(drawn(t, b, g), board.ReadOptions{}); err != nil || !isSame(got, b) {
					t.Errorf("%d x %d at rate %v, %v: error %v, or another board", b.Rows(), side, rate, g, err)
				}
			}
		}
	}
}

// An editor keeps the pixels and drops the rest.
func TestAPictureWithoutItsSizeIsNotMisread(t *testing.T) {
	edited := func(b *board.Board) (*board.Board, error) {
		var saved bytes.Buffer
		testkit.Must(0, png.Encode(&saved, testkit.Must(png.Decode(drawn(t, b, board.Geometry{})))))
		return board.Read(&saved, board.ReadOptions{})
	}
	for _, side := range []int{7, 12, 24, 30, 64, 100, 150, 200, 800} {
		for _, rate := range []float64{0, 0.3} {
			if rate == 0 && side > drawnSide {
				continue // a picture of one colour
			}
			b := testkit.Must(board.Dilute(6, side, rate, rate, 1))
			if got, err := edited(b); err != nil || !isSame(got, b) {
				t.Errorf("6 x %d at rate %v: error %v, or another board", side, rate, err)
			}
		}
	}
	// These 8 x 800 pixels are all B but for a corner, and could be twice as many squares each way.
	b := testkit.Must(board.New(2, 200))
	testkit.Must(0, b.SetHole(0, true))
	testkit.Must(0, b.SetHole(1, true))
	if _, err := edited(b); err == nil || !strings.Contains(err.Error(), "draw it again") {
		t.Errorf("2 x 200: error %v", err)
	}
}

func TestAWrappedStepLeavesByTheEdge(t *testing.T) {
	for _, c := range []struct {
		lattice              board.Lattice
		rows, cols, from, to int
		want                 [2]int
	}{
		{board.Square, 3, 3, 0, 2, [2]int{0, -1}},
		{board.Square, 3, 3, 7, 1, [2]int{1, 0}},
		{board.Square, 2, 2, 1, 0, [2]int{0, -1}},
		{board.Triangular, 3, 3, 8, 0, [2]int{1, 1}},
		{board.Honeycomb, 2, 4, 1, 5, [2]int{-1, 0}},
		{board.Knight, 9, 9, 0, 16, [2]int{1, -2}},
		{board.Knight, 9, 9, 0, 11, [2]int{1, 2}},
	} {
		if down, right := (Board{Rows: c.rows, Cols: c.cols, Lattice: c.lattice}).Between(c.from, c.to); [2]int{down, right} != c.want {
			t.Errorf("%+v: %d down and %d to the right", c, down, right)
		}
	}
}
