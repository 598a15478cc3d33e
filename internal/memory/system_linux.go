package memory

import (
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fromAddressSpace returns two thirds of what is left under ulimit -v. The Go
// runtime reserves over a gigabyte of addresses before it uses any, grows in 64 MB
// steps, and never gives addresses back. New threads take more.
func fromAddressSpace() (uint64, error) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return 0, err
	}
	status, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(status), &pages); err != nil {
		return 0, err
	}
	reserved := pages*uint64(os.Getpagesize()) + 128<<20
	return (max(limit.Cur, reserved+3) - reserved) / 3 * 2, nil
}

// advise prepares a block for use. It is only advice: if the kernel declines, the
// memory works as before.
func advise(block []byte) {
	block = block[-uintptr(unsafe.Pointer(&block[0]))%uintptr(os.Getpagesize()):]
	if len(block) >= 2<<20 {
		_ = unix.Madvise(block, unix.MADV_HUGEPAGE)
	} else {
		_ = unix.Madvise(block, unix.MADV_POPULATE_WRITE)
	}
}
