package script

import (
	"errors"
	"fmt"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/intset"
)

// numbers are a set in Zermelo's own language, for in and for.
type numbers struct {
	set   intset.Set
	maker *thread
}

func newNumbers(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var text string
	if err := starlark.UnpackPositionalArgs(name, args, named, 1, &text); err != nil {
		return nil, err
	}
	known, ok := t.rules.sets.Load(text)
	if !ok {
		set, err := intset.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		known, _ = t.rules.sets.LoadOrStore(text, set)
	}
	return &numbers{known.(intset.Set), t}, nil
}

func (n *numbers) Set() intset.Set       { return n.set }
func (n *numbers) String() string        { return fmt.Sprintf("numbers(%q)", n.set) }
func (n *numbers) Type() string          { return "numbers" }
func (n *numbers) Freeze()               {}
func (n *numbers) Truth() starlark.Bool  { return true }
func (n *numbers) Hash() (uint32, error) { return 0, errors.New("unhashable type: numbers") }

func (n *numbers) Has(v starlark.Value) (bool, error) {
	i, ok := v.(starlark.Int)
	if !ok {
		return false, fmt.Errorf("in numbers: got %s, want int", v.Type())
	}
	member, fits := i.Int64()
	if !fits && i.Sign() > 0 {
		return false, errors.New("in numbers: a set holds only numbers below 2^63")
	}
	return i.Sign() >= 0 && n.set.Contains(member), nil
}

func (n *numbers) Iterate() starlark.Iterator {
	return n.maker.watch(&memberIterator{cursor: intset.Cursors(n.maker.ctx, n.set)[0]})
}

type memberIterator struct {
	cursor intset.Cursor
	next   int64 // negative at the end
}

func (it *memberIterator) Next(v *starlark.Value) bool {
	if it.next >= 0 {
		it.next = it.cursor.First(it.next, intset.Max)
	}
	if it.next < 0 {
		return false
	}
	*v = starlark.MakeInt64(it.next)
	it.next++
	return true
}

func (it *memberIterator) Done() {}

// checkEnds returns an error for a set that cannot be gone through to its end.
func (t *thread) checkEnds(v starlark.Value) error {
	if n, ok := v.(*numbers); ok {
		if _, bounded := n.set.Bound(); !bounded {
			return fmt.Errorf("%v has no end; add one, as in numbers(\"prime and ..1000\")", n)
		}
	}
	return nil
}

// A span is Starlark's range, with an in that is right for numbers of over 32 bits too.
type span struct {
	plainRange
	maker *thread
}

type plainRange interface {
	starlark.Sliceable
	starlark.Sequence
	starlark.Comparable
}

func newRange(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	// Starlark works out a range's length in 64 bits.
	const widest = 62
	for _, arg := range args {
		if n, ok := arg.(starlark.Int); ok {
			if n, fits := n.Int64(); !fits || n>>widest != n>>63 {
				return nil, errors.New("range needs numbers within 2^62")
			}
		}
	}
	r, err := starlark.Universe[name].(*starlark.Builtin).CallInternal(t.Thread, args, named)
	if err != nil {
		return nil, err
	}
	return span{r.(plainRange), t}, nil
}

func (s span) Iterate() starlark.Iterator {
	if s.Len() < itemsPerPause {
		return s.plainRange.Iterate()
	}
	return s.maker.watch(s.plainRange.Iterate())
}

func (s span) Slice(start, end, step int) starlark.Value {
	return span{s.plainRange.Slice(start, end, step).(plainRange), s.maker}
}

func (s span) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return s.plainRange.CompareSameType(op, other.(span).plainRange, depth)
}

func (s span) Has(v starlark.Value) (bool, error) {
	n, ok := v.(starlark.Int)
	if !ok {
		return false, fmt.Errorf("in range: got %s, want int", v.Type())
	}
	if s.Len() == 0 {
		return false, nil
	}
	first, step := s.Index(0).(starlark.Int), starlark.MakeInt(1)
	if s.Len() > 1 {
		step = s.Index(1).(starlark.Int).Sub(first)
	}
	index, rest := new(big.Int).QuoRem(n.Sub(first).BigInt(), step.BigInt(), new(big.Int))
	return rest.Sign() == 0 && index.Sign() >= 0 && index.Cmp(big.NewInt(int64(s.Len()))) < 0, nil
}
