package graphfile

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zermelo/zermelo/internal/text"
)

// A vertexSet hands out codes, which stand for vertices until the file ends. A
// number below 2^31 is its own code, so the usual file needs no table at all:
//
//	7                      7
//	the large numbers      -1, -3, -5, ...    ^(2*i)
//	the other names        -2, -4, -6, ...    ^(2*i + 1)
type vertexSet struct {
	large numberTable[uint64]
	names nameTable
}

// indexOf undoes a negative code.
func indexOf(code int32) (i int32, isName bool) { return ^code >> 1, ^code&1 == 1 }

func (s *vertexSet) number(n uint64) int32 {
	if n <= math.MaxInt32 {
		return int32(n)
	}
	return ^(2 * s.large.intern(n))
}

// numberOf undoes [vertexSet.number].
func (s *vertexSet) numberOf(code int32) uint64 {
	if code >= 0 {
		return uint64(code)
	}
	i, _ := indexOf(code)
	return s.large.numbers[i]
}

func (s *vertexSet) name(name []byte) int32 {
	if n, ok := plainNumber(name); ok {
		return s.number(n)
	}
	return nameCode(s.names.intern(name))
}

func nameCode(i int32) int32 { return ^(2*i + 1) }

// cell is [vertexSet.name] for a table. It undoes what programs do to a name
// there: they write a whole number as a float, and an accent as a character of its own.
func (s *vertexSet) cell(name []byte, c Case) int32 {
	const exactBelow = 1 << 53
	if len(name) > 0 && text.IsDigit(name[0]) && bytes.ContainsAny(name, ".+") {
		n, err := strconv.ParseFloat(string(name), 64)
		if err == nil && bytes.IndexByte(name, '+') > 0 && n == math.Floor(n) && n < exactBelow {
			return s.number(uint64(n))
		} else if err == nil {
			return s.name(name[:len(text.TrimZeroFraction(string(name)))])
		}
	}
	if c == IgnoreCase {
		name = bytes.ToLower(name)
	}
	return s.name(norm.NFC.Bytes(name))
}

// checkCase returns an error if two names differ only in letter case.
func (s *vertexSet) checkCase() error {
	spellings := map[string]string{}
	for _, name := range s.names.list {
		lower := strings.ToLower(name)
		if lower == name {
			continue
		}
		if s.names.has(lower) || spellings[lower] != "" {
			return text.Ambiguous("case", string(IgnoreCase), string(KeepCase),
				"%s and %s may be one vertex or two", text.Quote(name), text.Quote(cmp.Or(spellings[lower], lower)))
		}
		spellings[lower] = name
		const entryBytes = 96
		if err := s.names.tab.Add(len(name) + entryBytes); err != nil {
			return err
		}
	}
	return nil
}

// leadingNumber reads the number that text starts with, if it is written the one
// way that numbers are printed and has at most 19 digits. Otherwise its length is 0.
func leadingNumber(line []byte) (n uint64, length int) {
	for length < len(line) && text.IsDigit(line[length]) {
		n = n*10 + uint64(line[length]-'0')
		length++
	}
	if length > 19 || length > 1 && line[0] == '0' {
		return 0, 0
	}
	return n, length
}

// plainNumber reads a cell that is one such number.
func plainNumber(cell []byte) (uint64, bool) {
	n, length := leadingNumber(cell)
	return n, length > 0 && length == len(cell)
}
