//go:build !linux

package memory

import (
	"errors"
	"math"
)

func addressesLeft() float64 { return math.Inf(1) }

func fromAddressSpace() (uint64, error) { return 0, errors.ErrUnsupported }

func advise([]byte) {}
