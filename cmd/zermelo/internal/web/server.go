// Package web serves the page, and answers its questions with the library. It
// needs nothing from earlier requests: each one carries the whole position, in the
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
	"slices"
	"time"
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
	// A picture has a sandbox of its own, or it would drive the game's solution out.
	games, pictures *sandbox
}

// Serve answers on a loopback listener until ctx ends. The sandbox is a command that
// calls [RunSandbox] with one more argument.
func Serve(ctx context.Context, listener net.Listener, sandbox []string) error {
	answers := newServer(timeLimit, sandbox)
	defer answers.close()
	s := &http.Server{
		Handler:           answers.handler(),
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

func newServer(timeLimit time.Duration, sandbox []string) *server {
	return &server{
		slots:     make(chan struct{}, slots),
		timeLimit: timeLimit,
		games:     newSandbox(append(slices.Clip(sandbox), "game")),
		pictures:  newSandbox(append(slices.Clip(sandbox), "picture")),
	}
}

func (s *server) close() {
	s.games.close()
	s.pictures.close()
}

func (s *server) handler() http.Handler {
	page, _ := fs.Sub(embedded, "page") // the folder is embedded above
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	for name, respond := range map[string]answerFunc{
		"board": answerBoard, "play": answerPlay, "save": answerSave, "read": answerRead, "totals": answerTotals, "step": answerStep,
		"pile": answerPile, "chart": answerChart,
		"games": answerGames, "game": s.answerGame, "picture": s.answerPicture,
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
	asked := &request{query: r.URL.Query()}
	var err error
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
		asked.body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if err == nil {
			err = respond(ctx, w, asked)
		}
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err == nil {
		return
	}
	status, problem := http.StatusBadRequest, problemOf(err)
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		status = http.StatusRequestEntityTooLarge
		problem = &fieldError{Message: fmt.Sprintf("the page takes at most %d MiB; the command has no such limit", maxBody>>20)}
	case ctx.Err() != nil:
		status = http.StatusServiceUnavailable
		problem = &fieldError{Message: fmt.Sprintf("this takes over %v, the page's limit; the command has none", s.timeLimit)}
	}
	problem.Command = asked.command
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
