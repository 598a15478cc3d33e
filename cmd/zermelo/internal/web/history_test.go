package web

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The page keeps the user's work.

func TestABoardOutlastsItsFields(t *testing.T) {
	b := openTab(t)
	b.open("/")
	b.upload("board.txt", "#..\n...\n...\n")
	b.awaitCounts("0 8 1")
	b.clickSquare(3, 3)
	b.await(textOf("#board-command"), `'#..' ... '..#' |`)

	b.fill("size", "1")
	b.do(chromedp.KeyEvent("x4" + kb.Home + kb.Delete + "3"))
	b.await(textOf("#board-command"), `'#...' .... '..#.' |`)
	b.click("#undo")
	b.await(textOf("#board-command"), `'#..' ... '..#' |`)
	b.pick("[name=kind]", "random")
	b.pick("[name=kind]", "drawn")
	b.await(textOf("#board-command"), `'#..' ... '..#' |`)

	b.click("#clear")
	b.await(textOf("#board-command"), `'#..' ... ... |`)
	b.click("#close")
	b.awaitCounts("5 4 0")
	b.value("history.go(-2)")
	b.await(textOf("#board-command"), `'#..' ... '..#' |`)
	b.click("#redo")
	b.await(textOf("#board-command"), `'#..' ... ... |`)

	// What was undone does not come back with the next stroke, and a square that is painted back is no painting.
	b.clickSquare(2, 2)
	b.await(textOf("#board-command"), `'#..' '.#.' ... |`)
	b.is(`document.getElementById("redo").ariaDisabled`, "true")
	b.clickSquare(2, 2)
	b.is(`location.hash.includes("dug") || location.hash.includes("filled")`, "false")
}

func TestPaintingOutlastsQuickSteps(t *testing.T) {
	b := openTab(t)
	b.open("/#game=board&kind=power&size=3&p=19&q=2&s=5")
	b.clickSquare(1, 1)
	painted := b.value(textOf("#board-command"))
	b.slow.Store(true)
	next := chromedp.Click(chromedp.CSS("#s-next"))
	b.do(next, next, next)
	b.await(`document.querySelector("[name=s]").value`, "13")
	back := chromedp.Click(chromedp.CSS("#s-previous"))
	b.do(back, back, back)
	b.await(textOf("#board-command"), painted)
	b.is(`document.querySelector("[name=s]").value`, "5")
}

func TestAnOldPaintingKeepsItsPlace(t *testing.T) {
	b := openTab(t)
	b.open("/#game=board&size=3&flips=E2AAAA")
	b.await(textOf("#board-command"), `... '.#.' ... |`)
	b.fill("size", "2x4")
	b.await(textOf("#board-command"), `.... '.#..' |`)
}

func TestEveryTabOutlastsAReload(t *testing.T) {
	b := openTab(t)
	b.open("/#game=board&size=3")
	b.clickSquare(2, 2)
	b.click("#tab-pile")
	b.click("#pile-best")
	b.click("#tab-game")
	b.click("#game-best")
	b.open("/" + b.value("location.hash"))
	b.await(textOf("#game-status"), "you win in 15 turns")
	b.click("#tab-pile")
	b.await(textOf("#pile-status"), "you win in 17 turns")
	b.do(chromedp.Reload())
	b.click("#tab-board")
	b.awaitCounts("0 8 1")
}

func TestSwitchingSidesKeepsTheGame(t *testing.T) {
	b := openTab(t)
	b.open("/#game=pile")
	b.click("#pile-best")
	b.choose("you", "second")
	b.await(textOf("#pile-status"), "the solver wins in 16 turns")
	b.await(textOf("#pile-command"), "--first-leave prime --second-take 1..58 --second-leave composite --to-move second")
	b.click("#undo")
	b.await(textOf("#pile-status"), "you win in 17 turns")

	b.open("/#game=board&size=1x7&mode=play&path=0.1")
	b.await(textOf("#play-status"), "from 1,3")
	b.choose("you", "alice")
	b.await(textOf("#play-status"), "from 1,4")
}

func TestAFailedRequestCanBeTriedAgain(t *testing.T) {
	b := openTab(t)
	b.open("/#game=pile")
	b.down.Store(true)
	b.click("#pile-best")
	b.await(textOf("#failure"), "does not answer")
	b.is(textOf("#pile-position[data-stale]"), "526")
	b.is(textOf("#ratings"), "")
	b.down.Store(false)
	b.click("#retry")
	b.await(textOf("#pile-status"), "you win in 17 turns")
	b.is(`document.getElementById("notice").hidden`, "true")
}
