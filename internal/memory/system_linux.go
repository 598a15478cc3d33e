package memory

import (
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// addressCap is what ulimit -v allows, or 0.
var addressCap = sync.OnceValue(func() float64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur == unix.RLIM_INFINITY {
		return 0
	}
	return float64(limit.Cur)
})

// addressesLeft returns how large a block can surely be mapped under ulimit -v.
// The runtime never gives addresses back, and a freed block may be too small for
// the next, so the heap's size alone does not tell.
func addressesLeft() float64 {
	const slack = 128 << 20 // the heap grows in steps of 64 MB, and so does a new thread
	if addressCap() == 0 {
		return math.Inf(1)
	}
	var pages float64
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &pages) // without /proc, the cap is all that is known
	return addressCap() - pages*float64(os.Getpagesize()) - slack
}

// fromAddressSpace leaves a quarter of the addresses for blocks that are freed
// and cannot be reused.
func fromAddressSpace() (uint64, error) {
	if addressCap() == 0 {
		return 0, errors.ErrUnsupported
	}
	return uint64(max(addressesLeft()*3/4, pettyBytes)), nil
}

// advise prepares a block for use. It is only advice: if the kernel declines, the
// memory works as before.
func advise(block []byte) {
	const hugePage = 2 << 20
	toPageStart := -uintptr(unsafe.Pointer(&block[0])) % uintptr(os.Getpagesize())
	block = block[toPageStart:]
	if len(block) >= hugePage {
		_ = unix.Madvise(block, unix.MADV_HUGEPAGE)
	} else {
		_ = unix.Madvise(block, unix.MADV_POPULATE_WRITE)
	}
}
