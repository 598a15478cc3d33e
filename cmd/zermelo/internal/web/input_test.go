package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/testkit"
)

// The page by touch and by keyboard.

func TestOnAPhone(t *testing.T) {
	b := openTab(t)
	b.asPhone()
	b.open("/#game=board&size=3")
	x, y := b.at("#squares", 0.3, 0.7)
	before := b.value("scrollY")
	b.swipe(x, y, 10, -150)
	b.await("scrollY > "+before, "true")
	b.awaitCounts("5 4 0")
	b.is(`location.hash.includes("dug")`, "false")

	b.open("/#game=board&size=3")
	x, y = b.at("#squares", 0.2, 0.5)
	b.swipe(x, y, 200, 0)
	b.await(textOf("#board-command"), "... '###' ... |")

	b.open("/#game=board&size=3&mode=play&path=0")
	b.await(textOf("#dock-status"), "Your move, from 1,1")
	b.is(isInView("#dock-status"), "true")

	b.open("/#game=pile&piles=3&to=9&rules=impartial&take=1..3&leave=")
	b.do(chromedp.TapXY(b.at("#chart", 0.98, 0.5)))
	b.await(textOf("#chart-note"), "Pile 9: first wins; turns: 5")
	b.is(textOf("#piles-now"), "3")
	b.is(isInView("#dock-status"), "true")
	b.click("#chart-play")
	b.await(textOf("#piles-now"), "9")
}

func TestByKeyboard(t *testing.T) {
	b := openTab(t)
	b.open("/#game=pile&piles=21&rules=impartial&take=1..3&leave=")
	b.do(chromedp.Focus(chromedp.CSS("#ratings")), chromedp.KeyEvent(kb.ArrowRight+kb.Enter))
	b.await(textOf("#piles-now"), "16")
	b.is("document.activeElement.id", "ratings")
	b.do(chromedp.KeyEvent(kb.Tab))
	b.is("document.activeElement.id", "own-pile")

	b.do(chromedp.KeyEvent(kb.Tab + "7" + kb.Enter))
	b.await(textOf("#pile [data-error=move]"), "do not allow")
	b.is(textOf("#piles-now"), "16")
	b.do(chromedp.KeyEvent(kb.Backspace + "3" + kb.Enter))
	b.await(textOf("#piles-now"), "12")
	b.is("document.activeElement.id + "+textOf("#pile [data-error=move]"), "own-take")

	b.do(chromedp.Focus(chromedp.CSS("#chart")), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight))
	b.await(textOf("#chart-note"), "Pile 13: first wins; turns: 7")
}

// TestEachCellLiesByItsNeighbours walks from each cell's centre across each of its sides.
func TestEachCellLiesByItsNeighbours(t *testing.T) {
	const rows, cols = 4, 6
	b := openTab(t)
	b.open("/")
	b.value(`void import("./tiling.js").then((module) => { window.Tiling = module.Tiling })`)
	b.await("typeof Tiling", "function")
	for _, lattice := range []board.Lattice{board.Square, board.Triangular, board.Honeycomb} {
		graph := testkit.Must(testkit.Must(board.New(rows, cols)).Graph(board.Geometry{Lattice: lattice}))
		for v := range rows * cols {
			want := slices.Sorted(slices.Values(graph.AppendNeighbors(nil, v)))
			b.is(fmt.Sprintf(`(t => t.corners(%[4]d).map(([x, y], i, all) => {
				const [toX, toY] = all[(i + 1) %% all.length], [fromX, fromY] = t.centre(%[5]d, %[6]d);
				return t.squareAt(fromX + 0.51 * (x + toX), fromY + 0.51 * (y + toY));
			}).filter((v) => v >= 0).sort((a, b) => a - b).join(" "))(new Tiling("%[1]v", %[2]d, %[3]d))`, lattice, rows, cols, v, v/cols, v%cols), strings.Trim(fmt.Sprint(want), "[]"))
		}
	}
}
