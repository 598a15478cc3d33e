package web

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zermelo/zermelo/internal/testkit"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "sandbox" {
		debug.SetMemoryLimit(300e6) // so that rules run out of it soon
		_ = RunSandbox(context.Background(), os.Args[2], os.Stdin, os.Stdout)
		return
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

func testServer(t testing.TB, timeLimit time.Duration) *server {
	s := newServer(timeLimit, []string{os.Args[0], "sandbox"})
	t.Cleanup(s.close)
	return s
}

func post(h http.Handler, question, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest("POST", "http://127.0.0.1:8080/api/"+question, strings.NewReader(body)))
	return w
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	for _, c := range []struct {
		host, origin, path string
		want               int
	}{
		{"127.0.0.1:8080", "", "/", 200},
		{"localhost:9000", "http://localhost:9000", "/main.js", 200},
		{"evil.example:8080", "", "/", 403},
		{"127.0.0.1.evil.example", "http://127.0.0.1.evil.example", "/", 403},
		{"127.0.0.1:8080", "http://evil.example", "/", 403},
		{"127.0.0.1:8080", "http://127.0.0.1:9", "/", 403},
		{"127.0.0.1:8080", "null", "/", 403},
		{"127.0.0.1:8080", "", "/%2e%2e/server.go", 404},
	} {
		r, w := httptest.NewRequest("GET", c.path, nil), httptest.NewRecorder()
		r.Host = c.host
		r.Header.Set("Origin", c.origin)
		if testServer(t, timeLimit).handler().ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: status %d", c, w.Code)
		}
	}
}

func TestErrorsNameTheirField(t *testing.T) {
	h := testServer(t, timeLimit).handler()
	for _, c := range [][4]string{
		{"pile", "piles=5&take=@server.go", "take", "a file cannot be used"},
		{"pile", "piles=5&rules=partisan&leave2=prime+and", "leave2", "column 10"},
		{"pile", "piles=5&take=0", "take", "allows no move"},
		{"pile", "piles=5&take=" + strings.Repeat("1", 3000), "take", "at most 2000"},
		{"pile", "piles=100,200,300", "piles", "may be one number or several"},
		{"read", "0,1,2\n0,1,1\n", "hole", "not obvious"},
		{"read?hole=1", "0,1,2\n0,1,1\n", "file", "may be a header"},
		{"pile", "piles=-5", "piles", "negative"},
		{"pile", "piles=1e18&take=square", "piles", "too large"},
		{"pile", "piles=5&take=2&moves=1:3:0", "move", "do not allow"},
		{"pile", "piles=5&rules=octal&octal=0.9", "octal", "not an octal code"},
		{"chart", "piles=5&from=0&to=1e9", "to", "at most 2000"},
		{"board", "size=5000", "size", "the page shows"},
		{"board", "size=2100&lattice=king", "size", "the page shows"},
		{"board", "size=3&kind=power&p=1&q=1&s=0", "s", "at least 1"},
		{"board", "size=3&kind=power&p=1&q=1&s=2&steps=@server.go", "steps", "a file cannot be used"},
		{"board", "size=3&kind=random&rate=2&seed=1", "rate", "not a rate"},
		{"board", "size=3&lattice=honeycomb&wrap=1", "lattice", "even"},
		{"board", "size=30&flips=AAAA", "", "damaged"},
		{"board", "size=30&dug=9999x9999:AAAA", "", "damaged"},
		{"totals", "size=3&p=1&q=1&steps=prime", "steps", "no end"},
		{"totals", "size=3&p=1&q=1&steps=1..1e6", "steps", "at most 5000"},
		{"game", "name=go", "name", "no built-in game"},
		{"game", "name=nim&set=N=3", "set", "has no parameters"},
		{"game", "name=wythoff&start=1", "start", "has 2 values"},
		{"game", "name=wythoff&moves=99,0", "move", "there is no move from (12, 21) to (99, 0)"},
		{"game", "source=def moves(n): pass", "start", "have no start"},
		{"game", "source=" + strings.Repeat("x", maxSource+1), "source", "at most 100000"},
		{"picture", "name=wythoff&extent=1e4", "extent", "up to 1000"},
		{"picture", "name=nim", "extent", "two numbers"},
		{"play", "size=3&path=0.4", "path", "2,2 is not next"},
		{"play", "size=3&path=-1", "path", "does not exist"},
		{"read", "010\n000", "hole", "not obvious"},
		{"read", "..\n.", "file", "line 2"},
		{"read", strings.Repeat(".", maxBody+1), "", "at most 20 MiB"},
	} {
		var got fieldError
		w := post(h, c[0], c[1])
		if err := json.Unmarshal(w.Body.Bytes(), &got); err != nil || w.Code < 400 || got.Field != c[2] || !strings.Contains(got.Message, c[3]) {
			t.Errorf("%s %.60s: status %d, %+v", c[0], c[1], w.Code, got)
		}
	}
}

