package graphfile

import (
	"bytes"
	"math"

	"github.com/zermelo/zermelo/internal/csr"
	"github.com/zermelo/zermelo/internal/table"
	"github.com/zermelo/zermelo/internal/text"
)

// Most rows of a large edge list are two plain numbers or two plain words, and perhaps
// a weight. The shortcut does for them just what [edgeList.add] would. Ends that need
// a table wait until a batch of them can be looked up together.

// A backlog is the ends that wait, two for each edge.
type backlog struct {
	ends  []waitingEnd
	bytes []byte       // of the names
	keys  [2][]nameKey // of the names, for each end
}

type waitingEnd struct {
	number   uint64
	from, to int // of a name, in bytes; equal for a number
}

// shortcut returns the quick way through the lines, or nil if there is none yet.
func (e *edgeList) shortcut() func(line []byte) bool {
	if e.rows == 0 || e.columns != [2]int{0, 1} || e.typeColumn >= 0 || e.t.noShortcut {
		return nil
	}
	sep := e.t.rows.Separator
	takesThird := len(e.header) != 2 || sep == table.Blanks
	noteRest := func(rest []byte) bool {
		if e.err != nil || len(rest) > 0 && (!takesThird || !e.noteWeight(rest[1:])) {
			return false
		}
		if len(rest) == 0 {
			e.widths |= 1 << 2
		}
		e.rows++
		e.lastLine = 0
		return true
	}
	return func(line []byte) bool {
		if u, v, rest, ok := twoNumbers(line, sep); ok {
			if !noteRest(rest) {
				return false
			}
			e.addNumbersSoon(u, v)
			return true
		}
		u, v, rest, ok := twoWords(line, sep)
		if !ok || !e.areNames(u, v) || !noteRest(rest) {
			return false
		}
		e.lastLine = e.t.Number()
		e.waiting.addWord(0, u)
		e.waiting.addWord(1, v)
		e.addIfFull()
		return true
	}
}

// areNames reports whether two plain words can only be the names that they spell.
func (e *edgeList) areNames(u, v []byte) bool {
	if e.t.Case == IgnoreCase || text.IsMissing(u) || text.IsMissing(v) || e.keepsDirections && saysNone(v) {
		return false
	}
	return !e.hasHeader || !bytes.Equal(u, e.t.head[0].Cells[0])
}

// noteWeight reports whether a third cell is a number other than zero, and notes it if so.
func (e *edgeList) noteWeight(cell []byte) bool {
	if number, zero := text.ScanNumber(cell); !number || zero {
		return false
	}
	e.widths |= 1 << 3
	e.widest = max(e.widest, 3)
	if !e.wholeThird {
		_, e.wholeThird = plainNumber(cell)
	}
	return true
}

func (e *edgeList) addNumbersSoon(u, v uint64) {
	if u|v <= math.MaxInt32 && len(e.waiting.ends) == 0 {
		e.err = e.builder.add(int32(u), int32(v))
		return
	}
	e.waiting.ends = append(e.waiting.ends, waitingEnd{number: u}, waitingEnd{number: v})
	e.addIfFull()
}

func (b *backlog) addWord(end int, word []byte) {
	if n, ok := plainNumber(word); ok {
		b.ends = append(b.ends, waitingEnd{number: n})
		return
	}
	from := len(b.bytes)
	b.bytes = append(b.bytes, word...)
	b.ends = append(b.ends, waitingEnd{from: from, to: len(b.bytes)})
	b.keys[end] = append(b.keys[end], keyOf(word))
}

func (e *edgeList) addIfFull() {
	if len(e.waiting.ends) == 2*batchSize {
		e.addWaiting()
	}
}

func (e *edgeList) addWaiting() {
	b := &e.waiting
	if len(b.ends) == 0 {
		return
	}
	e.sets[0].names.warm(b.keys[0])
	e.sets[1].names.warm(b.keys[1])
	for i, end := range b.ends {
		if end.number > math.MaxInt32 {
			e.sets[i%2].large.warm(end.number)
		}
	}
	var codes [2]int32
	var named [2]int
	for i := 0; i < len(b.ends) && e.err == nil; i++ {
		end, side := b.ends[i], i%2
		if end.from == end.to {
			codes[side] = e.sets[side].number(end.number)
		} else {
			codes[side] = nameCode(e.sets[side].names.internAt(b.keys[side][named[side]], b.bytes[end.from:end.to]))
			named[side]++
		}
		if side == 1 {
			e.err = e.builder.add(codes[0], codes[1])
		}
	}
	e.last = csr.Edge{U: codes[0], V: codes[1]}
	b.ends, b.bytes, b.keys = b.ends[:0], b.bytes[:0], [2][]nameKey{b.keys[0][:0], b.keys[1][:0]}
}

// twoNumbers reads the two plain numbers that a line starts with.
func twoNumbers(line []byte, sep byte) (u, v uint64, rest []byte, ok bool) {
	u, length := leadingNumber(line)
	line, ok = afterCell(line, length, sep)
	if !ok {
		return 0, 0, nil, false
	}
	v, length = leadingNumber(line)
	return u, v, line[length:], length > 0 && endsCell(line[length:], sep)
}

// twoWords is twoNumbers for plain words.
func twoWords(line []byte, sep byte) (u, v, rest []byte, ok bool) {
	u = line[:leadingWord(line)]
	line, ok = afterCell(line, len(u), sep)
	if !ok {
		return nil, nil, nil, false
	}
	length := leadingWord(line)
	return u, line[:length], line[length:], length > 0 && endsCell(line[length:], sep)
}

// afterCell returns what follows a first cell of that length, its separator and any spaces.
func afterCell(line []byte, length int, sep byte) (rest []byte, ok bool) {
	if length == 0 || length == len(line) || !endsCell(line[length:], sep) {
		return nil, false
	}
	for length++; length < len(line) && line[length] == ' '; {
		length++
	}
	return line[length:], true
}

// endsCell reports whether what follows a cell is nothing, or starts with sep or, if that is a space, any blank.
func endsCell(rest []byte, sep byte) bool {
	return len(rest) == 0 || rest[0] == sep || sep == ' ' && rest[0] == '\t'
}

// leadingWord returns the length of the plain word that a line starts with: one in
// ASCII that could be no comment, arrow, quotation or fraction.
func leadingWord(line []byte) int {
	if len(line) == 0 || wordBytes[line[0]] != alphanumeric {
		return 0
	}
	allowed := uint8(alphanumeric | joining)
	if text.IsDigit(line[0]) {
		allowed = alphanumeric
	}
	for i, c := range line {
		if wordBytes[c]&allowed == 0 {
			return i
		}
	}
	return len(line)
}

const alphanumeric, joining = 1, 2

var wordBytes = func() (kinds [256]uint8) {
	for _, c := range "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" {
		kinds[c] = alphanumeric
	}
	for _, c := range "-./@" {
		kinds[c] = joining
	}
	return kinds
}()
