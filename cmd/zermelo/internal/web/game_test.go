package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/zermelo/zermelo/game/script"
)

func TestTheGamesTab(t *testing.T) {
	b := openTab(t)
	b.open("/#game=game")
	b.await(textOf("#game-status"), "you win in 17 turns")
	b.await(textOf("#game-facts"), "Grundy value: 1.")
	b.do(chromedp.Focus(chromedp.CSS("#picture")), chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown))
	b.await(textOf("#picture-note"), "(12, 20): the player to move loses")
	b.click("#picture-play")
	b.await(textOf("#game-status"), "the solver wins in 16 turns")

	b.pick("#built-in", "tic-tac-toe")
	b.await(textOf("#game-status"), "it is a draw")
	b.is(textOf("#game-show"), ".../.../...")
	b.click("#game [name=hints]")
	b.is(textOf("#game-status"), "Your move.")
	for range 3 {
		b.click("#game-moves-0")
	}
	b.click("#game [name=hints]")
	b.await(textOf("#game-mistakes"), "the first player threw the draw away")

	b.pick("#built-in", "grundy")
	b.do(chromedp.SendKeys(chromedp.CSS("#own-move"), "10+20"+kb.Enter))
	b.await(textOf("#game-command"), "zermelo game grundy --review '(10) + (20); ")
	b.do(chromedp.Reload())
	b.await(`document.getElementById("game-played").children.length`, "2")
}

func TestRulesRunOnlyWhenAsked(t *testing.T) {
	b := openTab(t)
	const rules = "start = (3,)\nprint('<b>ran</b>')\ndef moves(n):\n    if n > 0: move(n - 1)\n"
	for _, fields := range []url.Values{{"name": {"nim"}, "start": {"[1] * 3"}}, {"name": {""}, "source": {rules}}} {
		b.open("/#game=game&" + fields.Encode())
		b.await(textOf("#game-status"), "have not been run")
		b.click("#tab-pile")
		b.click("#tab-game")
		b.click("#game [name=misere]")
		b.click("#game [name=misere]")
		b.is(`performance.getEntriesByType("resource").some(({name}) => /api.(game|picture)$/.test(name))`, "false")
		b.click("#run")
		b.await(textOf("#game-status"), "you win in 3 turns")
	}
	b.is(textOf("#printed"), "<b>ran</b>")
	b.do(chromedp.Reload())
	b.await(textOf("#game-status"), "you win in 3 turns")

	b.value(`(box => { box.focus(); box.selectionStart = box.value.length })(document.getElementById("source"))`)
	b.do(chromedp.KeyEvent("x = 2 ** 3"))
	b.await(textOf("#game-status"), "have not been run")
	b.click("#run")
	b.await(textOf("[data-error=source]"), "line 5: got '**'")
	b.is(textOf("#lines mark"), "5")
	b.download("#save-rules", "rules.star", rules+"x = 2 ** 3")
	b.pick("#built-in", "nim")
	b.click("#undo")
	b.await(`document.getElementById("source").value`, "x = 2 ** 3")
}

func TestRunawayRulesLeaveTheServerUp(t *testing.T) {
	const start = "start = (1,)\n"
	for _, c := range []struct {
		rules, want string
		limit       time.Duration
	}{
		{"while True: pass", "the page's limit", time.Second / 2},
		{"def moves(n):\n    while True: pass", "the page's limit", time.Second / 2},
		{"def moves(n): pass\ndef show(n):\n    while True: pass", "the page's limit", time.Second / 2},
		{"def moves(n): move(n + 1)", "a bound leaves out", time.Minute},
		{"x = [1]\nwhile True: x = x + x", "memory", time.Minute},
		{"x = ('a' * 30000).replace('a', 'b' * 30000)\nwhile True: pass", "memory", time.Minute},
		{"def f(n): return f(n + 1)\nf(0)", "stack overflow", time.Minute},
		{"load('server.go', 'x')", "load", time.Minute},
		{"x = numbers('@server.go')", "a file cannot be used", time.Minute},
	} {
		if testing.Short() && c.limit == time.Minute {
			continue
		}
		s := testServer(t, c.limit)
		if w := post(s.handler(), "game", url.Values{"source": {start + c.rules}}.Encode()); !strings.Contains(w.Body.String(), c.want) || w.Code == http.StatusOK {
			t.Errorf("%q: status %d, %s", c.rules, w.Code, w.Body)
		}
		if s.games.process != nil {
			t.Errorf("%q left its process", c.rules)
		}
		s.timeLimit = time.Minute
		if w := post(s.handler(), "game", "name=nim"); w.Code != http.StatusOK {
			t.Errorf("after %q: %s", c.rules, w.Body)
		}
	}
}

// TestEachBuiltInGameIsPlayedOut also reads back each move as the address holds it.
func TestEachBuiltInGameIsPlayedOut(t *testing.T) {
	type move struct {
		Code string
		Best bool
	}
	const scored = "start = (5,)\ndef moves(n):\n    for k in range(1, min(n, 2) + 1): move(n - k, score = k)"
	games := []url.Values{{"source": {scored}}, {"source": {"start = ('a; b',)\ndef moves(w):\n    if w: move(w[1:])"}}}
	for _, b := range script.Builtins() {
		if !testing.Short() || b.Name == "grundy" {
			games = append(games, url.Values{"name": {b.Name}})
		}
	}
	h := testServer(t, time.Minute).handler()
	for _, fields := range games {
		for turn, winner := 0, ""; ; turn++ {
			var now struct {
				Winner        string
				Moves, Played []move
			}
			w := post(h, "game", fields.Encode())
			if err := json.Unmarshal(w.Body.Bytes(), &now); err != nil || w.Code != http.StatusOK || turn > 0 && now.Winner != winner || turn > 100 {
				t.Fatalf("%v: %.300s", fields, w.Body)
			}
			if winner = now.Winner; len(now.Moves) == 0 {
				break
			}
			var codes []string
			for _, m := range append(now.Played, now.Moves[slices.IndexFunc(now.Moves, func(m move) bool { return m.Best })]) {
				codes = append(codes, m.Code)
			}
			fields.Set("moves", strings.Join(codes, "; "))
		}
	}
}
