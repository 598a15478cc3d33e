package web

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// The page never shows an old answer as the current one.

const slowPile = "/#game=pile&take=1..5000&take2=1..5000"

func TestSlowWorkGivesWayToAnotherTab(t *testing.T) {
	b := openTabWithin(t, time.Hour)
	b.open(slowPile)
	b.value(`document.querySelector("[name=piles]").select()`)
	b.begin(chromedp.SendKeys(chromedp.CSS("[name=piles]"), "10^18"))
	b.await(textOf("#waiting"), "Working")
	b.is(textOf("#pile-status")+"+"+textOf("#piles-now")+"+"+textOf("#ratings")+"+"+textOf("#pile-command"), "Working…")
	b.is(`document.getElementById("pile-best").ariaDisabled`, "true")
	b.click("#tab-board")
	b.await(textOf("#board-command"), "--size 9x12")

	b.begin(chromedp.Click(chromedp.CSS("#tab-pile")))
	b.await(textOf("#waiting"), "Working")
	b.click("#stop")
	b.await(textOf("#failure"), "Stopped")
}

func TestATimeLimitGivesTheCommand(t *testing.T) {
	b := openTabWithin(t, time.Second)
	b.asPhone()
	b.open(slowPile + "&piles=1e18")
	b.await(textOf("#failure"), "the page's limit")
	for _, box := range []string{"#notice-command", "#pile-command"} {
		b.await(textOf(box), "zermelo pile 1000000000000000000 --first-take 1..5000")
	}
	b.is(isInView("#notice"), "true")
}

func TestAnErrorHidesTheCounts(t *testing.T) {
	b := openTab(t)
	b.open("/#game=board&size=3")
	b.clickSquare(2, 2)
	b.await(textOf("#cursor"), "2,2: hole")
	b.clickSquare(2, 2)
	b.await(textOf("#cursor"), "2,2: A")

	b.fill("size", "x")
	b.awaitCounts("– – –")
	b.is(`document.getElementById("squares").hasAttribute("data-stale")`, "true")
	b.is(textOf("#board-command")+"+"+textOf("#cursor"), "")
	b.clickSquare(1, 1)
	b.is(`location.hash.includes("dug")`, "false")
	b.await(textOf("#failure"), "not a whole number")
	b.click("#mend")
	b.is("document.activeElement.name", "size")
}

func TestADoubleClickIsOneMove(t *testing.T) {
	b := openTab(t)
	for _, target := range []string{"#pile-best", "#ratings-0"} {
		b.open("/#game=pile")
		x, y := b.at(target, 0.5, 0.5)
		b.do(chromedp.MouseClickXY(x, y))
		b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
		b.is(`document.getElementById("pile-played").children.length`, "2")
	}
}

func TestTheWinningMoveIsListed(t *testing.T) {
	b := openTab(t)
	b.open("/#game=pile&rules=impartial&take=any&leave=&piles=1000+2000+3000")
	b.await(textOf("#ratings-0.best"), "Take 1,920 from pile 3, leave 1,080")
	b.open("/#game=game&name=wythoff&start=300+1000")
	b.await(textOf("#game-moves-0.best"), "wins")
	b.is(`document.getElementById("game-more").hidden`, "false")
}
