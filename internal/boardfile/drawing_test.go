package boardfile

import (
	"bytes"
	"image"
	"image/png"
	"testing"
)

func FuzzStamp(f *testing.F) {
	f.Add([]byte("\xff\xff\xff\xfftEXt"+sizeKeyword+"2 x"), 5, 7)
	f.Fuzz(func(t *testing.T, chunks []byte, rows, cols int) {
		readStamp(append(make([]byte, signatureBytes), chunks...)) // any bytes at all
		var file bytes.Buffer
		if err := png.Encode(Stamp(&file, rows, cols), image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
			t.Fatal(err)
		}
		gotRows, gotCols := readStamp(file.Bytes())
		if _, err := png.Decode(&file); err != nil || gotRows != rows || gotCols != cols {
			t.Errorf("%d x %d comes back as %d x %d, with error %v", rows, cols, gotRows, gotCols, err)
		}
	})
}
