// Package memory is the one budget that every allocation which follows the input
// draws on, so that work which cannot fit ends in an [*Error] and not in a crash.
//
// The budget is the process's [Limit]. What is spent is what the heap holds, as
// the runtime counts it. So nothing has to be given back, jobs that run side by
// side see each other, and no caller has to predict what it will need in all.
package memory

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync"

	"github.com/dustin/go-humanize"
)

// An Error is the refusal of work that does not fit in memory.
type Error struct {
	Work  string  // such as "a 30000 x 30000 board"
	Need  float64 // bytes: those in use, and those that were refused
	Limit int64
}

func (e *Error) Error() string {
	need, limit := humanize.SIWithDigits(e.Need, 1, "B"), humanize.SIWithDigits(float64(e.Limit), 1, "B")
	if need == limit {
		return fmt.Sprintf("%s is too large: it needs more memory than the limit here, which is %s", cmp.Or(e.Work, "the work"), limit)
	}
	return fmt.Sprintf("%s is too large: it needs at least %s of memory, and the limit here is %s", cmp.Or(e.Work, "the work"), need, limit)
}

// For names the work in err, if that is an [*Error], and returns it. The
// outermost caller knows best what the user asked for, so the last name stands.
func For(err error, format string, args ...any) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		refusal.Work = fmt.Sprintf(format, args...)
	}
	return err
}

// IsRefusal reports whether err is an [*Error].
func IsRefusal(err error) bool { return errors.As(err, new(*Error)) }

const (
	// Requests below this are granted unasked, which keeps small jobs quick.
	// They, the stacks and the program itself live in the headroom.
	pettyBytes = 1 << 20
	// One part in this many of the limit is headroom.
	headroomShare = 16
)

// spending makes a request and its allocation one step.
var spending sync.Mutex

// Reserve asks for bytes that other code is about to allocate, such as a
// decoder or a map. They are a float, so that working them out cannot overflow.
func Reserve(bytes float64) error { return spend(bytes, func() {}) }

func spend(bytes float64, allocate func()) error {
	if bytes < pettyBytes {
		allocate()
		return nil
	}
	spending.Lock()
	defer spending.Unlock()
	limit := Limit()
	headroom := float64(limit / headroomShare)
	need := bytes + InUse() + headroom
	if need > float64(limit) && bytes < float64(limit) {
		runtime.GC() // some of what is in use may be garbage
		need = bytes + InUse() + headroom
	}
	if need > float64(limit) {
		return &Error{Need: need, Limit: limit}
	}
	if lacking := bytes - addressesLeft(); lacking > 0 {
		return &Error{Need: float64(limit) + lacking, Limit: limit}
	}
	allocate()
	return nil
}

// InUse returns the bytes that the heap holds, garbage too.
func InUse() float64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64())
}
