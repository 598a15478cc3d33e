package graphfile

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

func TestNameTableMatchesAMap(t *testing.T) {
	testkit.Check(t, 100, func(t *rapid.T) {
		var table nameTable
		twin := map[string]int32{}
		for _, name := range rapid.SliceOfN(rapid.StringMatching(`(\x00{9})?\x00{0,4}[a\x01]{0,2}`), 40, 200).Draw(t, "names") {
			_, known := twin[name]
			if !known {
				twin[name] = int32(len(twin))
			}
			if table.has(name) != known || table.intern([]byte(name)) != twin[name] {
				t.Fatalf("%q is not name %d", name, twin[name])
			}
		}
	})
}
