package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/zermelo/zermelo/internal/testkit"
)

// A tab is the page, open in Chromium.
type tab struct {
	*testing.T
	ctx  context.Context
	url  string
	down *atomic.Bool // makes the server drop its questions
	slow *atomic.Bool // makes it late with them
}

func openTab(t *testing.T) tab { return openTabWithin(t, timeLimit) }

func openTabWithin(t *testing.T, timeLimit time.Duration) tab {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.Tool(t, "chromium")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1280, 1000))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // or it will not start
	}
	down, slow, handler := new(atomic.Bool), new(atomic.Bool), testServer(t, timeLimit).handler()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() && r.Method == "POST" {
			panic(http.ErrAbortHandler)
		}
		if slow.Load() {
			time.Sleep(300 * time.Millisecond)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return tab{t, ctx, site.URL, down, slow}
}

// begin acts, and does not wait.
func (b tab) begin(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// do acts, and waits until the page has its answers.
func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.begin(steps...)
	b.await(`document.querySelector("form:not([hidden])")?.ariaBusy`, "false")
}

func (b tab) open(address string) {
	b.Helper()
	b.begin(chromedp.Navigate("about:blank"))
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

// is checks an expression's value now.
func (b tab) is(expression, want string) {
	b.Helper()
	if got := b.value(expression); got != want {
		b.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

func (b tab) pick(selector, value string) {
	b.Helper()
	b.value(fmt.Sprintf(`(s => { s.value = %q; for (const e of ["input", "change"]) s.dispatchEvent(new Event(e, {bubbles: true})) })(document.querySelector(%q))`, value, selector))
	b.do()
}

// at returns a point of an element, by shares of its width and height, and scrolls it into view.
func (b tab) at(selector string, across, down float64) (x, y float64) {
	b.Helper()
	point := fmt.Sprintf(`(e => { e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect(); return (r.x + r.width * %v) + " " + (r.y + r.height * %v) })(document.querySelector(%q))`, across, down, selector)
	if _, err := fmt.Sscan(b.value(point), &x, &y); err != nil {
		b.Fatal(err)
	}
	return x, y
}

// isInView is an expression for whether an element can be seen without scrolling.
func isInView(selector string) string {
	return fmt.Sprintf(`(r => r.height > 0 && r.top >= 0 && r.bottom <= innerHeight + 1)(document.querySelector(%q).getBoundingClientRect())`, selector)
}

// download clicks a button, and returns the file that it saves, once that ends as it should.
func (b tab) download(button, name, end string) (path string) {
	b.Helper()
	folder := b.TempDir()
	testkit.Must(chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}))
	b.click(button)
	path = filepath.Join(folder, name)
	for saved := []byte{}; !strings.HasSuffix(string(saved), end); time.Sleep(10 * time.Millisecond) {
		if saved, _ = os.ReadFile(path); b.ctx.Err() != nil {
			b.Fatalf("%s holds %q", name, saved)
		}
	}
	return path
}

func (b tab) upload(name, content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

func (b tab) asPhone() {
	testkit.Must(chromedp.Run(b.ctx, chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch)))
}

// swipe drags a finger.
func (b tab) swipe(x, y, dx, dy float64) {
	b.Helper()
	const steps = 12
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		testkit.Must(chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}))
	}
	touch("touchStart", &input.TouchPoint{X: x, Y: y})
	for i := 1.0; i <= steps; i++ {
		touch("touchMove", &input.TouchPoint{X: x + dx*i/steps, Y: y + dy*i/steps})
	}
	touch("touchEnd")
	b.do()
}
