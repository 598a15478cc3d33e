//go:build !linux

package startup

func lowerCap() (restore func()) { return func() {} }
