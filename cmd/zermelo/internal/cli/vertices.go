package cli

import (
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/graphfile"
	"github.com/zermelo/zermelo/internal/text"
)

// vertexNames calls a vertex what its file does.
type vertexNames struct{ *graphfile.File }

// find tries the line as one name, then as names parted by commas, semicolons or
// tabs, and each of those as names parted by spaces.
func (n vertexNames) find(line string) ([]int, error) { return n.findBy(line, ",;\t\r\n", " ") }

func (n vertexNames) findBy(line string, separators ...string) (vertices []int, err error) {
	v, err := n.Find(line)
	if err != nil {
		v, err = n.Find(strings.Trim(line, ` "`))
	}
	if err == nil || len(separators) == 0 {
		return []int{v}, err
	}
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators[0], r) }) {
		more, err := n.findBy(part, separators[1:]...)
		if err != nil {
			return nil, err
		}
		vertices = append(vertices, more...)
	}
	return vertices, nil
}

// isTitle is false unless the vertices are numbers, since any words could be a name.
func (n vertexNames) IsTitle(line string) bool {
	return text.IsTitle(strings.Fields(line)) && n.Order() > 0 && !text.StartsWithLetter(n.Name(n.Order()-1))
}

func (n vertexNames) show(v int) answer.Move { return answer.Vertex(n.Name(v)) }

func (n vertexNames) appendCells(out []byte, v int) []byte { return render.AppendCell(out, n.Name(v)) }

func (vertexNames) pairColumns() string { return "vertex1,vertex2" }
