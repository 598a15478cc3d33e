package startup

import "syscall"

// lowerCap makes a cap too low for Starlark's reservation, and returns what undoes that.
func lowerCap() (restore func()) {
	const reserved, noCap = 1 << 32, 1<<64 - 1
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == noCap {
		return func() {}
	}
	// If either call fails, the cap is only as it was, or lower.
	_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: min(limit.Cur, reserved), Max: limit.Max})
	return func() { _ = syscall.Setrlimit(syscall.RLIMIT_AS, &limit) }
}
