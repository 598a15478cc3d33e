package script

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/testkit"
)

// A listing is a position's moves, spelt out one by one.
type listing struct {
	moves       []string
	result      expand.Result
	runs, words int
	err         string
}

func list(l expand.Lister, mover int64, position []int64) listing {
	return listWithin(context.Background(), l, mover, position)
}

func listWithin(ctx context.Context, l expand.Lister, mover int64, position []int64) (got listing) {
	var positions expand.Positions
	var tape expand.Tape
	positions.Add(mover, position)
	if err := l.List(ctx, &positions, &tape); err != nil {
		return listing{err: err.Error()}
	}
	reader := expand.Reader{Words: tape.Words}
	for item, score := range reader.Each {
		got.moves = append(got.moves, fmt.Sprint(slices.Collect(item.Positions), score))
	}
	for entry := (expand.Entry{}); reader.Next(&entry); {
		if entry.Item == nil {
			got.runs++
		}
	}
	got.result, got.words = reader.Result, len(tape.Words)
	return got
}

func (a listing) equal(b listing) bool {
	return a.err == b.err && a.result == b.result && slices.Equal(a.moves, b.moves)
}

// sourceOf returns a source of its own for some rules, which counts the positions that the interpreter gets.
func sourceOf(rules *Rules, interpreted *int) *source {
	return &source{Rules: rules, code: &rules.code, onInterpret: func() { *interpreted++ }}
}

func interpreterOf(rules *Rules) expand.Lister {
	return (&source{Rules: rules, code: &rules.code, interpreted: true}).Lister()
}

// fromKernel lists a position by a kernel, in another order. It reports false if the kernel was unsure.
func fromKernel(k expand.Kernel, layout *expand.Layout, mover int64, position []int64) (got listing, ok bool) {
	key, _ := layout.Pack(mover, position)
	b, err := k.Keys([]uint64{key})
	if err != nil {
		return listing{err: err.Error()}, !memory.IsRefusal(err)
	}
	spell := func(keys ...uint64) {
		var parts [][]int64
		for _, key := range keys {
			next, numbers := layout.Unpack(key, nil)
			if layout.Partisan && next == mover {
				numbers = nil
			}
			parts = append(parts, numbers)
		}
		got.moves = append(got.moves, fmt.Sprint(parts, 0))
	}
	for _, key := range b.Keys[:b.Heads[0].Keys()] {
		spell(key)
	}
	for words := b.Families[:b.Heads[0].Families()]; len(words) > 0; {
		var family expand.Family
		family, words = expand.NextFamily(words)
		for round := range family.Count() {
			var keys []uint64
			for part := range family.Parts() {
				first, step := family.Part(part)
				keys = append(keys, first+round*step)
			}
			spell(keys...)
		}
	}
	got.result = b.Heads[0].Result()
	slices.Sort(got.moves)
	return got, got.result < expand.Unsure
}

func randomLayout(r *rand.Rand, arity int, partisan bool) *expand.Layout {
	l := &expand.Layout{Size: 1, Partisan: partisan, Length: expand.Axis{Low: int64(arity), High: int64(arity), Stride: 1}}
	if partisan {
		l.Size = 2
	}
	for range arity {
		high := []int64{7, 60, 1000, 1<<19 - 1, 1 << (60/arity - 1)}[r.IntN(5)]
		axis := expand.Axis{Low: -high * r.Int64N(2), High: high, Stride: l.Size, Reversed: r.IntN(3) == 0}
		l.Axes, l.Size = append(l.Axes, axis), l.Size*axis.Size()
	}
	return l
}

func TestCompiledRulesAgreeWithTheInterpreter(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(memory.InUse()) + 400<<20))
	counts := map[string]int{}
	testkit.Check(t, 300, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		text, arity := randomRules(r)
		fail := func(format string, args ...any) {
			t.Fatalf("%s\n%s", fmt.Sprintf(format, args...), strings.TrimPrefix(text, tables))
		}
		rules, err := Load(context.Background(), "random", strings.NewReader(text), Options{})
		if err != nil {
			fail("%v", err)
		}
		var interpreted int
		fixed, varying := sourceOf(rules, &interpreted), sourceOf(rules, &interpreted)
		varying.first.Do(func() {})
		listers, twin := []expand.Lister{fixed.Lister(), varying.Lister()}, interpreterOf(rules)
		layout := randomLayout(r, arity, rules.code.Partisan)
		kernel := testkit.Must(testkit.Must(fixed.Kernels(context.Background(), layout))())
		for range 24 {
			spread := r.IntN(3)
			position, mover := make([]int64, arity), int64(0)
			if rules.code.Partisan {
				mover = r.Int64N(2)
			}
			for i, axis := range layout.Axes {
				position[i] = []int64{r.Int64N(3), r.Int64N(7) - 3, r.Int64N(8), r.Int64N(61), r.Int64N(21) - 10, axis.Low + r.Int64N(int64(axis.Size())), axis.High, r.Int64(), math.MaxInt64 - r.Int64N(50), math.MinInt64 + 1}[r.IntN([]int{3, 7, 10}[spread])]
			}
			// A value of the wrong type can make a loop or a list far too long.
			ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
			want := listWithin(ctx, twin, mover, position)
			cancel()
			if strings.Contains(want.err, "deadline") || strings.Contains(want.err, "too large:") {
				break
			}
			for i, l := range listers {
				before := interpreted
				got := list(l, mover, position)
				if !got.equal(want) && !strings.Contains(got.err, "too large:") {
					fail("lister %d at %v, mover %d:\n got %.300v\nwant %.300v", i, position, mover, fmt.Sprint(got), fmt.Sprint(want))
				}
				if interpreted == before {
					counts["compiled"]++
				} else if want.err == "" {
					counts["interpreted"]++
				}
				counts["lines"] += min(got.runs, 1)
			}
			if _, inside := layout.Pack(mover, position); !inside {
				continue
			}
			if got, ok := fromKernel(kernel, layout, mover, position); ok {
				counts["kernel"]++
				slices.Sort(want.moves)
				if !got.equal(want) {
					fail("the kernel for %+v at %v, mover %d:\n got %.300v\nwant %.300v", layout, position, mover, fmt.Sprint(got), fmt.Sprint(want))
				}
			}
		}
	})
	t.Log(counts)
	if counts["compiled"] < 2*counts["interpreted"] || counts["lines"] < testkit.Least(300) || counts["kernel"] < testkit.Least(1000) || counts["interpreted"] == 0 {
		t.Errorf("too few positions took some way: %v", counts)
	}
}
