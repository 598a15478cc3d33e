// Package web serves the page, and answers its questions with the library. It
// keeps nothing between requests: each one carries the whole position, in the
// same form as the page's address.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/intset"
)

// The limits of a request.
const (
	maxBody    = 20 << 20
	maxSquares = 1 << 22
	maxText    = 2000 // bytes in a typed field
	// slots is how many requests are worked on at once. The others wait, with their
	// bodies unread, so a burst takes no more memory than this many do.
	slots = 2
)

const timeLimit = 20 * time.Second

//go:embed page
var embedded embed.FS

// A server limits the work that requests can ask for.
type server struct {
	slots     chan struct{}
	timeLimit time.Duration
}

// Serve answers on a loopback listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener) error {
	s := &http.Server{
		Handler:           newServer(timeLimit).handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       timeLimit,
		WriteTimeout:      2 * timeLimit,
		MaxHeaderBytes:    64 << 10,
	}
	defer context.AfterFunc(ctx, func() { s.Close() })()
	if err := s.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func newServer(timeLimit time.Duration) *server {
	return &server{make(chan struct{}, slots), timeLimit}
}

func (s *server) handler() http.Handler {
	page, _ := fs.Sub(embedded, "page") // the folder is embedded above
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	for name, respond := range map[string]answerFunc{
		"board": answerBoard, "play": answerPlay, "save": answerSave, "read": answerRead, "pile": answerPile, "chart": answerChart,
	} {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) { s.call(respond, w, r) })
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Another site can reach this port through the user's browser: directly, which
		// shows in Origin, or by pointing its own name here, which shows in Host.
		name := (&url.URL{Host: r.Host}).Hostname()
		origin := r.Header.Get("Origin")
		if name != "localhost" && name != "127.0.0.1" && name != "::1" || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "Zermelo answers only its own page, on this machine.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

// An answerFunc writes nothing if it returns an error.
type answerFunc func(ctx context.Context, w http.ResponseWriter, r *request) error

func (s *server) call(respond answerFunc, w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), s.timeLimit)
	defer cancel()
	var err error
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		var body []byte
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if err == nil {
			err = respond(ctx, w, &request{body: body, query: r.URL.Query()})
		}
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err == nil {
		return
	}
	status, problem := http.StatusBadRequest, &fieldError{Message: err.Error()}
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		status, problem.Message = http.StatusRequestEntityTooLarge, fmt.Sprintf("the page takes at most %d MiB; the command has no such limit", maxBody>>20)
	case ctx.Err() != nil:
		status, problem.Message = http.StatusServiceUnavailable, fmt.Sprintf("this takes over %v, the page's limit; the command has none", s.timeLimit)
	default:
		errors.As(err, &problem)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = writeJSON(w, problem)
}

// writeJSON always returns nil: if the page has gone, nobody is left to tell.
func writeJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
	return nil
}

// A fieldError is shown at the field that it names.
type fieldError struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

func (e *fieldError) Error() string { return e.Message }

// A request is read field by field, and keeps its first error.
type request struct {
	body   []byte
	query  url.Values
	fields url.Values // from the body, once one is asked for
	err    error
}

func (r *request) fail(field string, err error) {
	if syntax, ok := errors.AsType[*intset.SyntaxError](err); ok {
		err = fmt.Errorf("column %d: %s", syntax.Column, syntax.Reason)
	}
	if r.err == nil && err != nil {
		r.err = &fieldError{field, err.Error()}
	}
}

// raw returns a field that the page itself wrote, which may be long.
func (r *request) raw(field string) string {
	if r.fields == nil {
		var err error
		r.fields, err = url.ParseQuery(string(r.body))
		r.fail("", err)
	}
	return r.fields.Get(field)
}

// text returns a field that the user typed.
func (r *request) text(field string) string {
	if len(r.raw(field)) > maxText {
		r.fail(field, fmt.Errorf("at most %d characters fit here", maxText))
		return ""
	}
	return strings.TrimSpace(r.raw(field))
}

func (r *request) isSet(field string) bool { return r.raw(field) == "1" }

func (r *request) number(field string, least int64) int64 {
	n, err := intset.ParseNumber(r.text(field))
	if err == nil && n < least {
		err = fmt.Errorf("it must be at least %d", least)
	}
	r.fail(field, err)
	return max(n, least)
}

// set returns "any" for an empty field. It refuses @file.
func (r *request) set(field string) (set intset.Set) {
	if text := r.text(field); text != "" {
		var err error
		set, err = intset.Parse(text)
		if strings.HasPrefix(field, "take") || strings.HasPrefix(field, "leave") {
			err = question.ExplainRule(text, err)
		}
		r.fail(field, err)
	}
	return set
}
