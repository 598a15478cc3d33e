// Package text reads text files as people save them: with any line ending,
// and in UTF-8 or, behind a byte order mark, UTF-16. It also holds what every
// reader tells its caller: what it left out, and what it could not decide.
package text

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/zermelo/zermelo/internal/memory"
)

const (
	// maxLine bounds the bytes in a line: the longest row of a board, and a little.
	maxLine    = 1<<30 + 1<<10
	bufferSize = 64 << 10

	// A sample holds this many bytes and lines besides its comments, unless that
	// would take more than maxSample bytes.
	sampleBytes = 64 << 10
	sampleLines = 16
	maxSample   = 4 << 20
)

// Lines reads a file line by line.
type Lines struct {
	scanner *bufio.Scanner // nil in a sample
	ahead   [][]byte       // lines that were read for the sample, and come next
	sampled bool
	whole   bool // the sample is the whole file
	err     error

	line     []byte
	number   int
	afterCR  bool
	searched int // bytes of the line so far that hold no ending
}

// Decode returns the text of r in UTF-8.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
}

// NewLines returns a reader of r's lines.
func NewLines(r io.Reader) *Lines {
	l := &Lines{scanner: bufio.NewScanner(Decode(r))}
	l.scanner.Buffer(make([]byte, bufferSize), maxLine)
	l.scanner.Split(l.split)
	return l
}

// split ends a line at LF, CR or both. It does not wait to see what follows a CR.
func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	// A long line is offered again after each read, and must not be searched again.
	from, end := l.searched, len(data)
	if lf := bytes.IndexByte(data[from:], '\n'); lf >= 0 {
		end = from + lf
	}
	if cr := bytes.IndexByte(data[from:end], '\r'); cr >= 0 {
		end = from + cr
	}
	l.searched = 0
	switch {
	case end < len(data):
		l.afterCR = data[end] == '\r'
		return advance + end + 1, data[:end], nil
	case atEOF && len(data) > 0:
		return advance + end, data, nil
	}
	l.searched = len(data)
	return 0, nil, ReserveLonger(data)
}

// ReserveLonger asks for the larger buffer that a bufio.Scanner is about to make,
// if the unfinished line in data fills the one that it has.
func ReserveLonger(data []byte) error {
	if len(data) < cap(data) {
		return nil
	}
	return memory.For(memory.Reserve(2*float64(len(data))), "a line")
}

// Sample returns a reader of the first lines, for working out the file's form.
// They are still to come from l. It must be called before [Lines.Next].
func (l *Lines) Sample() *Lines {
	for total, data, lines := 0, 0, 0; !l.sampled; {
		if !l.scanner.Scan() {
			l.sampled, l.whole = true, l.scanner.Err() == nil
			break
		}
		var line []byte
		line, l.err = memory.Clone(l.scanner.Bytes())
		l.ahead = append(l.ahead, line)
		const lineBytes = 24 // a slice, so that empty lines count too
		total += len(line) + lineBytes
		if len(line) > 0 && line[0] != '#' && line[0] != '%' {
			data += len(line)
			lines++
		}
		l.sampled = data >= sampleBytes && lines >= sampleLines || total >= maxSample || l.err != nil
	}
	return &Lines{ahead: l.ahead, sampled: true, whole: l.whole}
}

// SampleIsWhole reports whether the sample is the whole file.
func (l *Lines) SampleIsWhole() bool { return l.whole }

// Next steps to the next line, and reports whether there is one.
func (l *Lines) Next() bool {
	switch {
	case l.err != nil:
		return false
	case len(l.ahead) > 0:
		l.line, l.ahead = l.ahead[0], l.ahead[1:]
	case l.scanner != nil && l.scanner.Scan():
		l.line = l.scanner.Bytes()
	default:
		return false
	}
	l.number++
	return true
}

// Bytes returns the line without its ending. It is valid until [Lines.Next].
func (l *Lines) Bytes() []byte { return l.line }

// Number returns the line's number, from 1.
func (l *Lines) Number() int { return l.number }

// Err returns the error that ended the reading, or nil at the end of the file.
func (l *Lines) Err() error {
	if l.err != nil || l.scanner == nil {
		return l.err
	}
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than 1 GiB", l.number+len(l.ahead)+1)
	}
	return err
}

// Errorf returns an error that names the line.
func (l *Lines) Errorf(format string, args ...any) error {
	return AtLine(max(l.number, 1), fmt.Errorf(format, args...))
}

// AtLine names a line in err, unless that is nil.
func AtLine(number int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", number, err)
}

// A Stream hands lines to a parser that wants an io.Reader, with LF for every
// ending. It steps to a line only when the parser asks for it.
type Stream struct {
	Lines   *Lines
	rest    []byte
	pending bool // rest and its ending are still to be given

	held, reserved int // bytes given since the parser last let go, and asked for
}

// Start makes line the next that is given.
func (s *Stream) Start(line []byte) { s.rest, s.pending = line, true }

// Release says that the parser no longer holds what it has read.
func (s *Stream) Release() { s.held, s.reserved = 0, 0 }

func (s *Stream) Read(p []byte) (int, error) {
	if !s.pending {
		if !s.Lines.Next() {
			return 0, cmp.Or(s.Lines.Err(), io.EOF)
		}
		s.Start(s.Lines.Bytes())
	}
	n := copy(p, s.rest)
	s.rest = s.rest[n:]
	if n < len(p) {
		p[n] = '\n'
		n++
		s.pending = false
	}
	s.held += n
	if s.held <= s.reserved {
		return n, nil
	}
	// For a cell of one byte, encoding/csv keeps a string, an offset and a position.
	const parserBytes = 32
	s.reserved = 2 * s.held
	if err := memory.Reserve(parserBytes * float64(s.reserved)); err != nil {
		return 0, memory.For(err, "line %d", s.Lines.Number())
	}
	return n, nil
}

// WithContext returns a reader that fails once ctx has ended.
func WithContext(ctx context.Context, r io.Reader) io.Reader { return cancellable{ctx, r} }

type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
