package script

import (
	"embed"
	"strings"
)

//go:embed games/*.star
var games embed.FS

// A Builtin is a rule file that comes with the package. No special code stands behind it.
type Builtin struct {
	Name    string // such as "nim"
	Summary string // its first line
	Source  string
}

// Builtins returns them, by name.
func Builtins() (all []Builtin) {
	files, _ := games.ReadDir("games") // it is there, or this would not compile
	for _, file := range files {
		content, _ := games.ReadFile("games/" + file.Name())
		summary, _, _ := strings.Cut(string(content), "\n")
		all = append(all, Builtin{strings.TrimSuffix(file.Name(), ".star"), strings.TrimPrefix(summary, "# "), string(content)})
	}
	return all
}
