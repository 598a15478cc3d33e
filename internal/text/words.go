package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// StartsWithLetter reports whether text begins as a title or a header does.
func StartsWithLetter[T string | []byte](text T) bool {
	first, _ := utf8.DecodeRuneInString(string(text[:min(len(text), utf8.UTFMax)]))
	return unicode.IsLetter(first)
}

// IsTitle reports whether the fields of a line, in a file of numbers, are a title
// or a header. They start with a word, and are not numbers behind a label, as in
// "primes 2 3 5". A longer phrase may end in one number, such as a year.
func IsTitle(fields []string) bool {
	if len(fields) == 1 && (IsMissing(fields[0]) || IsInfinity([]byte(fields[0]))) {
		return false
	}
	words := len(fields)
	for words > 0 && IsNumber(fields[words-1]) {
		words--
	}
	const phrase = 3 // words
	numbers := len(fields) - words
	return words > 0 && StartsWithLetter(fields[0]) && (numbers == 0 || numbers == 1 && words >= phrase)
}

// IsInfinity reports whether a cell without its sign is inf or infinity, in any letter case.
func IsInfinity(cell []byte) bool {
	return bytes.EqualFold(cell, []byte("inf")) || bytes.EqualFold(cell, []byte("infinity"))
}

// IsMissing reports whether a cell is what R, pandas, a database or a spreadsheet
// writes where it has no value.
func IsMissing[T string | []byte](cell T) bool {
	switch string(cell) {
	case "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "None", "null", "NULL", `\N`,
		"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!":
		return true
	}
	return false
}

// StartsWithError reports whether some text starts with a spreadsheet's error, which is no comment.
func StartsWithError(text []byte) bool {
	const shortest, longest = len("#N/A"), len("#DIV/0!")
	for length := shortest; length <= min(len(text), longest); length++ {
		if text[0] == '#' && IsMissing(text[:length]) {
			return true
		}
	}
	return false
}

// IsNumber reports whether text is a decimal number, such as 7, -.5 or 1e+3.
func IsNumber[T string | []byte](text T) bool {
	number, _ := ScanNumber(text)
	return number
}

// ScanNumber is [IsNumber], and also tells whether the number is zero. It looks
// only at the digits, so 1e-999 is not. Fortran writes the exponent with a D.
func ScanNumber[T string | []byte](text T) (number, zero bool) {
	i, digits, points := skipSign(text, 0), 0, 0
	zero = true
	for ; i < len(text); i++ {
		if c := text[i]; IsDigit(c) {
			digits++
			zero = zero && c == '0'
		} else if c == '.' {
			points++
		} else {
			break
		}
	}
	if i < len(text) && (text[i]|lowerCase == 'e' || text[i]|lowerCase == 'd') {
		i = skipSign(text, i+1)
		if i == len(text) {
			return false, false
		}
		for i < len(text) && IsDigit(text[i]) {
			i++
		}
	}
	number = i == len(text) && digits > 0 && points <= 1
	return number, number && zero
}

const lowerCase = 0x20 // the bit that makes an ASCII letter so

func skipSign[T string | []byte](text T, i int) int {
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		return i + 1
	}
	return i
}

// IsDigit reports whether c is 0 to 9. Bytes below '0' wrap round to large ones.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// TrimZeroFraction turns a spreadsheet's 12.0 or 12.00 back into 12. It leaves
// 12.000, which in much of the world is twelve thousand.
func TrimZeroFraction(field string) string {
	if whole, fraction, _ := strings.Cut(field, "."); fraction == "0" || fraction == "00" {
		return whole
	}
	return field
}

// Quote shows the start of a user's text on one line.
func Quote[T string | []byte](text T) string {
	if len(text) > 60 {
		return fmt.Sprintf("%.50q...", text)
	}
	return fmt.Sprintf("%q", text)
}
