package text

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// However the text is cut into reads, its lines are those of a plain split.
func FuzzLines(f *testing.F) {
	f.Add("a\r\n\r\nb\rc\n\n\rd")
	f.Add(strings.Repeat("long", bufferSize/2) + "\r\n" + strings.Repeat("x", bufferSize) + "\r")
	f.Fuzz(func(t *testing.T, content string) {
		content = "." + content // not a byte order mark
		want := strings.Split(strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n"), "\n")
		for _, lines := range []*Lines{NewLines(strings.NewReader(content)), NewLines(iotest.OneByteReader(strings.NewReader(content)))} {
			var got []string
			lines.Sample() // which must take nothing away
			for lines.Next() {
				got = append(got, string(lines.Bytes()))
			}
			if lines.Err() != nil || !slices.Equal(got, want) {
				t.Errorf("error %v, lines %.20q, want %.20q", lines.Err(), got, want)
			}
		}
	})
}
