package web

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
)

// A fieldError is shown at the field that it names.
type fieldError struct {
	Field   string `json:"field"`
	Message string `json:"message"`
	Line    int    `json:"line,omitempty"`    // of the rules
	Command string `json:"command,omitempty"` // that asks the same, without the page's limits
}

func (e *fieldError) Error() string { return e.Message }

func problemOf(err error) *fieldError {
	if problem, ok := errors.AsType[*fieldError](err); ok {
		return problem
	}
	return &fieldError{Message: err.Error()}
}

// A request is read field by field, and keeps its first error.
type request struct {
	body   []byte
	query  url.Values
	fields url.Values // from the body, once one is asked for
	err    error

	command string // once it is known, for an error to give
}

func (r *request) fail(field string, err error) {
	if syntax, ok := errors.AsType[*intset.SyntaxError](err); ok {
		err = fmt.Errorf("column %d: %s", syntax.Column, syntax.Reason)
	}
	if r.err == nil && err != nil {
		r.err = &fieldError{Field: field, Message: err.Error()}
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

// side returns the user's, in a game of piles or rules.
func (r *request) side() game.Player {
	if r.text("you") == "second" {
		return game.Second
	}
	return game.First
}
