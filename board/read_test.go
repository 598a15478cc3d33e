package board

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

const sample = ".##\n...\n#.#\n"

func TestReadsBoardsAsPeopleSaveThem(t *testing.T) {
	for text, hole := range map[string]string{
		sample:                                    "",
		"\ufeff.##\r\n\r\n...\r\n#.#":             "",
		".##\r...\r#.#\r\x1a":                     "",
		"  .##  \n  ...\n  #.#\t\n":               "",
		"3 3\n" + sample:                          "",
		"# My maze\n\n3,3\n" + sample:             "",
		"Holes: 4\n\nB##\nBba\n#A#\n":             "",
		". # #\n.  . .\n# . #\n":                  "",
		"Maze,,\n.,#,#\n,,\n.,.,.\n#,.,#\n":       "",
		".;#;#;\n.;.;.;\n#;.;#;\n":                "",
		",.,#,#\n,.,.,.\n,#,.,#\n":                "",
		"\".\"\t\"#\"\t\"#\"\n.\t.\t.\n#\t.\t#\n": "",
		"\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00": "",
		"011\n000\n101\n":                                     "1",
		"c1,c2,c3\n0,1,1\n0,0,0\n1,0,1\n":                     "1",
		"0.0e0 1.0e0 1.0e0\n0 0 0\n1.0 0 1\n":                 "1",
		"oXx\nSoE\nXoX\n":                                     "x",
		"·██\n···\n█·█\n":                                     "█",
		"no,yes,yes\nno,no,no\nyes,no,yes\n":                  "YES",
		"3\n" + sample:                                        "",
		"```\n" + sample + "```\n":                            "",
		"Map\n" + sample:                                      "",
		"grid = [\n  '.##',\n  '...',\n  '#.#',\n]\n":         "",
		`[[".", "#", "#"], [".", ".", "."], ["#", ".", "#"]]`: "",
		"\".##\",\n\"...\",\n\"#.#\"\n":                       "",
		"My maze\n[[0, 1, 1],\n [0, 0, 0],\n [1, 0, 1]]\n":    "1",
		"[[0 1 1]\n [0 0 0]\n [1 0 1]]\n":                     "1",
		"array([[False,  True,  True],\n [False, False, False],\n [ True, False,  True]])": "true",
		"[0, 1, 1]\n[0, 0, 0]\n[1, 0, 1]\n":                                                "1",
		",0,1,2\n0,0,1,1\n1,0,0,0\n2,1,0,1\n":                                              "1",
		",x,y,z\nx,0,1,1\ny,0,0,0\nz,1,0,1\n":                                              "1",
		"\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 1\n\"2\" 0 0 0\n\"3\" 1 0 1\n":                    "1",
		"row,left,middle,right\n1,0,1,1\n2,0,0,0\n3,1,0,1\n":                               "1",
		" ##\n   \n# #\n": "#",
		".  \n...\n . \n": " ",
	} {
		if b, err := Read(strings.NewReader(text), ReadOptions{Hole: hole}); err != nil || b.String() != sample {
			t.Errorf("%q: error %v, board\n%v", text, err, b)
		}
	}
	for text, want := range map[string]string{"1 1\n0 1\n": "##\n.#\n", "1 1\n0\n": ".\n", "1 1\n": "##\n", "2 2\n1 1\n1 0\n": "##\n#.\n",
		"SooE\no1oo\n": "....\n.#..\n", "Maze\n0100\n": ".#..\n", "11111\n1   1\n": "#####\n#...#\n", "   \n 1 \n   \n": "...\n.#.\n...\n",
		"1START1\n1.....1\n": "#.....#\n#.....#\n", "1 1 1\n1   1\n1 1 1\n": "#.#.#\n#...#\n#.#.#\n",
	} {
		if b, err := Read(strings.NewReader(text), ReadOptions{Hole: "1"}); err != nil || b.String() != want {
			t.Errorf("%q: error %v, board\n%v", text, err, b)
		}
	}
}

var mask = &image.Gray{Pix: []byte{0, 1, 1, 0, 0, 0, 1, 0, 1}, Stride: 3, Rect: image.Rect(0, 0, 3, 3)}

func TestOptionsChooseAndNotesTell(t *testing.T) {
	for _, c := range []struct {
		text        string
		options     ReadOptions
		want, notes string
	}{
		{encode(mask), ReadOptions{Hole: "1"}, sample, "[] []"},
		{"START\n..#..\n", ReadOptions{Hole: "#", Header: "yes"}, "..#..\n", "[{1 1 header}] []"},
		{"START\n..#..\n", ReadOptions{Hole: "#", Header: "no"}, ".....\n..#..\n", "[] []"},
		{" ###\n # #\n ###\n", ReadOptions{Hole: "#", Spaces: "padding"}, "###\n#.#\n###\n", "[] []"},
		{"# #\n# #\n", ReadOptions{Hole: "#", Spaces: "squares"}, "#.#\n#.#\n", "[] []"},
		{"# #\n# #\n", ReadOptions{Hole: "#", Spaces: "padding"}, "##\n##\n", "[] []"},
		{"My maze\nfor Monday\n\n,0,1\n0,0,1\n", ReadOptions{Hole: "1"}, ".#\n", "[{1 2 title} {4 4 header}] [1]"},
	} {
		c.options.Notes = new(Notes)
		b, err := Read(strings.NewReader(c.text), c.options)
		if notes := fmt.Sprint(c.options.Notes.Skipped, c.options.Notes.IgnoredColumns); err != nil || b.String() != c.want || notes != c.notes {
			t.Errorf("%q: error %v, notes %s, board\n%v", c.text, err, notes, b)
		}
	}
}

func TestReadErrorsNameTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", "no board"},
		{"...\n\n..\n", "", "line 3: this row has 2 cells"},
		{"...\n.x.\n", "", `line 2: cell 2: it holds "x"`},
		{"010\n000\n", "", "not obvious"},
		{"1 1\n0 1\n", "", "not obvious"},
		{"010\n000\n", "X", `no "X"`},
		{"4 3\n" + sample, "", "given as 4 x 3"},
		{".,.,.\n#,,#\n", "", "line 2: cell 2: it is empty"},
		{"0,1,2\n0,1,1\n", "1", "may be a header, or a row"},
		{"1,0,1\n2,0,0\n3,1,0\n", "1", "number the rows"},
		{"#START#\n#.....#\n#.###.#\n", "", `line 1: cell 2: it holds "S"`},
		{"#START##\n#.....#\n#.###.#\n", "#", "line 2: this row has 7 cells"},
		{"START\n.....\n..#..\n", "#", "may be a header, or a row"},
		{"OXO\nOX\nOXO\n", "X", "line 2: this row has 2 cells"},
		{" 11111\n 1   1\n", "1", "spaces may be squares"},
		{"# #\n# #\n", "#", "spaces may be squares"},
		{".##,...,#.#\n", "#", "more than one mark"},
		{"[[0, 1],\n [1, 0]", "1", "does not close"},
		{"<?xml version=\"1.0\"?>\n<svg>\n", "", "SVG"},
		{encode(mask), "", "all its shades are dark"},
		{encode(mask), "7", "no pixel has the level 7"},
		{"\xff\xd8\xff\xe0\x00\x10JFIF", "", "neither text nor a PNG"},
		{strings.Repeat("....\n", 30), "", "line 26: the board is too large"},
	} {
		if _, err := Read(strings.NewReader(c[0]), ReadOptions{Hole: c[1], MaxSquares: 100}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: error %v, want %q", c[0], err, c[2])
		}
	}
}

func TestWrittenBoardsAreReadBack(t *testing.T) {
	testkit.Check(t, 200, func(t *rapid.T) {
		b := drawBoard(t)
		var files []string
		for _, sep := range []string{"", " ", ","} {
			var text strings.Builder
			for row := range strings.FieldsSeq(b.String()) {
				text.WriteString(strings.Join(strings.Split(row, ""), sep) + "\n")
			}
			files = append(files, text.String())
		}
		area, dark := image.Rect(0, 0, b.Cols(), b.Rows()), color.RGBA{0, 0, 200, 255}
		model := rapid.IntRange(0, 3).Draw(t, "model")
		picture := []draw.Image{image.NewGray(area), image.NewGray16(area), image.NewNRGBA(area), image.NewPaletted(area, color.Palette{color.Transparent, dark})}[model]
		if model < 2 { // the others start out transparent
			draw.Draw(picture, area, image.White, image.Point{}, draw.Src)
		}
		for v := range b.Order() {
			if b.IsHole(v) {
				picture.Set(v%b.Cols(), v/b.Cols(), dark)
			}
		}
		for _, file := range append(files, encode(picture)) {
			if got, err := Read(strings.NewReader(file), ReadOptions{}); err != nil || got.String() != b.String() || got.Holes() != b.Holes() {
				t.Fatalf("%.40q: error %v", file, err)
			}
		}
	})
}

func encode(picture image.Image) string {
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		panic(err)
	}
	return out.String()
}

func TestPictureHeaderAloneIsRefused(t *testing.T) {
	for side, want := range map[uint32]string{8000: "cut short", 100_000: "too large"} {
		file := []byte(encode(image.NewGray(image.Rect(0, 0, 1, 1))))
		binary.BigEndian.PutUint32(file[16:], side)
		binary.BigEndian.PutUint32(file[20:], side)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		if _, err := Read(bytes.NewReader(file), ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("side %d: error %v", side, err)
		}
	}
}

func TestSpacesBetweenQuotesAreSquares(t *testing.T) {
	const list = `[" # ", " # ", "   "]`
	if b, err := Read(strings.NewReader(list), ReadOptions{Hole: "#"}); err != nil || b.String() != ".#.\n.#.\n...\n" {
		t.Errorf("error %v, board\n%v", err, b)
	}
	if _, err := Read(strings.NewReader(list), ReadOptions{}); !errors.Is(err, ErrUnknownMark) {
		t.Errorf("without a mark for holes: error %v", err)
	}
	if _, err := Read(strings.NewReader(`[". . #"]`), ReadOptions{Hole: "#"}); err == nil || !strings.Contains(err.Error(), "only part the marks") {
		t.Errorf("beside dots: error %v", err)
	}
}

func TestABoardOfSpacesIsNotItsSizeLine(t *testing.T) {
	if b, err := Read(strings.NewReader("2 3\n   \n   \n"), ReadOptions{Hole: "#"}); err != nil || b.String() != "...\n...\n" {
		t.Errorf("error %v, board\n%v", err, b)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\n3 3\n"+sample, "")
	f.Add("b = [[0, 1],\n ['0', (1)]]", "1")
	f.Add(" # \n   \n", "#")
	f.Add("0;1;\n\"1\";0;\n", "1")
	f.Add(encode(image.NewGray(image.Rect(0, 0, 2, 3))), "")
	f.Fuzz(func(t *testing.T, text, hole string) {
		b, err := Read(strings.NewReader(text), ReadOptions{Hole: hole, MaxSquares: 1 << 16})
		if err == nil && strings.Count(b.String(), "#") != b.Holes() {
			t.Errorf("%d holes in\n%v", b.Holes(), b)
		}
	})
}
