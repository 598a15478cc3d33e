package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script/internal/compile"
)

// argumentsOf returns the arguments that a start stands for: its items, unless moves takes just one.
func (r *Rules) argumentsOf(start starlark.Value) starlark.Tuple {
	items := itemsOf(start)
	if f := r.code.Function; f.NumParams() == 1 && !f.HasVarargs() && len(items) != 1 {
		return starlark.Tuple{start}
	}
	return items
}

// withDefaults adds those of moves, so that a position has one spelling.
func (r *Rules) withDefaults(args starlark.Tuple) starlark.Tuple {
	for len(args) < r.named() && r.code.Function.ParamDefault(len(args)) != nil {
		args = append(slices.Clip(args), r.code.Function.ParamDefault(len(args)))
	}
	return args
}

// signature returns "moves(a, b)".
func (r *Rules) signature() string {
	return "moves(" + strings.Join(r.Names(), ", ") + ")"
}

// Names returns those of the parameters of moves, with any star.
func (r *Rules) Names() (names []string) {
	for i := range r.code.Function.NumParams() {
		name, _ := r.code.Function.Param(i)
		if i == r.named() {
			name = "*" + name
		}
		names = append(names, name)
	}
	return names
}

func (r *Rules) checkCount(count int) error {
	if count == r.named() || count > r.named() && r.code.Function.HasVarargs() {
		return nil
	}
	if r.named() == 1 {
		return fmt.Errorf("a position of %s has 1 value, not %d", r.signature(), count)
	}
	return fmt.Errorf("a position of %s has %d values, not %d", r.signature(), r.named(), count)
}

// encode appends a position's numbers.
func (r *Rules) encode(numbers []int64, args starlark.Tuple) ([]int64, error) {
	if err := r.checkCount(len(args)); err != nil {
		return nil, err
	}
	start, fits := len(numbers), true
	for i := 0; i < len(args) && fits; i++ {
		numbers, fits = r.code.Form.At(i).Append(numbers, args[i])
	}
	if fits && !isOpaque(numbers[start:]) {
		return numbers, nil
	}
	return appendOpaque(append(numbers[:start], compile.Opaque), args, 0)
}

