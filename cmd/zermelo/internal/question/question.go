// Package question reads what users type in both the command and the page.
package question

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/internal/text"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

// Size reads N, or ROWSxCOLUMNS.
func Size(typed string) (rows, cols int, err error) {
	first, second, two := strings.Cut(strings.NewReplacer("X", "x", "×", "x", "*", "x").Replace(typed), "x")
	if !two {
		second = first
	}
	r, rowsErr := intset.ParseNumber(first)
	c, colsErr := intset.ParseNumber(second)
	return int(r), int(c), cmp.Or(rowsErr, colsErr)
}

// Rate reads RATE or EVEN:ODD, each a fraction or a percentage.
func Rate(typed string) (rate sweep.Rate, err error) {
	even, odd, two := strings.Cut(typed, ":")
	if !two {
		odd = even
	}
	for i, part := range [2]string{even, odd} {
		part = strings.TrimSpace(part)
		if percent, ok := strings.CutSuffix(part, "%"); ok {
			part = percent + "e-2"
		}
		rate[i], err = strconv.ParseFloat(part, 64)
		if err != nil || !(rate[i] >= 0 && rate[i] <= 1) {
			return rate, fmt.Errorf("%.60q is not a rate from 0 to 1, such as 0.1, 10%% or 0.1:0.2", typed)
		}
		rate[i] += 0 // not -0
	}
	return rate, nil
}

var pileWord = regexp.MustCompile(`(?i)(^|[^\pL])(n|pile|heap|stones|size|half)($|\PL)`)

// ExplainRule adds to the error in a rule's set, if its text seems to speak of the pile.
func ExplainRule(typed string, err error) error {
	if err == nil || strings.Contains(typed, "@") || !pileWord.MatchString(typed) {
		return err
	}
	return fmt.Errorf("%s depends on the pile, and a set cannot; a rule file can: see 'zermelo game --help'", text.Quote(typed))
}

// CheckTake returns an error for a set of takes that is plainly a mistake,
// because it holds nothing above 0.
func CheckTake(take intset.Set) error {
	if bound, _ := take.Bound(); bound < 1 {
		return fmt.Errorf("%q allows no move, since a take is at least 1", take)
	}
	return nil
}

// PileMoves reads the moves of a game, one after another. It checks only that
// the stones are there.
type PileMoves struct {
	piles []int64
	Moves []pile.Move
}

// NewPileMoves is for a game that starts with some piles.
func NewPileMoves(piles []int64) *PileMoves { return &PileMoves{piles: slices.Clone(piles)} }

// Add reads PILE:TAKE, or PILE:TAKE:SPLIT. While there is one pile, TAKE will do.
func (p *PileMoves) Add(code string) error {
	fields := strings.Split(code, ":")
	if len(fields) == 1 && len(p.piles) == 1 {
		fields = []string{"1", code}
	}
	if len(fields) != 2 && len(fields) != 3 {
		return fmt.Errorf("a move is PILE:TAKE or PILE:TAKE:SPLIT, not %s", text.Quote(code))
	}
	var numbers [3]int64
	for i, field := range fields {
		n, err := intset.ParseNumber(field)
		if err != nil {
			return err
		}
		numbers[i] = n
	}
	index, take, split := numbers[0], numbers[1], numbers[2]
	if index < 1 || index > int64(len(p.piles)) {
		return fmt.Errorf("there is no pile %d", index)
	}
	m := pile.Move{Pile: int(index - 1), Take: take, Leave: p.piles[index-1] - take, Split: split}
	if m.Leave < m.Split {
		return fmt.Errorf("pile %d has only %d stones", index, p.piles[m.Pile])
	}
	p.Moves = append(p.Moves, m)
	p.piles[m.Pile] = m.Leave - m.Split
	if m.Split > 0 {
		p.piles = slices.Insert(p.piles, m.Pile+1, m.Split)
	}
	return nil
}
