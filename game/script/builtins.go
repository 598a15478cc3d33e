package script

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/script/internal/compile"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/intset"
)

// The built-ins, as the interpreter has them. Each has a twin in package compile.

type builtin func(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error)

var builtins = map[string]builtin{
	"move": move, "split": split, "win": result(expand.Win), "lose": result(expand.Lose), "draw": result(expand.Draw),
	"first": first, "param": param, "numbers": newNumbers, "range": newRange,
	"gcd": gcd, "isqrt": isqrt, "popcount": popcount, "is_prime": isPrime, "divisors": divisors, "pow": pow, "sum": sum,
	compile.FactorName: newFactor,
}

func (r *Rules) predeclared() starlark.StringDict {
	names := starlark.StringDict{}
	add := func(name string, f builtin) {
		names[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			return f(threadOf(t), name, args, named)
		})
	}
	for name, f := range builtins {
		add(name, f)
	}
	for name, keeps := range gatherers {
		add(name, guarded(name, keeps))
	}
	return names
}

func (t *thread) checkListing(name string) error {
	if t.tape == nil {
		return fmt.Errorf("%s can be called only while moves runs", name)
	}
	return t.stop(t.tape.Err)
}

func move(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var score int64
	if err := t.checkListing(name); err != nil {
		return nil, err
	}
	if err := starlark.UnpackArgs(name, nil, named, "score?", &score); err != nil {
		return nil, err
	}
	if named != nil && !t.rules.code.Scores {
		return nil, errors.New("a score must be given to move by that name")
	}
	if score != 0 {
		t.tape.Add(expand.Score, 0, score)
	}
	return starlark.None, t.addPosition(name, args)
}

func (t *thread) addPosition(name string, args starlark.Tuple) (err error) {
	t.numbers, err = t.rules.encode(t.numbers[:0], t.rules.withDefaults(args))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	t.tape.Add(expand.Move, len(t.numbers), t.numbers...)
	return nil
}

func split(t *thread, name string, parts starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if err := cmp.Or(t.checkListing(name), starlark.UnpackArgs(name, nil, named)); err != nil {
		return nil, err
	}
	t.tape.Add(expand.Split, len(parts))
	for _, part := range parts {
		if err := t.addPosition(name, itemsOf(part)); err != nil {
			return nil, err
		}
	}
	return starlark.None, nil
}

// itemsOf returns those of a tuple or a list, and any other value alone.
func itemsOf(v starlark.Value) starlark.Tuple {
	switch v := v.(type) {
	case starlark.Tuple:
		return v
	case *starlark.List:
		return slices.Collect(v.Elements())
	}
	return starlark.Tuple{v}
}

func result(r expand.Result) builtin {
	return func(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		t.result = r
		return starlark.None, cmp.Or(t.checkListing(name), starlark.UnpackArgs(name, args, named))
	}
}

func first(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if t.mover < 0 {
		return nil, errors.New("first can be called only while moves or show runs")
	}
	return starlark.Bool(t.mover == 0), starlark.UnpackArgs(name, args, named)
}

func param(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var key string
	var value int64
	if err := starlark.UnpackArgs(name, args, named, "name", &key, "default", &value); err != nil {
		return nil, err
	}
	if t.rules.code.Function != nil {
		return nil, errors.New("param can be called only while the top level runs")
	}
	if given, ok := t.rules.options.Params[key]; ok {
		value = given
	}
	t.rules.params[key] = value
	return starlark.MakeInt64(value), nil
}

// integers returns a call's arguments, of which there must be from least to most.
func integers(name string, args starlark.Tuple, named []starlark.Tuple, least, most int) ([]*big.Int, error) {
	if named != nil {
		return nil, fmt.Errorf("%s takes no argument by name", name)
	}
	if len(args) < least || len(args) > most {
		return nil, fmt.Errorf("%s: got %d arguments, want %d", name, len(args), max(least, min(most, len(args))))
	}
	numbers := make([]*big.Int, len(args))
	for i, arg := range args {
		n, ok := arg.(starlark.Int)
		if !ok {
			return nil, fmt.Errorf("%s: got %s, want int", name, arg.Type())
		}
		numbers[i] = n.BigInt()
	}
	return numbers, nil
}