// decode undoes encode. It reports false for numbers that are no position of this game.
func (r *Rules) decode(numbers []int64) (args starlark.Tuple, ok bool) {
	if isOpaque(numbers) {
		reader := opaqueReader{words: numbers[1:]}
		args, ok = reader.value(0).(starlark.Tuple)
		return args, ok && !reader.failed && len(reader.words) == 0
	}
	form := r.code.Form
	for len(args) < len(form.Named) || form.Rest != nil && len(numbers) > 0 {
		var arg starlark.Value
		arg, numbers = form.At(len(args)).Read(numbers)
		if arg == nil {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, len(numbers) == 0
}

// Starts returns the starts that have some numbers for the arguments of moves. If moves takes one
// tuple or list, they are its items. 0 and 1 stand for False and True where the file's start has those.
func (r *Rules) Starts(axes ...[]retrograde.Span) (retrograde.Starts, error) {
	form, one := r.code.Form, func(n int64) []retrograde.Span { return []retrograde.Span{{First: n, Last: n}} }
	formAt := form.At
	var prefix [][]retrograde.Span
	switch {
	case r.takesOneSequence():
		prefix, formAt = append(prefix, one(int64(^len(axes)))), func(int) compile.Form { return *form.Named[0].Items }
	case !form.IsFlat():
		return retrograde.Starts{}, fmt.Errorf("a position of %s is not only numbers", r.signature())
	default:
		for _, v := range r.withDefaults(make(starlark.Tuple, len(axes)))[len(axes):] {
			if numbers, fits := form.At(len(axes)).Append(nil, v); fits {
				axes = append(slices.Clip(axes), one(numbers[0]))
			}
		}
		if err := r.checkCount(len(axes)); err != nil {
			return retrograde.Starts{}, err
		}
	}
	for i, axis := range axes {
		if len(axis) > 0 && formAt(i).Kind == "bool" && (axis[0].First < 0 || axis[len(axis)-1].Last > 1) {
			return retrograde.Starts{}, fmt.Errorf("number %d of a position is True or False, so it must be 1 or 0", i+1)
		}
	}
	if len(axes) > 0 && len(axes[0]) > 0 && axes[0][0].First == compile.Opaque {
		return retrograde.Starts{}, errors.New("a start's numbers must be above -2^63")
	}
	return retrograde.Starts{Axes: append(prefix, axes...)}, nil
}

func (r *Rules) takesOneSequence() bool {
	form := r.code.Form
	return len(form.Named) == 1 && form.Rest == nil && form.Named[0].Items != nil && form.Named[0].Items.Items == nil
}

// Parse returns the position that an expression stands for, as the file's start would.
func (r *Rules) Parse(ctx context.Context, name, expression string) ([]int64, error) {
	v, err := r.evaluate(ctx, name, expression, nil)
	if err != nil {
		return nil, err
	}
	position, err := r.encode([]int64{}, r.withDefaults(r.argumentsOf(v)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return position, nil
}

// Name returns a position as Starlark would write its arguments, such as (3, 4).
func (r *Rules) Name(position []int64) string {
	args, ok := r.decode(position)
	if !ok {
		return fmt.Sprint(position)
	}
	if len(args) == 1 {
		return "(" + args[0].String() + ")"
	}
	return args.String()
}

// Numbers returns a position as [Rules.Starts] takes it, and reports false if it is not only numbers.
func (r *Rules) Numbers(position []int64) ([]int64, bool) {
	if r.takesOneSequence() && !isOpaque(position) && len(position) > 0 {
		return position[1:], true
	}
	return position, r.code.Form.IsFlat() && !isOpaque(position)
}

// AppendJSON appends a position as an array of its arguments. A set is an array too, and a dict an array of pairs.
func (r *Rules) AppendJSON(out []byte, position []int64) []byte {
	args, _ := r.decode(position)
	return appendJSON(out, args)
}

func appendJSON(out []byte, v starlark.Value) []byte {
	var items starlark.Tuple
	switch v := v.(type) {
	case starlark.NoneType:
		return append(out, "null"...)
	case starlark.Bool:
		return strconv.AppendBool(out, bool(v))
	case starlark.Int:
		return append(out, v.String()...)
	case starlark.Bytes:
		return appendJSON(out, starlark.String(v))
	case starlark.String:
		quoted, _ := json.Marshal(string(v)) // a string always can be
		return append(out, quoted...)
	case *starlark.Dict:
		for _, pair := range v.Items() {
			items = append(items, pair)
		}
	case starlark.Iterable:
		items = slices.Collect(starlark.Elements(v))
	}
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(out, item)
	}
	return append(out, ']')
}

// Show returns what the file's show makes of a position, and "" if it has none.
func (r *Rules) Show(ctx context.Context, mover game.Player, position []int64) (string, error) {
	show, ok := r.code.Names["show"].(*starlark.Function)
	if !ok {
		return "", nil
	}
	t := r.newThread(ctx)
	t.mover = int64(mover)
	v, err := t.callOn(show, position)
	if s, ok := v.(starlark.String); ok || err != nil {
		return string(s), err
	}
	if v == starlark.None {
		return "", r.errorAt(show.Position(), "show returned nothing", "return the text, and do not print it")
	}
	return v.String(), nil
}

// callOn calls a function with a position's arguments.
func (t *thread) callOn(f *starlark.Function, position []int64) (starlark.Value, error) {
	args, ok := t.rules.decode(position)
	if !ok {
		return nil, fmt.Errorf("%v is not a position of %s", position, t.rules.signature())
	}
	v, err := starlark.Call(t.Thread, f, args, nil)
	if err != nil || t.isStopped() {
		return nil, t.rules.atPosition(t.explain(err), position)
	}
	return v, nil
}
