package memory

import (
	"os"
	"runtime/debug"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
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
