package compile

import (
	"math"

	"go.starlark.net/starlark"
)

// The solver sees a position as a list of numbers. One that is like the start is written as it
// is: an integer as itself, a boolean as 0 or 1, and a tuple or a list as the complement of its
// length, which is negative, and then its items.
//
//	(7, True, (2, 5))      7 1 -3 2 5
//
// Any other starts with Opaque, and only the interpreter can read it.
const Opaque = math.MinInt64

// A Form is the type of one of a position's arguments.
type Form struct {
	Kind  string // "int", "bool", "tuple" or "list"
	Items *Form
}

// A Signature has the forms of a function's named parameters, and of any after its star.
type Signature struct {
	Named []Form
	Rest  *Form
}

// FormOf returns a value's, or that of an integer if it has none.
func FormOf(v starlark.Value) Form { return formOf(v, 0) }

func formOf(v starlark.Value, depth int) Form {
	if v == nil {
		return Form{Kind: "int"}
	}
	if v.Type() == "bool" {
		return Form{Kind: "bool"}
	}
	if !isSequence(v.Type()) || depth == maxNesting/2 {
		return Form{Kind: "int"}
	}
	var first starlark.Value
	if sequence := v.(starlark.Indexable); sequence.Len() > 0 {
		first = sequence.Index(0)
	}
	return Form{v.Type(), new(formOf(first, depth+1))}
}

// At returns the form of an argument.
func (s Signature) At(i int) Form {
	if i < len(s.Named) {
		return s.Named[i]
	}
	return *s.Rest
}

// IsFlat reports whether each argument is one number.
func (s Signature) IsFlat() bool {
	for _, f := range s.Named {
		if f.Items != nil {
			return false
		}
	}
	return s.Rest == nil || s.Rest.Items == nil
}

// Append appends a value's numbers, and reports false if it is not of this form.
func (f Form) Append(numbers []int64, v starlark.Value) ([]int64, bool) {
	if n, ok := lift(v).(number); ok {
		return append(numbers, n.Low), f.Items == nil && n.isBool == (f.Kind == "bool")
	}
	if f.Items == nil || v.Type() != f.Kind {
		return numbers, false
	}
	sequence, ok := v.(starlark.Indexable), true
	numbers = append(numbers, int64(^sequence.Len()))
	for i := 0; i < sequence.Len() && ok; i++ {
		numbers, ok = f.Items.Append(numbers, sequence.Index(i))
	}
	return numbers, ok
}

// Read returns the value that some numbers start with, and the rest. It returns nil if they are not of this form.
func (f Form) Read(numbers []int64) (starlark.Value, []int64) {
	if len(numbers) == 0 {
		return nil, nil
	}
	n, numbers := numbers[0], numbers[1:]
	switch {
	case f.Kind == "int":
		return starlark.MakeInt64(n), numbers
	case f.Kind == "bool":
		return starlark.Bool(n != 0), numbers
	case n >= 0 || ^n > int64(len(numbers)):
		return nil, nil
	}
	items := make(starlark.Tuple, ^n)
	for i := range items {
		items[i], numbers = f.Items.Read(numbers)
		if items[i] == nil {
			return nil, nil
		}
	}
	if f.Kind == "list" {
		return starlark.NewList(items), numbers
	}
	return items, numbers
}

// Describes reports whether some numbers are a position of this signature.
func (s Signature) Describes(numbers []int64) bool {
	ok := true
	for i := 0; ok && (i < len(s.Named) || s.Rest != nil && len(numbers) > 0); i++ {
		numbers, ok = s.At(i).skip(numbers)
	}
	return ok && len(numbers) == 0
}

func (f Form) skip(numbers []int64) ([]int64, bool) {
	if len(numbers) == 0 {
		return nil, false
	}
	n, numbers := numbers[0], numbers[1:]
	if f.Items == nil {
		return numbers, f.Kind == "int" || uint64(n) < 2
	}
	ok := n < 0
	for ; n < -1 && ok; n++ {
		numbers, ok = f.Items.skip(numbers)
	}
	return numbers, ok
}
