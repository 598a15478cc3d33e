// Package memory tells how much memory this process may use, so that work which
// cannot fit is refused before it starts.
package memory

import (
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// Limit returns the least of the machine's memory, its control group's limit,
// a Slurm job's share, the address space limit and GOMEMLIMIT.
func Limit() int64 { return min(given(), debug.SetMemoryLimit(-1)) }

var given = sync.OnceValue(func() int64 {
	limit := uint64(1 << 62)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, fromSlurm, fromAddressSpace} {
		if bytes, err := source(); err == nil && bytes > 0 {
			limit = min(limit, bytes)
		}
	}
	return int64(limit)
})

// fromSlurm covers the clusters that enforce --mem without control groups.
func fromSlurm() (uint64, error) {
	number := func(name string) uint64 {
		n, _ := strconv.ParseUint(os.Getenv(name), 10, 31)
		return n
	}
	return max(number("SLURM_MEM_PER_NODE"), number("SLURM_MEM_PER_CPU")*number("SLURM_CPUS_ON_NODE")) << 20, nil
}

// Check returns an error if some work, named by a format, needs more than [Limit].
// The need is a float, so that working it out cannot overflow.
func Check(bytes float64, what string, args ...any) error {
	const surelyFits = 16 << 20 // spares small jobs the look-up
	if bytes <= surelyFits || bytes <= float64(Limit()) {
		return nil
	}
	return fmt.Errorf("%s is too large: it needs %s of memory, and the limit here is %s",
		fmt.Sprintf(what, args...), humanize.SIWithDigits(bytes, 1, "B"), humanize.SIWithDigits(float64(Limit()), 1, "B"))
}
