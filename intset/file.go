package intset

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// maxListed bounds the numbers in a file.
const maxListed = 100_000_000

// readList reads numbers parted by white space, commas or semicolons. It skips
// what follows a #, and title lines before the first number.
func readList(r io.Reader) (spans, error) {
	var members []int64
	lines := text.NewLines(r)
	for lines.Next() {
		line, _, _ := strings.Cut(string(lines.Bytes()), "#")
		fields := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"'`, r) })
		if len(members) == 0 && text.IsTitle(fields) {
			continue
		}
		// 1,000 alone on its line is a spreadsheet's thousand, or a list of two.
		if whole := strings.Trim(line, "\" \t,;"); strings.Contains(whole, ",") && groupedForm().MatchString(whole) {
			return spans{}, lines.Errorf("%s may be one number or several; drop the commas, or put a space after each", text.Quote(whole))
		}
		for _, field := range fields {
			n, err := ParseNumber(text.TrimZeroFraction(field))
			if err != nil {
				return spans{}, lines.Errorf("%v", err)
			}
			members = append(members, n)
		}
		if err := memory.Check(80*float64(len(members)), "the list"); err != nil {
			return spans{}, err
		}
		if len(members) > maxListed {
			return spans{}, fmt.Errorf("more than %d numbers", maxListed)
		}
	}
	if err := lines.Err(); err != nil {
		return spans{}, err
	}
	if len(members) == 0 {
		return spans{}, errors.New("no numbers in it")
	}
	return listed(members), nil
}
