// Package crew shares the tasks of one solve among the cores. The tasks are fixed
// by the input, and none touches what another of its round writes. So the result
// is the same for any number of workers.
package crew

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// A Crew is some workers, the caller among them. The nil Crew is the caller alone.
// One goroutine at a time may give it tasks.
type Crew struct {
	awake []atomic.Bool // for each helper
	round atomic.Pointer[round]
}

// A round is the tasks of one call.
type round struct {
	task       func(worker, i int)
	count      int64
	next, done atomic.Int64
	finished   chan struct{}
}

// Waking a thread takes as long as a short round. So an idle one keeps looking for this long.
const patience = 200 * time.Microsecond

type key struct{}

// With returns a context whose solves have that many workers.
func With(ctx context.Context, workers int) context.Context {
	return context.WithValue(ctx, key{}, workers)
}

// Of returns a crew for a context. Unless that says otherwise, it has a worker for each core.
func Of(ctx context.Context) *Crew {
	workers, ok := ctx.Value(key{}).(int)
	if !ok {
		workers = runtime.GOMAXPROCS(0)
	}
	if workers <= 1 {
		return nil
	}
	return &Crew{awake: make([]atomic.Bool, workers-1)}
}

// Size returns the number of workers.
func (c *Crew) Size() int {
	if c == nil {
		return 1
	}
	return len(c.awake) + 1
}

// Each runs the tasks from 0 to count-1. Workers are numbered below the crew's size and the count.
func (c *Crew) Each(count int, task func(worker, i int)) {
	if c == nil || count <= 1 {
		for i := range count {
			task(0, i)
		}
		return
	}
	r := &round{task: task, count: int64(count), finished: make(chan struct{})}
	c.round.Store(r)
	for worker := 1; worker < min(c.Size(), count); worker++ {
		if !c.awake[worker-1].Swap(true) {
			go c.help(worker)
		}
	}
	r.work(0)
	if !soon(func() bool { return r.done.Load() == r.count }) {
		<-r.finished
	}
}

func (r *round) work(worker int) {
	for int64(worker) < r.count {
		i := r.next.Add(1) - 1
		if i >= r.count {
			return
		}
		r.task(worker, int(i))
		if r.done.Add(1) == r.count {
			close(r.finished)
		}
	}
}

// help works on each round as it comes, and ends when none has for a while. If it
// just misses one, the others do its share.
func (c *Crew) help(worker int) {
	var last *round
	for soon(func() bool { return c.round.Load() != last }) {
		last = c.round.Load()
		last.work(worker)
	}
	c.awake[worker-1].Store(false)
}

// soon reports whether something happens within a worker's patience.
func soon(happened func() bool) bool {
	for start := time.Now(); !happened(); runtime.Gosched() {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}

// Alternate runs the even tasks and then the odd ones, so that each may touch what
// belongs to the two beside it.
func (c *Crew) Alternate(count int, task func(worker, i int)) {
	for first := range 2 {
		c.Each((count+1-first)/2, func(worker, i int) { task(worker, 2*i+first) })
	}
}
