package question

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/internal/text"
)

// maxRates bounds those of one range.
const maxRates = 10_000

var (
	decimalComma = regexp.MustCompile(`(^|[,:/])\s*\d+,\d+\s*%?\s*($|[,:/]|\.\.)`)
	decimalForm  = regexp.MustCompile(`^(\d{1,20}\.?\d{0,20}|\.\d{1,20})([eE][-+]?\d{1,2})?$`)
)

// Rates reads some rates, parted by commas. FROM..TO/STEP stands for a range of them.
func Rates(typed string) (rates []sweep.Rate, err error) {
	if decimalComma.MatchString(typed) {
		return nil, fmt.Errorf("a comma parts two rates, so write %s with points, as in 0.1,0.2", text.Quote(typed))
	}
	for part := range strings.SplitSeq(typed, ",") {
		more := make([]sweep.Rate, 1)
		if strings.Contains(part, "..") {
			more, err = rateRange(part)
		} else {
			more[0], err = Rate(part)
		}
		if err != nil {
			return nil, err
		}
		rates = append(rates, more...)
	}
	return rates, nil
}

// rateRange steps in fractions, so that each rate is the one that typing it would give.
func rateRange(typed string) (rates []sweep.Rate, err error) {
	first, rest, _ := strings.Cut(typed, "..")
	last, step, _ := strings.Cut(rest, "/")
	rate, to, by := fraction(first), fraction(last), fraction(step)
	if rate == nil || to == nil || by == nil || by.Sign() == 0 || rate.Cmp(to) > 0 || to.Cmp(big.NewRat(1, 1)) > 0 {
		return nil, fmt.Errorf("%s is not a rising range of rates from 0 to 1 with its step, such as 0.05..0.4/0.05", text.Quote(typed))
	}
	for ; rate.Cmp(to) <= 0; rate.Add(rate, by) {
		if len(rates) == maxRates {
			return nil, fmt.Errorf("a range has at most %d rates", maxRates)
		}
		value, _ := rate.Float64()
		rates = append(rates, sweep.Rate{value, value})
	}
	return rates, nil
}

// fraction returns nil for what is not a decimal number or a percentage.
func fraction(typed string) *big.Rat {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(typed), "%")
	if !decimalForm.MatchString(digits) {
		return nil
	}
	value, _ := new(big.Rat).SetString(digits)
	if isPercent {
		value.Quo(value, big.NewRat(100, 1))
	}
	return value
}

var groupedSide = regexp.MustCompile(`,0\d\d`)

// Sizes reads one size or, if there may be several, some that are parted by commas. A comma
// may also group the digits of one.
func Sizes(typed string, several bool) (sizes [][2]int, err error) {
	rows, cols, oneErr := Size(typed)
	parts := strings.Split(typed, ",")
	if len(parts) == 1 || oneErr == nil && !several || groupedSide.MatchString(typed) || oneErr == nil && strings.ContainsAny(typed, "xX×*") {
		return [][2]int{{rows, cols}}, oneErr
	}
	if oneErr == nil && (board.Geometry{}).Check(rows, cols) == nil {
		return nil, errors.New(text.Quote(typed) + " may be one size or several; drop the comma, or put a space after it")
	}
	for _, part := range parts {
		rows, cols, err := Size(part)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, [2]int{rows, cols})
	}
	return sizes, nil
}
