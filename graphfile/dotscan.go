package graphfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zermelo/zermelo/internal/text"
)

// A dotScanner splits the DOT language into tokens. Its lines end in LF. After an
// error it stands at the end of the source.
type dotScanner struct {
	source []byte
	at     int
	err    error

	token string // a sign, a keyword in lower case, dotID, or "" at the end
	id    []byte // the name that a dotID stands for
	start int    // of the token
}

const dotID = "a name"

func (s *dotScanner) fail(format string, args ...any) {
	if s.err == nil {
		before := s.source[:s.start]
		line := 1 + bytes.Count(before, []byte("\n"))
		s.err = text.AtLine(line, fmt.Errorf(format, args...))
	}
	s.at, s.token = len(s.source), ""
}

// accept steps over the token if it is the one given.
func (s *dotScanner) accept(token string) bool {
	if s.token != token {
		return false
	}
	s.next()
	return true
}

func (s *dotScanner) expect(token string) {
	if !s.accept(token) {
		found := "the end of the file"
		if s.token != "" {
			found = text.Quote(bytes.TrimSpace(s.source[s.start:s.at]))
		}
		s.fail("expected %s, not %s", token, found)
	}
}

// skip steps over white space and comments.
func (s *dotScanner) skip() {
	for s.at < len(s.source) {
		switch rest := s.source[s.at:]; {
		case rest[0] <= ' ':
			s.at++
		case rest[0] == '#' || bytes.HasPrefix(rest, []byte("//")):
			s.at += bytes.IndexByte(rest, '\n')
		case bytes.HasPrefix(rest, []byte("/*")):
			end := bytes.Index(rest[2:], []byte("*/"))
			s.start = s.at
			s.at += len("/*") + end + len("*/")
			if end < 0 {
				s.fail("the comment does not end")
			}
		default:
			return
		}
	}
}

func (s *dotScanner) takeWhile(ok func(c byte) bool) int {
	from := s.at
	for s.at < len(s.source) && ok(s.source[s.at]) {
		s.at++
	}
	return s.at - from
}

func isNameByte(c byte) bool {
	return text.IsDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c >= utf8.RuneSelf
}

func (s *dotScanner) next() {
	s.skip()
	if s.err != nil {
		return
	}
	s.start, s.token = s.at, dotID
	switch rest := s.source[s.at:]; {
	case len(rest) == 0:
		s.token = ""
	case bytes.HasPrefix(rest, []byte("--")):
		s.token, s.at = "--", s.at+2
	case bytes.HasPrefix(rest, []byte("->")):
		s.token, s.at = "->", s.at+2
	case rest[0] == '"':
		s.quoted()
	case rest[0] == '<':
		s.html()
	case text.IsDigit(rest[0]) || rest[0] == '-' || rest[0] == '.':
		s.numeral()
	case isNameByte(rest[0]):
		s.id = rest[:s.takeWhile(isNameByte)]
		for _, keyword := range [...]string{"node", "edge", "graph", "digraph", "subgraph", "strict"} {
			if len(s.id) == len(keyword) && strings.EqualFold(string(s.id), keyword) {
				s.token = keyword
			}
		}
	default:
		s.token, s.at = string(rest[:1]), s.at+1
	}
}

func (s *dotScanner) numeral() {
	if s.source[s.at] == '-' {
		s.at++
	}
	digits := s.takeWhile(text.IsDigit)
	if s.at < len(s.source) && s.source[s.at] == '.' {
		s.at++
		digits += s.takeWhile(text.IsDigit)
	}
	s.id = s.source[s.start:s.at]
	if s.takeWhile(func(c byte) bool { return isNameByte(c) || c == '.' }) > 0 || digits == 0 {
		s.fail("%s is not a number, so it needs quotes", text.Quote(s.source[s.start:s.at]))
	}
}

// quoted reads strings joined by +. In them \" is a quote, a backslash before a
// line's end joins the lines, and all else stands for itself.
func (s *dotScanner) quoted() {
	s.id = nil
	for s.at++; s.at < len(s.source); s.at++ {
		rest := s.source[s.at:]
		switch {
		case rest[0] == '"':
			s.at++
			s.skip()
			if s.at == len(s.source) || s.source[s.at] != '+' {
				return
			}
			s.at++
			s.skip()
			if s.at == len(s.source) || s.source[s.at] != '"' {
				s.fail("expected a string after +")
				return
			}
		case rest[0] != '\\' || len(rest) == 1:
			s.id = append(s.id, rest[0])
		case rest[1] == '\n':
			s.at++
		case rest[1] == '"':
			s.id, s.at = append(s.id, '"'), s.at+1
		default:
			s.id, s.at = append(s.id, rest[:2]...), s.at+1
		}
	}
	s.fail("the string does not end")
}

func (s *dotScanner) html() {
	depth := 0
	end := slices.IndexFunc(s.source[s.at:], func(c byte) bool {
		if c == '<' {
			depth++
		} else if c == '>' {
			depth--
		}
		return depth == 0
	})
	if end < 0 {
		s.fail("the HTML string does not end")
		return
	}
	s.id, s.at = s.source[s.at+1:s.at+end], s.at+end+1
}