// natural returns a call's one argument, which must be at least some number.
func natural(name string, args starlark.Tuple, named []starlark.Tuple, least int64) (*big.Int, error) {
	numbers, err := integers(name, args, named, 1, 1)
	if err != nil {
		return nil, err
	}
	if numbers[0].Cmp(big.NewInt(least)) < 0 {
		return nil, fmt.Errorf("%s needs a number from %d up, not %v", name, least, numbers[0])
	}
	return numbers[0], nil
}

func gcd(_ *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	numbers, err := integers(name, args, named, 0, len(args))
	divisor := new(big.Int)
	for _, n := range numbers {
		divisor.GCD(nil, nil, divisor, n)
	}
	return starlark.MakeBigInt(divisor), err
}

func isqrt(_ *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	n, err := natural(name, args, named, 0)
	if err != nil {
		return nil, err
	}
	return starlark.MakeBigInt(n.Sqrt(n)), nil
}

func popcount(_ *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	n, err := natural(name, args, named, 0)
	if err != nil {
		return nil, err
	}
	count := 0
	for _, word := range n.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return starlark.MakeInt(count), nil
}

func isPrime(_ *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	numbers, err := integers(name, args, named, 1, 1)
	if err != nil || numbers[0].Sign() < 0 {
		return starlark.False, err
	}
	if !numbers[0].IsInt64() {
		return nil, errors.New("is_prime is exact only below 2^63")
	}
	return starlark.Bool(intset.Prime().Contains(numbers[0].Int64())), nil
}

func divisors(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	number, err := natural(name, args, named, 1)
	if err != nil {
		return nil, err
	}
	if !number.IsInt64() {
		return nil, errors.New("divisors needs a number below 2^63")
	}
	found, primes := []int64{1}, intset.Prime()
	for n, p := number.Int64(), int64(2); n > 1 && t.stopped == nil; {
		if primes.Contains(n) {
			p = n
		}
		for ; n%p != 0 && t.stopped == nil; p++ {
			if p%(1<<16) == 0 {
				t.pause()
			}
		}
		for without := len(found); n%p == 0; n /= p {
			for _, d := range found[len(found)-without:] {
				found = append(found, d*p)
			}
		}
	}
	slices.Sort(found)
	values := make([]starlark.Value, len(found))
	for i, d := range found {
		values[i] = starlark.MakeInt64(d)
	}
	return starlark.NewList(values), t.stopped
}

// A power may have this many bits, which takes about a second.
const maxPowerBits = 1 << 24

func pow(_ *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 3 && args[2] == starlark.None {
		args = args[:2]
	}
	numbers, err := integers(name, args, named, 2, 3)
	if err != nil {
		return nil, err
	}
	base, exponent := numbers[0], numbers[1]
	var modulus *big.Int
	if len(numbers) == 3 {
		modulus = numbers[2]
	}
	switch {
	case exponent.Sign() < 0:
		return nil, errors.New("pow needs an exponent from 0 up")
	case modulus != nil && modulus.Sign() <= 0:
		return nil, errors.New("pow needs a modulus from 1 up")
	case modulus == nil && base.BitLen() > 1 && exponent.Cmp(big.NewInt(int64(maxPowerBits/(base.BitLen()-1)))) > 0:
		return nil, fmt.Errorf("pow: the result would have more than %d bits", maxPowerBits)
	}
	return starlark.MakeBigInt(new(big.Int).Exp(base, exponent, modulus)), nil
}

// sum counts True as 1, as Python's does.
func sum(t *thread, name string, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var items starlark.Iterable
	var total starlark.Value = starlark.MakeInt(0)
	if err := starlark.UnpackPositionalArgs(name, args, named, 1, &items, &total); err != nil {
		return nil, err
	}
	err := t.checkEnds(items)
	for item := range starlark.Elements(t.watched(items).(starlark.Iterable)) {
		if truth, ok := item.(starlark.Bool); ok {
			item = starlark.MakeInt(0)
			if truth {
				item = starlark.MakeInt(1)
			}
		}
		if err == nil {
			total, err = starlark.Binary(syntax.PLUS, total, item)
		}
		if err != nil {
			return nil, err
		}
	}
	return total, t.stopped
}
