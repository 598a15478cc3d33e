package table

import (
	"reflect"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/text"
)

// Readings are chosen by the head, so it must be the rows that then come.
func FuzzTable(f *testing.F) {
	for _, content := range []string{"a,b\n\"c,\"\"d\n\",e\n", "# x\n1 2 {'w': 3}\n", "e = [(1, 2),\n (2, 3)]", "a: b, c\nb:\n", "u|v\n---\n1|2", ":\x00"} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		lines := text.NewLines(strings.NewReader(content))
		r := NewReader(lines, Sniff(lines, Rules{Separators: "\t;,|", Comments: AtStart, Keys: true}))
		head, whole := r.Head()
		for _, row := range head {
			if !r.Next() || r.Line != row.Line || !reflect.DeepEqual(r.Strings(), row.Strings()) {
				t.Fatalf("line %d is %q in the head, and then %q; %v", row.Line, row.Strings(), r.Strings(), r.Err())
			}
		}
		if whole && r.Next() {
			t.Errorf("line %d follows the whole head", r.Line)
		}
	})
}
