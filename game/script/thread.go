package script

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/compile"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// A thread runs the interpreter for one goroutine. It stops when its context ends, or memory runs out.
type thread struct {
	*starlark.Thread
	rules   *Rules
	ctx     context.Context
	stopped error
	retired bool // what it made is shared now, and must not touch it

	stepped, looked time.Time // when it last paused, and last looked at the memory
	inUse           float64   // bytes, then

	// While it lists the moves of a position:
	tape    *expand.Tape
	mover   int64 // -1 if there is none
	result  expand.Result
	numbers []int64
}

const (
	// A list can double every few steps, so the interpreter pauses often, but seldom for long.
	stepsPerPause = 24
	itemsPerPause = 1 << 10
	lookEvery     = time.Millisecond
	// After a step that was slow, there must be room for this many times what it may have taken.
	doublings      = 8
	bytesPerSecond = 4e9
	valueBytes     = 16
)

func (r *Rules) newThread(ctx context.Context) *thread {
	t := &thread{Thread: new(starlark.Thread), rules: r, mover: -1}
	t.SetLocal("thread", t)
	t.Print = func(_ *starlark.Thread, line string) {
		if r.options.Print != nil {
			r.options.Print(line)
		}
	}
	t.OnMaxSteps = func(*starlark.Thread) { t.pause() }
	t.SetMaxExecutionSteps(stepsPerPause)
	t.begin(ctx)
	return t
}

func threadOf(t *starlark.Thread) *thread { return t.Local("thread").(*thread) }

// begin readies the thread for a call.
func (t *thread) begin(ctx context.Context) {
	t.ctx, t.stopped, t.stepped = ctx, nil, time.Now()
	t.Uncancel()
}

func (t *thread) pause() {
	t.SetMaxExecutionSteps(t.ExecutionSteps() + stepsPerPause)
	before := t.stepped
	t.stepped = before.Add(time.Since(before))
	if t.stepped.Sub(t.looked) < lookEvery {
		return
	}
	inUse := memory.InUse()
	taken := min(inUse-t.inUse, t.stepped.Sub(before).Seconds()*bytesPerSecond)
	t.looked, t.inUse = t.stepped, inUse
	const margin = 1 << 20
	t.stop(cmp.Or(t.ctx.Err(), memory.Reserve(margin+doublings*max(taken, 0))))
}

// stop ends the call with an error that is not the rules' own, unless it is nil.
func (t *thread) stop(err error) error {
	if err != nil {
		t.stopped = err
		t.Cancel("stopped")
	}
	return err
}

// isStopped reports whether a call that seemed to end well may have had a loop cut short.
func (t *thread) isStopped() bool { return t.stop(cmp.Or(t.stopped, t.ctx.Err())) != nil }

func (t *thread) retire() { t.ctx, t.retired = context.Background(), true }

// explain returns the reason that a call failed.
func (t *thread) explain(err error) error {
	if t.stopped != nil {
		return memory.For(t.stopped, "what the rules make")
	}
	return t.rules.explain(err)
}

// guardRepeats makes a sequence times a number ask for its memory first, since Starlark would take
// 16 GB at once. It puts a call around the right side of each product that might be a large one.
func guardRepeats(root syntax.Node) {
	guard := func(right *syntax.Expr) {
		if literal, ok := (*right).(*syntax.Literal); ok {
			if n, ok := literal.Value.(int64); ok && n <= doublings {
				return
			}
		}
		start, end := (*right).Span()
		*right = &syntax.CallExpr{Fn: &syntax.Ident{NamePos: start, Name: compile.FactorName}, Lparen: start, Args: []syntax.Expr{*right}, Rparen: end}
	}
	walk(root, func(node syntax.Node) {
		if product, ok := node.(*syntax.BinaryExpr); ok && product.Op == syntax.STAR {
			guard(&product.Y)
		} else if update, ok := node.(*syntax.AssignStmt); ok && update.Op == syntax.STAR_EQ {
			guard(&update.RHS)
		}
	})
}

// A factor is what that call returns. Starlark asks it for the product.
type factor struct {
	starlark.Value
	thread *thread
}

func newFactor(t *thread, _ string, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if n, err := starlark.AsInt32(args[0]); err == nil && n <= doublings {
		return args[0], nil
	}
	return factor{args[0], t}, nil
}

func (f factor) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if length := max(starlark.Len(left), starlark.Len(f.Value)); length > 0 {
		leftCount, _ := starlark.AsFloat(left)
		rightCount, _ := starlark.AsFloat(f.Value)
		if err := f.thread.stop(memory.Reserve(float64(length) * max(leftCount, rightCount) * valueBytes)); err != nil {
			return nil, err
		}
	}
	return starlark.Binary(op, left, f.Value)
}

// These go through their arguments without a step between the items. It says whether they keep them all.
var gatherers = map[string]bool{"all": false, "any": false, "max": false, "min": false, "zip": true,
	"dict": true, "enumerate": true, "list": true, "reversed": true, "set": true, "sorted": true, "tuple": true}

// guarded returns one of those, with a look at the context and the memory before it and as it goes.
func guarded(name string, keeps bool) builtin {
	return func(t *thread, _ string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		args = slices.Clone(args)
		shortest := math.MaxInt
		for i, arg := range args {
			if err := t.checkEnds(arg); err != nil && name != "zip" && name != "any" && name != "all" {
				return nil, err
			}
			args[i], shortest = t.watched(arg), min(shortest, starlark.Len(arg))
		}
		if keeps && len(args) > 0 && t.stop(memory.Reserve(float64(shortest)*valueBytes)) != nil {
			return nil, t.stopped
		}
		v, err := starlark.Universe[name].(*starlark.Builtin).CallInternal(t.Thread, args, named)
		return v, cmp.Or(t.stopped, err)
	}
}

// watched returns a value that this thread watches, if it may have far more items than it takes memory.
func (t *thread) watched(v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case *numbers:
		return &numbers{v.set, t}
	case span:
		return span{v.plainRange, t}
	}
	return v
}

// watch returns an iterator that ends early if the thread is stopped.
func (t *thread) watch(it starlark.Iterator) starlark.Iterator {
	if t.retired {
		return it
	}
	return &watchedIterator{Iterator: it, thread: t}
}

type watchedIterator struct {
	starlark.Iterator
	thread *thread
	count  int
}

func (it *watchedIterator) Next(v *starlark.Value) bool {
	if it.count++; it.count%itemsPerPause == 0 {
		it.thread.pause()
	}
	return it.thread.stopped == nil && it.Iterator.Next(v)
}
