package intset

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	usertext "github.com/zermelo/zermelo/internal/text"
)

// The forms of a number: 1_000, 1.5e9, 10^18, and the last two with
// corrections, as in 10^9+7 and 2^62-1e9.
const (
	digitsForm = `\d+(?:_\d+)*`
	termForm   = `^(` + digitsForm + `)(?:(?:\.(\d+))?[eE]\+?(\d+)|\^(\d+))?`
)

var (
	numberForm  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(termForm) })
	groupedForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`) })
)

var errTooLarge = errors.New("is too large: the limit is 2^63-1")

// ParseNumber reads one whole number from 0 to [Max], exactly. It may be
// written 1000, 1_000, 1,000, 1e3, 10^3, 2^10-24 or 2e3-1e3.
func ParseNumber(text string) (int64, error) {
	plain := strings.TrimPrefix(strings.TrimSpace(text), "+")
	if n, err := strconv.ParseUint(plain, 10, 63); err == nil {
		return int64(n), nil
	}
	if groupedForm().MatchString(plain) {
		plain = strings.ReplaceAll(plain, ",", "")
	}
	unsigned := strings.TrimPrefix(plain, "-")
	n, length, err := scanNumber(unsigned)
	switch {
	case length == 0 || length < len(unsigned):
		err = errors.New("is not a whole number")
	case unsigned != plain:
		err = errors.New("is negative")
	}
	if err != nil {
		return 0, fmt.Errorf("%s %w", usertext.Quote(text), err)
	}
	return n, nil
}

// ParseNumbers reads numbers that are parted by white space or commas. It refuses
// 100,200,300, which may be one number or three. 1,000 can only be one.
func ParseNumbers(text string) (numbers []int64, err error) {
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, ",")
		fields := strings.Split(word, ",")
		if isGrouped([]byte(word)) {
			if !strings.Contains(word, ",0") {
				return nil, fmt.Errorf("%s may be one number or several; write %s or %s",
					usertext.Quote(word), usertext.Quote(strings.Join(fields, "_")), usertext.Quote(strings.Join(fields, " ")))
			}
			fields = []string{word}
		}
		for i := 0; i < len(fields) && word != ""; i++ {
			n, err := ParseNumber(fields[i])
			if err == nil && i > 0 && len(fields[i]) > 1 && fields[i][0] == '0' {
				err = errGrouped([]byte(word))
			}
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

// scanNumber reads the number that text starts with. Its length is 0 if there
// is none.
func scanNumber(text string) (n int64, length int, err error) {
	value, length, isPower, err := scanTerm(text)
	for isPower && err == nil && length < len(text) && strings.IndexByte("+-", text[length]) >= 0 {
		correction, more, _, termErr := scanTerm(text[length+1:])
		if more == 0 {
			break
		}
		if text[length] == '-' {
			correction.Neg(correction)
		}
		value.Add(value, correction)
		length, err = length+1+more, termErr
	}
	switch {
	case err != nil:
		return 0, length, err
	case value.Sign() < 0:
		return 0, length, errors.New("is negative")
	case !value.IsInt64():
		return 0, length, errTooLarge
	}
	return value.Int64(), length, nil
}

// scanTerm reads digits, with any exponent.
func scanTerm(text string) (value *big.Int, length int, isPower bool, err error) {
	const maxLength = 200 // keeps the arithmetic below small
	parts := numberForm().FindStringSubmatch(text)
	if parts == nil {
		return new(big.Int), 0, false, nil
	}
	length = len(parts[0])
	if length > maxLength {
		return new(big.Int), length, false, errTooLarge
	}
	whole := func(digits string) *big.Int {
		n, _ := new(big.Int).SetString(strings.ReplaceAll(digits, "_", ""), 10)
		return n
	}
	head, fraction, tens, exponent := parts[1], parts[2], parts[3], parts[4]
	value = whole(head + fraction)
	switch power := whole("0" + tens + exponent); {
	case power.Cmp(big.NewInt(maxLength)) > 0:
		err = errTooLarge
	case exponent != "":
		value.Exp(value, power, nil)
	default:
		ten, rest := big.NewInt(10), new(big.Int)
		value.Mul(value, new(big.Int).Exp(ten, power, nil))
		value.QuoRem(value, new(big.Int).Exp(ten, big.NewInt(int64(len(fraction))), nil), rest)
		if rest.Sign() != 0 {
			err = errors.New("is not a whole number")
		}
	}
	return value, length, tens+exponent != "", err
}
