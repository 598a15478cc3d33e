package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/zermelo/zermelo/internal/memory"
)

// Rules are a program, and one step of it can take any time or memory. So they run in a process of their
// own, which is killed if its request ends. The two exchange a line for each request: the fields, as a
// JSON string, and then a reply.

// A sandbox is such a process. It lives on between requests, so a game is solved once for all its moves.
type sandbox struct {
	command []string
	turn    chan struct{} // is full while the rest is in use

	process *exec.Cmd // or nil
	in      io.Writer
	out     *bufio.Reader
	idle    *time.Timer
}

// An idle sandbox gives its memory back after this long.
const idleLimit = 5 * time.Minute

// A reply has an answer or a problem.
type reply struct {
	Answer  json.RawMessage `json:",omitempty"`
	Problem *fieldError     `json:",omitempty"`
}

func newSandbox(command []string) *sandbox {
	s := &sandbox{command: command, turn: make(chan struct{}, 1)}
	s.idle = time.AfterFunc(idleLimit, s.close)
	return s
}

func (s *sandbox) start() error {
	process := exec.Command(s.command[0], s.command[1:]...)
	process.Env = append(os.Environ(), fmt.Sprint("GOMEMLIMIT=", memory.Limit()/2))
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.in, s.out = process, in, bufio.NewReader(out)
	return nil
}

func (s *sandbox) stop() {
	if s.process != nil {
		_ = s.process.Process.Kill() // it may have ended
		_ = s.process.Wait()
		s.process = nil
	}
}

func (s *sandbox) close() {
	s.turn <- struct{}{}
	s.idle.Stop()
	s.stop()
	<-s.turn
}

// relay is an [answerFunc].
func (s *sandbox) relay(ctx context.Context, w http.ResponseWriter, r *request) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	defer s.idle.Reset(idleLimit)
	if s.process == nil {
		if err := s.start(); err != nil {
			return fmt.Errorf("no process could be started for the rules: %w", err)
		}
	}
	process := s.process.Process
	spare := context.AfterFunc(ctx, func() { _ = process.Kill() })
	told, err := s.exchange(r.body)
	if !spare() || err != nil {
		s.stop()
		return errors.New("the rules took more memory than the page gives them, or nested too deeply")
	}
	if told.Problem == nil {
		return writeJSON(w, told.Answer)
	}
	// Only a refused move leaves a solution that is worth its memory.
	if told.Problem.Field != "move" {
		s.stop()
	}
	return told.Problem
}

func (s *sandbox) exchange(body []byte) (told reply, _ error) {
	if err := json.NewEncoder(s.in).Encode(body); err != nil {
		return told, err
	}
	line, err := s.out.ReadBytes('\n')
	if err != nil {
		return told, err
	}
	return told, json.Unmarshal(line, &told)
}

// RunSandbox is the other side. It answers one kind of question until its input ends, or it takes too
// much memory. The process must then exit, since the rules may still be running.
func RunSandbox(ctx context.Context, kind string, in io.Reader, out io.Writer) error {
	respond := new(gameSolver).answer
	if kind == "picture" {
		respond = solvePicture
	}
	bodies, ended := make(chan []byte, 1), make(chan error, 3)
	go func() {
		for requests := json.NewDecoder(in); ; {
			var body []byte
			if requests.Decode(&body) != nil {
				ended <- nil
				return
			}
			bodies <- body
		}
	}()
	go func() {
		for body := range bodies {
			if _, err := out.Write(newReply(respond(ctx, &request{body: body}))); err != nil {
				ended <- err
				return
			}
		}
	}()
	go func() { ended <- awaitOverrun() }()
	return <-ended
}

// awaitOverrun returns once a single step has taken the heap far past the budget.
func awaitOverrun() error {
	const slack = 1.5
	for limit := slack * float64(memory.Limit()); memory.InUse() < limit; {
		time.Sleep(10 * time.Millisecond)
	}
	return errors.New("the rules took too much memory")
}

func newReply(answer any, err error) []byte {
	var told reply
	if err == nil {
		told.Answer, err = json.Marshal(answer)
	}
	if len(told.Answer) > maxBody {
		err = fmt.Errorf("the answer has over %d MiB of text; the command has no such limit", maxBody>>20)
	}
	if err != nil {
		told = reply{Problem: problemOf(err)}
	}
	var line bytes.Buffer
	_ = json.NewEncoder(&line).Encode(told) // it is text and valid JSON
	return line.Bytes()
}
