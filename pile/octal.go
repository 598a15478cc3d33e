package pile

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/zermelo/zermelo/intset"
)

// An octal holds, for each take from 0, the piles that it may leave.
type octal struct {
	digits  []uint8
	endless bool // the last digit is also that of every greater take
}

const (
	leavesNone = 1 << iota
	leavesOne
	leavesTwo

	maxDigits = 1000
)

// octalNames are those of Berlekamp, Conway and Guy's Winning Ways.
var octalNames = map[string]string{
	"kayles": "0.77", "dawsons-chess": "0.137", "dawsons-kayles": "0.07", "officers": "0.6",
	"treblecross": "0.007", "guiles": "0.15", "nim": "0.3...", "laskers-nim": "4.3...",
}

// OctalCode returns the code of a game that has a name, such as "Dawson's Kayles",
// and any other text as it is.
func OctalCode(name string) string {
	letters := func(text string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), ""))
	}
	for known, code := range octalNames {
		if letters(known) == letters(name) {
			return code
		}
	}
	return name
}

func parseOctal(code string) (*octal, error) {
	o := new(octal)
	text := strings.TrimSpace(code)
	if strings.ContainsFunc(text, unicode.IsLetter) {
		text = OctalCode(text)
	}
	text, o.endless = strings.CutSuffix(strings.Replace(text, "…", "...", 1), "...")
	whole, digits, _ := strings.Cut(text, ".")
	if whole == "" && digits != "" {
		whole = "0"
	}
	switch {
	case whole != "0" && whole != "4" || strings.Trim(digits, "01234567") != "" || o.endless && digits == "":
		return nil, fmt.Errorf("%.60q is not an octal code: write 0 or 4, a point, and digits from 0 to 7, as in 0.77 or, if the last repeats for ever, 0.137...; or one of %s",
			code, strings.Join(slices.Sorted(maps.Keys(octalNames)), ", "))
	case len(digits) > maxDigits:
		return nil, fmt.Errorf("an octal code has at most %d digits", maxDigits)
	case o.endless && endsInRounds(digits):
		return nil, fmt.Errorf("%.60q seems to repeat several digits, and only the last can; if that is meant, write it twice", code)
	}
	o.endless = o.endless && !strings.HasSuffix(digits, "0")
	o.digits = []uint8(whole + strings.TrimRight(digits, "0"))
	for i := range o.digits {
		o.digits[i] -= '0'
	}
	return o, nil
}

// endsInRounds reports whether some digits end as 3030 or 137137 do.
func endsInRounds(digits string) bool {
	n := len(digits)
	for length := 1; 2*length <= n; length++ {
		if digits[n-length:] == digits[n-2*length:n-length] {
			return length > 1
		}
	}
	return false
}

// last returns the greatest take that has a digit of its own.
func (o *octal) last() int64 { return int64(len(o.digits) - 1) }

func (o *octal) digit(take int64) uint8 {
	if take > o.last() && !o.endless {
		return 0
	}
	return o.digits[min(take, o.last())]
}

// asTakes returns the takes of an endless code that is only a subtraction game.
func (o *octal) asTakes() (takes intset.Set, ok bool) {
	takes = intset.Range(o.last(), intset.Max)
	var listed []int64
	for take, digit := range o.digits {
		if digit == leavesNone|leavesOne {
			listed = append(listed, int64(take))
		} else if digit != 0 {
			return takes, false
		}
	}
	return intset.Or(takes, intset.Of(listed...)), o.endless
}

// moves yields the moves in a pile of n. It splits off at most maxSplit(take).
func (o *octal) moves(n int64, maxSplit func(take int64) int64) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for take := int64(0); take >= 0 && take <= n && (take <= o.last() || o.endless); take++ {
			if take > o.last() && o.digit(take) == leavesNone {
				take = n
			}
			m := Move{Take: take, Leave: n - take}
			if o.allows(m) && !yield(m) {
				return
			}
			if o.digit(take)&leavesTwo == 0 {
				continue
			}
			for most := min(m.Leave/2, maxSplit(take)); m.Split < most; {
				m.Split++
				if !yield(m) {
					return
				}
			}
		}
	}
}

func anySplit(int64) int64 { return intset.Max }

func (o *octal) allows(m Move) bool {
	switch digit := o.digit(m.Take); {
	case m.Split > 0:
		return digit&leavesTwo != 0 && m.Split < m.Leave
	case m.Leave > 0:
		return digit&leavesOne != 0
	default:
		return digit&leavesNone != 0
	}
}

// takesThat returns the takes, of those with a digit, that may leave so many piles.
func (o *octal) takesThat(leave uint8) (takes []int) {
	for take, digit := range o.digits {
		if digit&leave != 0 {
			takes = append(takes, take)
		}
	}
	return takes
}
