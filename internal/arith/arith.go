// Package arith has the little number theory that periods need.
package arith

import "math"

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// LCM returns the least common multiple, or 0 if either number is 0 or it does not fit.
func LCM(a, b int64) int64 {
	if a == 0 || b == 0 || a/GCD(a, b) > math.MaxInt64/b {
		return 0
	}
	return a / GCD(a, b) * b
}
