package render

import (
	"io"
	"iter"
	"strconv"
	"strings"
)

// CSV writes a header, and a line for each item, which appendRow makes. Tables
// have up to 10^9 rows, and encoding/csv would need a string for every cell.
func CSV[K, V any](w io.Writer, header string, items iter.Seq2[K, V], appendRow func([]byte, K, V) []byte) error {
	const pieceBytes = 64 << 10 // written at once
	out := []byte(header + "\n")
	for key, value := range items {
		out = append(appendRow(out, key, value), '\n')
		if len(out) > pieceBytes {
			if _, err := w.Write(out); err != nil {
				return err
			}
			out = out[:0]
		}
	}
	_, err := w.Write(out)
	return err
}

// AppendCell appends a user's text as a cell of RFC 4180. A leading apostrophe
// keeps a spreadsheet from running it as a formula.
func AppendCell(out []byte, text string) []byte {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		if _, err := strconv.ParseInt(text, 10, 64); err != nil || text[0] != '-' {
			text = "'" + text
		}
	}
	if !strings.ContainsAny(text, "\",;\t\r\n") {
		return append(out, text...)
	}
	return append(out, `"`+strings.ReplaceAll(text, `"`, `""`)+`"`...)
}
