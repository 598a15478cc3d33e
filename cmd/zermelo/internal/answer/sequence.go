package answer

import "math/big"

// A Sequence says what a list is of. Its words are the list alone.
type Sequence struct {
	Of   string `json:"of"`
	From int64  `json:"from"`
	To   int64  `json:"to"`
}

// AppendWords appends nothing.
func (Sequence) AppendWords(out []byte) []byte { return out }

// A Number stands alone on its line.
type Number int64

// AppendWords appends it.
func (n Number) AppendWords(out []byte) []byte { return append(appendNumber(out, "", int64(n)), '\n') }

// A Term is a pile and its value.
type Term struct {
	Pile  int64 `json:"pile"`
	Value int64 `json:"value"`
}

// AppendWords appends a line of an OEIS b-file.
func (t Term) AppendWords(out []byte) []byte {
	out = appendNumber(out, "", t.Pile)
	return append(appendNumber(out, " ", t.Value), '\n')
}

// A Record is the first pile with a value.
type Record Term

// AppendWords puts the value first.
func (r Record) AppendWords(out []byte) []byte { return Term{r.Value, r.Pile}.AppendWords(out) }

// A Total is how many starts have a result.
type Total struct {
	Count     *big.Int `json:"count"`
	Copies    int64    `json:"copies,omitzero"`
	Unordered bool     `json:"unordered,omitzero"`
	Modulus   int64    `json:"mod,omitzero"`
}

// AppendWords appends the number alone.
func (t Total) AppendWords(out []byte) []byte { return append(t.Count.Append(out, 10), '\n') }

// A Plot is one that was drawn.
type Plot struct {
	Points int    `json:"points"`
	File   string `json:"-"`
}

// AppendWords says where.
func (p Plot) AppendWords(out []byte) []byte {
	return appendLine(out, "Drew %s in %s.", Count(p.Points, "point"), Printable(p.File))
}

// A Server is where the page is.
type Server struct {
	URL string `json:"url"`
}

// AppendWords says so.
func (s Server) AppendWords(out []byte) []byte {
	return appendLine(out, "Open %s in a browser. Ctrl-C stops the server.", s.URL)
}