func TestBoardAnswer(t *testing.T) {
	body := post(testServer(t, timeLimit).handler(), "board", "size=3&kind=power&p=19&q=2&s=5&steps=prime&mates=1").Body.Bytes()
	head, cells, _ := bytes.Cut(body, []byte("\n"))
	for _, want := range []string{`"b":8`, `"is_first":false`, `"zermelo board --size 3x3 -p 19 -q 2 -s 5"`} {
		if !bytes.Contains(head, []byte(want)) {
			t.Errorf("%s lacks %s", head, want)
		}
	}
	for v, cell := range cells {
		step := int(cell>>2) - 1
		if mate := v + 3*(step/5-2) + step%5 - 2; v == 4 && cell != 0 || v != 4 && (cell&3 != 2 || int(cells[mate]>>2)-1 != 24-step) {
			t.Errorf("cell %d is %#x", v, cell)
		}
	}
}

func TestTheCommandLineIsOnlyText(t *testing.T) {
	var answer struct{ Command string }
	fields := url.Values{"piles": {"9007199254740993"}, "take": {"(1..3) and not mod(5,2)"}}
	if err := json.Unmarshal(post(testServer(t, timeLimit).handler(), "pile", fields.Encode()).Body.Bytes(), &answer); err != nil {
		t.Fatal(err)
	}
	words := testkit.Must(exec.Command(testkit.Tool(t, "sh"), "-c", `zermelo() { printf '%s|' "$@"; }; `+answer.Command).Output())
	if string(words) != "pile|9007199254740993|--take|1..3 and not mod(5,2)|--moves|" {
		t.Errorf("a shell reads %s as %s", answer.Command, words)
	}
}

const endless = "piles=1e18&rules=partisan&take=1..5000&leave=prime&take2=1..5000&leave2=composite"

func TestLongWorkIsStopped(t *testing.T) {
	if w := post(testServer(t, 50*time.Millisecond).handler(), "pile", endless); w.Code != http.StatusServiceUnavailable ||
		!strings.Contains(w.Body.String(), `"command":"zermelo pile 1000000000000000000 --first-take 1..5000`) {
		t.Errorf("status %d: %s", w.Code, w.Body)
	}

	s := testServer(t, time.Hour)
	site := httptest.NewServer(s.handler())
	ctx, abandon := context.WithCancel(t.Context())
	go func() {
		for len(s.slots) == 0 {
			time.Sleep(time.Millisecond)
		}
		abandon()
	}()
	if _, err := site.Client().Do(testkit.Must(http.NewRequestWithContext(ctx, "POST", site.URL+"/api/pile", strings.NewReader(endless)))); err == nil {
		t.Error("the request was answered")
	}
	site.Close() // waits for the handler
	if len(s.slots) != 0 {
		t.Error("the abandoned request kept its slot")
	}
}

func TestABurstWaitsItsTurn(t *testing.T) {
	s := testServer(t, timeLimit)
	var running, answered atomic.Int32
	var burst sync.WaitGroup
	for range 40 {
		burst.Go(func() {
			s.call(func(context.Context, http.ResponseWriter, *request) error {
				if running.Add(1) > slots {
					t.Error("too many at once")
				}
				time.Sleep(time.Millisecond)
				running.Add(-1)
				answered.Add(1)
				return nil
			}, httptest.NewRecorder(), httptest.NewRequest("POST", "/", nil))
		})
	}
	if burst.Wait(); answered.Load() != 40 {
		t.Errorf("%d were answered", answered.Load())
	}
}

func FuzzRequest(f *testing.F) {
	f.Add("size=4x5&kind=random&rate=0.1&seed=2&lattice=king&wrap=1&path=0.1&you=alice&mates=1&flips=Y2RgAAA")
	f.Add("piles=5+7&rules=octal&octal=0.77&moves=1:1:2&you=second&from=1&to=9")
	f.Add("piles=50&rules=partisan&take=1..3&leave=prime&take2=square&misere=1")
	f.Add("size=3&p=2&q=3&s=5&steps=2..9&on=2&dug=2x2:YwQA&name=wythoff&start=3+4&moves=1,2&extent=5")
	h := testServer(f, 50*time.Millisecond).handler()
	f.Fuzz(func(t *testing.T, body string) {
		for _, question := range []string{"board", "play", "totals", "step", "pile", "chart", "game", "picture"} {
			if w := post(h, question, body); w.Code != http.StatusOK && !json.Valid(w.Body.Bytes()) {
				t.Errorf("%s: status %d with %q", question, w.Code, w.Body)
			}
		}
	})
}
