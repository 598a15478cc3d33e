package graphfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/internal/text"
)

// maxDeclared bounds the counts in a header, so that their sums cannot overflow.
const maxDeclared = 1 << 61

// readCounts reads the fields of a header, which must be as many as its form has.
func readCounts(fields []string, form string) ([]int64, error) {
	counts := make([]int64, len(strings.Fields(form)))
	if len(fields) != len(counts) {
		return nil, fmt.Errorf("expected %q, not %s", form, text.Quote(strings.Join(fields, " ")))
	}
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 10, 64)
		if err != nil || n > maxDeclared {
			return nil, fmt.Errorf("expected %q, but %s is not a count from 0 to 2^61", form, text.Quote(field))
		}
		counts[i] = int64(n)
	}
	return counts, nil
}

// readEntry reads the two numbers that a line starts with, which must be from 1
// to rows and from 1 to cols. It returns the rest of the line too.
func readEntry(line []byte, rows, cols int64) (u, v uint64, rest []byte, err error) {
	u, v, rest, ok := twoNumbers(line, ' ')
	if !ok {
		fields := bytes.Fields(line)
		var errU, errV error
		if len(fields) >= 2 {
			u, errU = strconv.ParseUint(strings.TrimPrefix(string(fields[0]), "+"), 10, 64)
			v, errV = strconv.ParseUint(strings.TrimPrefix(string(fields[1]), "+"), 10, 64)
		}
		if len(fields) < 2 || errU != nil || errV != nil {
			return 0, 0, nil, fmt.Errorf("expected two whole numbers, not %s", text.Quote(line))
		}
		rest = bytes.Join(fields[2:], []byte(" "))
	}
	if u-1 >= uint64(rows) || v-1 >= uint64(cols) { // 0 wraps round
		return 0, 0, nil, fmt.Errorf("the entry %d %d is outside 1..%d and 1..%d", u, v, rows, cols)
	}
	return u, v, trim(rest), nil
}

// checkCount compares the entries that were read with the header's promise.
func checkCount(declared, found int64) error {
	if declared == found {
		return nil
	}
	return fmt.Errorf("the header declares %d entries, but the file has %d", declared, found)
}

// trim is bytes.TrimSpace, made quick for lines that need nothing, or one space.
func trim(line []byte) []byte {
	if n := len(line); n == 0 || line[0] > ' ' && line[n-1] > ' ' {
		return line
	} else if n > 1 && line[1] > ' ' && line[0] == ' ' && line[n-1] > ' ' {
		return line[1:]
	}
	return bytes.Trim(line, " \t\v\f\x1a")
}
