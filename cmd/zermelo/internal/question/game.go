package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
	"github.com/zermelo/zermelo/intset"
)

// Builtin finds a built-in game, in any letter case.
func Builtin(name string) (script.Builtin, bool) {
	all := script.Builtins()
	i := slices.IndexFunc(all, func(b script.Builtin) bool { return strings.EqualFold(b.Name, name) })
	if i < 0 {
		return script.Builtin{}, false
	}
	return all[i], true
}

// Params reads settings of the form NAME=NUMBER.
func Params(settings []string) (map[string]int64, error) {
	params := map[string]int64{}
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		if !ok {
			return nil, fmt.Errorf("%q must be NAME=NUMBER", setting)
		}
		n, err := Signed(value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		params[strings.TrimSpace(name)] = n
	}
	return params, nil
}

// Signed reads a number that may be negative.
func Signed(text string) (int64, error) {
	size, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	if negative && strings.ContainsAny(size, "+-") {
		return 0, fmt.Errorf("write %q as one number", text)
	}
	n, err := intset.ParseNumber(size)
	if negative {
		return -n, err
	}
	return n, err
}

// ErrNoStart is for rules that have no start of their own, when no numbers are given.
var ErrNoStart = errors.New("the rules have no start")

// Starts returns those with some numbers or, without any, the rules' own.
func Starts(rules *script.Rules, axes [][]retrograde.Span) (retrograde.Starts, error) {
	if own, hasOwn := rules.Start(); len(axes) == 0 && hasOwn {
		return retrograde.At(own...), nil
	}
	starts, err := rules.Starts(axes...)
	if len(axes) == 0 && (err != nil || len(rules.Names()) > 0 && len(starts.Axes) == 0) {
		err = ErrNoStart
	}
	return starts, err
}

// Corner returns the first number of each axis, and 0 for one that is empty.
func Corner(starts retrograde.Starts) []int64 {
	corner := make([]int64, len(starts.Axes))
	for i, axis := range starts.Axes {
		if len(axis) > 0 {
			corner[i] = axis[0].First
		}
	}
	return corner
}
