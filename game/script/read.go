package script

import (
	"fmt"
	"io"
	"strings"

	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/internal/text"
)

// MaxSize is the most bytes that a rule file may have.
const MaxSize = 16 << 20

// readCode returns a file's text, and refuses one that Starlark would misread without a word.
func readCode(name string, file io.Reader) (string, error) {
	content, err := io.ReadAll(io.LimitReader(text.Decode(file), MaxSize+1))
	if err != nil {
		return "", err
	}
	if len(content) > MaxSize {
		return "", fmt.Errorf("%s: a rule file may have at most %d MiB", name, MaxSize>>20)
	}
	code := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	// Starlark takes a NUL for the end of the file.
	if before, _, found := strings.Cut(code, "\x00"); found {
		return "", &Error{File: name, Line: 1 + strings.Count(before, "\n"), Message: "there is a NUL byte, so this is not a text file"}
	}
	if line := tabThatMatters(code); line > 0 {
		return "", &Error{File: name, Line: line, Message: "what this line belongs to depends on how wide a tab is", Hint: "indent with only spaces, or only tabs"}
	}
	return code, nil
}

// tabThatMatters returns the first line whose block differs between Starlark's tabs of 8 and an editor's of 4, or 0.
func tabThatMatters(code string) int {
	if !strings.Contains(code, "\t") {
		return 0
	}
	wide, narrow := nesting(code), nesting(strings.ReplaceAll(code, "\t", "    "))
	for i := range min(len(wide), len(narrow)) {
		if wide[i] != narrow[i] {
			return wide[i].line
		}
	}
	return 0
}

type nested struct{ line, depth int }

// nesting returns how deep each statement is, or nil if the code does not parse.
func nesting(code string) (statements []nested) {
	file, err := language.Parse("", code, 0)
	if err != nil {
		return nil
	}
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		if s, ok := node.(syntax.Stmt); ok {
			statements = append(statements, nested{int(syntax.Start(s).Line), depth})
		}
		depth++
		return true
	})
	return statements
}
