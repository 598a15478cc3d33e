package web

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/zermelo/zermelo/internal/testkit"
)

// A tab is the page, open in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
	url string
}

func openTab(t *testing.T) tab {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.Tool(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1280, 1000))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // or it will not start
	}
	site := httptest.NewServer(newServer(timeLimit).handler())
	t.Cleanup(site.Close)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return tab{t, ctx, site.URL}
}

// do acts, and waits until the page has its answers.
func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
	b.await(`document.querySelector("form:not([hidden])")?.ariaBusy`, "false")
}

func (b tab) open(address string) {
	b.Helper()
	if err := chromedp.Do(b.ctx, chromedp.Navigate("about:blank")); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate(b.url + address))
}

func (b tab) value(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// await waits until an expression's value holds the text wanted.
func (b tab) await(expression, want string) {
	b.Helper()
	for deadline := time.Now().Add(20 * time.Second); !strings.Contains(b.value(expression), want); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("%s is %q, want %q", expression, b.value(expression), want)
		}
	}
}

func textOf(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent", selector)
}

func (b tab) click(selector string) { b.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b tab) choose(name, value string) {
	b.Helper()
	b.click(fmt.Sprintf("form:not([hidden]) [name=%s][value=%s] + span", name, value))
}

func (b tab) fill(name, text string) {
	b.Helper()
	field := fmt.Sprintf("form:not([hidden]) [name=%s]", name)
	b.value(fmt.Sprintf("document.querySelector(%q).select()", field))
	b.do(chromedp.SendKeys(chromedp.CSS(field), text))
}

// square returns where a square of a 3 x 3 board is. Such a board is drawn at the largest fitting scale.
func (b tab) square(row, col int) (x, y float64) {
	b.Helper()
	if _, err := fmt.Sscan(b.value(`(r => (r.x + r.width / 2) + " " + (r.y + r.height / 2))(document.getElementById("squares").getBoundingClientRect())`), &x, &y); err != nil {
		b.Fatal(err)
	}
	return x + 96*float64(col-2), y + 96*float64(row-2)
}

func (b tab) clickSquare(row, col int) { b.Helper(); b.do(chromedp.MouseClickXY(b.square(row, col))) }

func (b tab) awaitCounts(want string) {
	b.Helper()
	b.await(textOf("#count-a")+`+" "+`+textOf("#count-b")+`+" "+`+textOf("#count-holes")+`+"."`, want+".")
}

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
}

func TestBonusBoardsAndFiles(t *testing.T) {
	b, folder := openTab(t), t.TempDir()
	b.open("/")
	b.click("#bonus")
	b.awaitCounts("1,157,028 1,156,957 110,264")
	b.click("#s-next")
	b.awaitCounts("1,168,891 1,168,834 86,524")

	path := filepath.Join(folder, "grid.csv")
	if err := os.WriteFile(path, []byte("My grid\r\n0,1,1\r\n0,0,0\r\n1,0,1\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	b.await(textOf("#hole-field"), "not obvious")
	b.fill("hole", "1")
	b.awaitCounts("2 3 4")
	b.await(textOf("#file-note"), "In grid.csv: skipped line 1 (title).")

	testkit.Must(chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	for button, want := range map[string][2]string{"#save-text": {"board.txt", "B##\nBBA\n#A#\n"}, "#save-png": {"board.png", "\x89PNG"}} {
		b.click(button)
		for saved := []byte{}; !strings.HasPrefix(string(saved), want[1]); time.Sleep(10 * time.Millisecond) {
			if saved, _ = os.ReadFile(filepath.Join(folder, want[0])); b.ctx.Err() != nil {
				t.Fatalf("%s holds %q", want[0], saved)
			}
		}
	}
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
		"play":  "/#game=board&kind=random&mode=play&hints=1&matching=1&path=40.41",
		"bonus": "/#game=board&kind=power&size=1557&s=61&mode=pan",
		"huge":  "/#game=pile&piles=1e18&take=1..1e14&take2=1..1e14",
	} {
		for scheme, width := range map[string]int64{"light": 1280, "dark": 375} {
			testkit.Must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			}))
			testkit.Must(chromedp.Run(b.ctx, chromedp.EmulateViewport(width, 800)))
			b.open(address)
			b.await("document.documentElement.scrollWidth <= innerWidth", "true")
			if folder := os.Getenv("ZERMELO_SCREENSHOTS"); folder != "" {
				b.do(chromedp.Sleep(200 * time.Millisecond))
				picture := testkit.Must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))
				if err := os.WriteFile(filepath.Join(folder, name+"-"+scheme+".png"), picture, 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
