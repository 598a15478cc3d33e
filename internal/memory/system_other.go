//go:build !linux

package memory

import "errors"

func fromAddressSpace() (uint64, error) { return 0, errors.ErrUnsupported }

func advise([]byte) {}
