package web

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/zermelo/zermelo/internal/testkit"
)

func TestPaintPlayAndReload(t *testing.T) {
	b := openTab(t)
	b.open("/")
	b.await(textOf("#board-command"), "zermelo board --size 9x12 --dilute")

	b.open("/#game=board&size=3")
	b.awaitCounts("5 4 0")
	b.clickSquare(2, 2)
	b.awaitCounts("0 8 1")
	b.do(chromedp.TapXY(b.square(2, 2)))
	b.awaitCounts("5 4 0")
	b.do(chromedp.Focus(chromedp.CSS("#squares")), chromedp.KeyEvent(kb.ArrowDown+kb.ArrowRight+" "))
	b.awaitCounts("5 3 1")
	b.await(textOf("#board-command"), `printf '%s\n' '.#.' ... ... | zermelo board -`)

	// From 2,1 Bob wins, whichever way he goes.
	b.choose("mode", "play")
	b.clickSquare(2, 1)
	b.click("[name=hints]")
	b.await(textOf("#play-status"), "You win with ★ 1,1 or 2,2 or 3,1")
	b.clickSquare(3, 1)
	b.await(textOf("#play-status"), "from 3,2")
	b.await("location.hash", "path=3.6.7")
	b.do(chromedp.Reload())
	b.awaitCounts("5 3 1")
	b.await(textOf("#play-status"), "from 3,2")
	b.click("#play-undo")
	b.await(textOf("#play-status"), "from 2,1")
	b.clickSquare(1, 1)
	b.await(textOf("#play-status"), "Alice cannot move. You win!")

	// In a row of four, Bob throws the game away by moving inwards.
	b.open("/#game=board&size=1x4&mode=play&path=1.2")
	b.await(textOf("#play-status"), "You cannot move. Alice wins.")
	b.await(textOf("#mistakes"), "Move 1: Bob threw the win away with 1,3. 1,1 wins.")
	b.open("/#game=board&size=1x3&mode=play&you=alice&path=1")
	b.await(textOf("#mistakes"), "The start: Alice threw the win away with 1,2, a B square. 1,3 wins.")
}

func TestBonusBoardsAndFiles(t *testing.T) {
	b := openTab(t)
	b.open("/")
	b.click("#bonus")
	b.awaitCounts("1,157,028 1,156,957 110,264")
	b.click("#s-next")
	b.awaitCounts("1,168,891 1,168,834 86,524")
	b.await(textOf("#totals-sum"), "Over 95 boards")
	b.await(textOf("#totals-command"), "zermelo board --size 1557x1557 -p 419 -q 211 -s 'prime and 0..499' --each")
	b.is(textOf("#totals-rows .current"), "291,168,8911,168,83486,524")
	b.click("#totals-rows-8")
	b.awaitCounts("1,157,028 1,156,957 110,264")

	b.upload("grid.csv", "My grid\r\n0,1,1\r\n0,0,0\r\n1,0,1\r\n")
	b.await(textOf("#hole-field"), "not obvious")
	b.fill("hole", "1")
	b.awaitCounts("2 3 4")
	b.await(textOf("#file-note"), "In grid.csv: skipped line 1 (title).")

	b.download("#save-text", "board.txt", "B##\nBBA\n#A#\n")
	picture := b.download("#save-png", "board.png", "IEND\xaeB`\x82")
	b.open("/")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{picture}))
	b.awaitCounts("2 3 4")
	b.await(textOf("#board-command"), `'.##' ... '#.#'`)
}

func TestPiles(t *testing.T) {
	b := openTab(t)
	b.open("/")
	b.click("#tab-pile")
	b.await(textOf("#pile-status"), "you win in 19 turns")
	b.await(textOf("#chart-note"), "turns")
	b.click("#ratings .best")
	b.await("location.hash", "moves=")
	b.do(chromedp.Reload())
	for turns := 17; turns > 0; turns -= 2 {
		b.await(textOf("#pile-status"), fmt.Sprintf("you win in %d turn", turns))
		b.click("#pile-best")
	}
	b.await(textOf("#pile-status"), "The solver cannot move. You win!")
	b.click("#pile-undo")
	b.await(textOf("#pile-status"), "you win in 1 turn.")

	b.fill("take", "<img src=x>")
	b.await(textOf("label:has([name=take]) .error"), "column 1: expected a number")
	b.fill("piles", "<b>5</b>")
	b.fill("take", "1..58")
	b.await(textOf("label:has([name=piles]) .error"), `"<b>5</b>" is not a whole number`)

	b.open("/#game=pile&rules=impartial&take=1..3&leave=&piles=2^53%2B1")
	b.await(textOf("#piles-now"), "9,007,199,254,740,993")
	b.await(textOf("#pile-status"), "you win in 4,503,599,627,370,497 turns")

	// Commas are not quietly one pile, unless a bookmark from before says that they are.
	b.fill("piles", "100,200,300")
	b.await(textOf("label:has([name=piles]) .error"), "may be one number or several")
	b.await("location.hash", "piles=100%2C200%2C300")
	b.do(chromedp.Reload())
	b.await(textOf("label:has([name=piles]) .error"), "may be one number or several")
	b.open("/#game=pile&rules=impartial&take=1..3&leave=&piles=474,747&moves=1:3:0+1:1:0")
	b.await(textOf("#piles-now"), "474,743")
	b.await(textOf("#piles-note"), "474,747 is one pile")
}

// TestScreenshots checks that nothing sticks out at any width. It saves the
// pictures in the folder that ZERMELO_SCREENSHOTS names.
func TestScreenshots(t *testing.T) {
	b := openTab(t)
	for name, address := range map[string]string{
		"paint": "/", "piles": "/#game=pile&moves=1:27:0",
		"play":      "/#game=board&kind=random&mode=play&hints=1&matching=1&path=40.41",
		"bonus":     "/#game=board&kind=power&size=1557&s=61&mode=pan",
		"totals":    "/#game=board&kind=power&size=30x40&totals=1",
		"hexagons":  "/#game=board&kind=random&lattice=triangular&wrap=1&matching=1&mode=play&path=48.59",
		"triangles": "/#game=board&kind=random&size=6x14&lattice=honeycomb&wrap=1&matching=1",
		"wythoff":   "/#game=game",
		"four":      "/#game=game&name=connect-four&you=second&picture=",
		"error":     "/#game=board&kind=random&rate=2",
		"huge":      "/#game=pile&piles=1e18&take=1..1e14&take2=1..1e14",
	} {
		for i := range 4 {
			scheme, width := []string{"light", "dark"}[i%2], []int64{1280, 375}[i/2]
			testkit.Must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			}))
			testkit.Must(chromedp.Run(b.ctx, chromedp.EmulateViewport(width, 800)))
			b.open(address)
			b.await("document.documentElement.scrollWidth <= innerWidth", "true")
			if folder := os.Getenv("ZERMELO_SCREENSHOTS"); folder != "" {
				b.do(chromedp.Sleep(200 * time.Millisecond))
				picture := testkit.Must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
				if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(name, "-", scheme, "-", width, ".png")), picture, 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
