package pile

import (
	"fmt"
	"iter"
	"strings"
)

// An octal holds, for each take from 0, the piles that it may leave.
type octal []uint8

const (
	leavesNone = 1 << iota
	leavesOne
	leavesTwo

	maxDigits = 1000
)

func parseOctal(code string) (octal, error) {
	whole, digits, _ := strings.Cut(strings.TrimSpace(code), ".")
	if whole == "" && digits != "" {
		whole = "0"
	}
	if whole != "0" && whole != "4" || strings.Trim(digits, "01234567") != "" {
		return nil, fmt.Errorf("%.60q is not an octal code: write 0 or 4, a point, and digits from 0 to 7, as in 0.77", code)
	}
	if len(digits) > maxDigits {
		return nil, fmt.Errorf("an octal code has at most %d digits", maxDigits)
	}
	o := octal(whole + strings.TrimRight(digits, "0"))
	for i := range o {
		o[i] -= '0'
	}
	return o, nil
}

// moves yields the moves in a pile of n. It splits off at most maxSplit.
func (o octal) moves(n, maxSplit int64) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for take := range min(int64(len(o)-1), n) + 1 {
			m := Move{Take: take, Leave: n - take}
			if o.allows(m) && !yield(m) {
				return
			}
			for m.Split = 1; m.Split <= min(m.Leave/2, maxSplit) && o.allows(m); m.Split++ {
				if !yield(m) {
					return
				}
			}
		}
	}
}

func (o octal) allows(m Move) bool {
	switch {
	case m.Take >= int64(len(o)):
		return false
	case m.Split > 0:
		return o[m.Take]&leavesTwo != 0 && m.Split < m.Leave
	case m.Leave > 0:
		return o[m.Take]&leavesOne != 0
	}
	return o[m.Take]&leavesNone != 0
}

// splits returns the takes that may leave two piles.
func (o octal) splits() (takes []int) {
	for take, digit := range o {
		if digit&leavesTwo != 0 {
			takes = append(takes, take)
		}
	}
	return takes
}
