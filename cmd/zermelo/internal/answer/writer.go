// Package answer holds the typed answers that the command and the page share.
// encoding/json writes each as docs/formats.md describes, and each says itself in words.
package answer

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
)

// A Part is a piece of an answer. As JSON it is an object, whose fields become
// those of the answer, or an item of a list.
type Part interface {
	// AppendWords appends whole lines.
	AppendWords(out []byte) []byte
}

// A Writer writes one answer: lines of words, or one JSON object.
//
// It writes in large pieces that end between two items. So a short answer appears
// whole or not at all, and a long one streams.
type Writer struct {
	Out  io.Writer
	JSON bool

	buffer []byte
	opened bool   // the object has a field
	drain  func() // moves the items that a list holds back into the buffer
	err    error
}

const (
	flushSize = 64 << 10
	// Items are encoded this many at a time, which spreads the cost of a call.
	batchItems = 1024
)

// Say adds a line that the JSON has no field for.
func (w *Writer) Say(format string, args ...any) {
	if !w.JSON {
		w.buffer = appendLine(w.buffer, format, args...)
	}
}

// Add adds some parts.
func (w *Writer) Add(parts ...Part) {
	for _, part := range parts {
		if w.JSON {
			w.addFields(encode(part))
		} else {
			w.buffer = part.AppendWords(w.buffer)
		}
	}
}

// encode returns what stands between the brackets of an object or an array.
func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // answers hold only numbers, strings and what holds them
	}
	return data[1 : len(data)-1]
}

func (w *Writer) addFields(fields []byte) {
	if len(fields) == 0 {
		return
	}
	before := byte('{')
	if w.opened {
		before = ','
	}
	w.opened = true
	w.buffer = append(w.buffer, before)
	w.buffer = append(w.buffer, fields...)
}

// List adds a field whose items stream, up to the first error.
func List[T Part](w *Writer, key string, items iter.Seq2[T, error]) error {
	return ListAs(w, key, items, func(item T) T { return item })
}

// ListAs is [List] for items that are something plainer as JSON.
func ListAs[T Part, J any](w *Writer, key string, items iter.Seq2[T, error], plain func(T) J) error {
	var batch []J
	if w.JSON {
		w.addFields(append(encode([]string{key}), ":["...))
		comma := ""
		w.drain = func() {
			if len(batch) > 0 {
				w.buffer = append(w.buffer, comma...)
				w.buffer = append(w.buffer, encode(batch)...)
				batch, comma = batch[:0], ","
			}
		}
		defer func() { w.drain = nil }()
	}
	for item, err := range items {
		if err != nil {
			return err
		}
		if w.JSON {
			batch = append(batch, plain(item))
		} else {
			w.buffer = item.AppendWords(w.buffer)
		}
		if len(batch) == batchItems {
			w.drain()
		}
		if len(w.buffer) >= flushSize && w.Flush() != nil {
			break
		}
	}
	if w.JSON {
		w.drain()
		w.buffer = append(w.buffer, ']')
	}
	return w.err
}

// Write adds to the words.
func (w *Writer) Write(text []byte) (int, error) {
	w.buffer = append(w.buffer, text...)
	if len(w.buffer) >= flushSize {
		return len(text), w.Flush()
	}
	return len(text), w.err
}

// Flush writes what there is so far. After an error, nothing more is written.
func (w *Writer) Flush() error {
	if w.drain != nil {
		w.drain()
	}
	if len(w.buffer) > 0 && w.err == nil {
		_, w.err = w.Out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
	return w.err
}

// Close ends the object, and writes what is left.
func (w *Writer) Close() error {
	if w.opened {
		w.buffer, w.opened = append(w.buffer, "}\n"...), false
	}
	return w.Flush()
}

// Map turns the items of a list into others, and passes its error on.
func Map[A, B any](items iter.Seq2[A, error], f func(A) B) iter.Seq2[B, error] {
	return func(yield func(B, error) bool) {
		for item, err := range items {
			var mapped B
			if err == nil {
				mapped = f(item)
			}
			if !yield(mapped, err) {
				return
			}
		}
	}
}

func appendLine(out []byte, format string, args ...any) []byte {
	return append(fmt.Appendf(out, format, args...), '\n')
}
