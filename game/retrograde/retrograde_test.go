package retrograde_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/testkit"
)

// A trial is a game, a question about it, and what its starts are.
type trial struct {
	spec
	game   retrograde.Game
	starts retrograde.Starts
	plan   retrograde.Plan
}

func seeded(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

func drawKind(r *rand.Rand) (s spec, plan retrograde.Plan) {
	plan = retrograde.Plan{Ask: retrograde.Ask(r.IntN(3)), Census: r.IntN(3) == 0, Workers: 1 + r.IntN(3)}
	switch r.IntN(8) {
	case 0:
		s.scores, s.partisan = true, r.IntN(2) == 0
	case 1:
		s.splits = true
	case 2:
		plan.Ask = retrograde.Grundy
	case 3:
	default:
		s.partisan, s.results, s.cyclic, plan.Misere = r.IntN(3) == 0, r.IntN(2) == 0, r.IntN(2) == 0, r.IntN(3) == 0
	}
	return s, plan
}

// spellings turn a vertex into a position: in a row, scattered, too wide for a word, and of many lengths.
var spellings = []func(v int64) []int64{
	func(v int64) []int64 { return []int64{v} },
	func(v int64) []int64 { return []int64{v / 7, 3 - v%7} },
	func(v int64) []int64 { return []int64{v * v * v * 1_000_003} },
	func(v int64) []int64 { return []int64{v << 50, -v << 40, math.MinInt64 + v} },
	func(v int64) []int64 { return append(make([]int64, v%9), v) },
}

// graphTrial draws a game with no pattern.
func graphTrial(r *rand.Rand) trial {
	s, plan := drawKind(r)
	n, spelling := 1+r.Int64N(int64(10+r.IntN(2)*600)), r.IntN(len(spellings))
	spell, reach, degree := spellings[spelling], 1+r.Int64N(1+r.Int64N(n)), 2+r.IntN(5)
	points := []int64{3, 1000, 1 << 50}[r.IntN(3)]
	vertices, seed := map[string]int64{}, r.Uint64()
	for v := range n {
		vertices[fmt.Sprint(spell(v))] = v
	}
	s.moves = func(position []int64, mover game.Player) (list []move, result string) {
		v, ok := vertices[fmt.Sprint(position)]
		if !ok {
			return nil, "fail"
		}
		r := rand.New(rand.NewPCG(seed, uint64(v*2)+uint64(mover)))
		target := func() []int64 {
			if s.cyclic && r.IntN(4) == 0 {
				return spell(r.Int64N(n))
			}
			return spell(max(v-1-r.Int64N(reach), 0))
		}
		for i := r.IntN(degree) + min(r.IntN(30), 1); i > 0 && v > 0; i-- {
			m := move{to: [][]int64{target()}}
			if s.scores {
				m.score = r.Int64N(2*points) - points
			}
			if s.splits {
				m.to = [][]int64{target(), target(), target()}[:r.IntN(4)]
			}
			list = append(list, m)
		}
		if s.results && r.IntN(12) == 0 {
			result = []string{"win", "lose", "draw"}[r.IntN(3)]
		}
		return list, result
	}
	starts := retrograde.At(spell(n - 1 - r.Int64N(n/4+1))...)
	if spelling == 0 && r.IntN(2) == 0 {
		starts.Axes[0] = []retrograde.Span{{Last: n / 3}, {First: n/3 + 2, Last: n + 1}}[:1+r.IntN(2)]
		starts.Where = func(_ context.Context, p []int64) (bool, error) { return p[0] < n && p[0]%5 != 1, nil }
	}
	if spelling == 0 && !s.scores && !s.splits && plan.Ask != retrograde.Grundy && r.IntN(2) == 0 {
		plan.Bounded, plan.Bound = true, n-1-r.Int64N(n/4+1)
	}
	return trial{s, s.game(), starts, plan}
}

// A ray is a direction in which a game on a box has moves.
type ray struct {
	step  []int64
	most  int64 // steps
	first bool  // only the first player may
}

// boxTrial draws a game with moves along lines, both in Go and as a rule file.
func boxTrial(t *rapid.T, r *rand.Rand) trial {
	s, plan := drawKind(r)
	axes := 1 + r.IntN(3)
	size := []int64{400, 24, 8}[axes-1]
	floor := -r.Int64N(2) * r.Int64N(3)
	var rays []ray
	for range 1 + r.IntN(4) {
		ray := ray{step: make([]int64, axes), most: []int64{1, 1, 3, 9, 1000, 1000}[r.IntN(6)], first: s.partisan && r.IntN(3) == 0}
		lead := r.IntN(axes)
		ray.step[lead] = -1 - r.Int64N(2)*r.Int64N(3)
		for i := lead + 1; i < axes; i++ {
			ray.step[i] = r.Int64N(3) - 1 - r.Int64N(2)
		}
		rays = append(rays, ray)
	}
	if s.cyclic {
		rays = append(rays, ray{step: append(make([]int64, axes-1), 1), most: 1})
	}
	s.splits = s.splits && axes == 1
	ceiling, rare := size+r.Int64N(2)*size, 17+r.Int64N(40)
	s.moves = func(p []int64, mover game.Player) (list []move, result string) {
		if slices.Max(p) > ceiling || slices.Min(p) < floor {
			return nil, "fail"
		}
		if mark := (p[0]*7 + p[axes-1]*3 + 100) % rare; s.results && mark < 3 {
			return nil, []string{"win", "lose", "draw"}[mark]
		}
		for _, ray := range rays {
			line := move{step: [][]int64{ray.step}}
			for to := slices.Clone(p); line.count < ray.most && (mover == game.First || !ray.first); line.count++ {
				for i := range to {
					to[i] += ray.step[i]
				}
				if slices.Min(to) < floor || slices.Max(to) > ceiling {
					break
				}
				if line.count == 0 {
					line.to = [][]int64{slices.Clone(to)}
				}
				if s.scores {
					list = append(list, move{to: [][]int64{slices.Clone(to)}, score: to[0] * line.count % 7 * rare})
				}
			}
			if line.count > 0 && !s.scores {
				list = append(list, line)
			}
		}
		for k := int64(1); s.splits && 2*k < p[0]; k++ {
			list = append(list, move{to: [][]int64{{k}, {p[0] - k}}})
		}
		return list, ""
	}
	tr := trial{spec: s, game: s.game(), plan: plan}
	for range axes {
		last := size - r.Int64N(size/2)
		tr.starts.Axes = append(tr.starts.Axes, []retrograde.Span{{First: last - r.Int64N(2)*r.Int64N(last), Last: last}})
	}
	if r.IntN(3) > 0 {
		text := ruleFile(s, rays, floor, ceiling, rare)
		t.Log(text)
		tr.game = testkit.Must(script.Load(context.Background(), "box", strings.NewReader(text), script.Options{})).Game()
		tr.partisan = tr.game.Partisan
	}
	return tr
}

func ruleFile(s spec, rays []ray, floor, ceiling, rare int64) string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("def moves(*p):\n  if max(p) > %d or min(p) < %d: fail()", ceiling, floor)
	if s.results {
		line("  mark = (p[0] * 7 + p[-1] * 3 + 100) %% %d\n  if mark < 3: return win() if mark == 0 else lose() if mark == 1 else draw()", rare)
	}
	for _, ray := range rays {
		line("  for k in range(1, %d):", ray.most+1)
		line("    to = [n + k * d for n, d in zip(p, %s)]", strings.ReplaceAll(fmt.Sprint(ray.step), " ", ","))
		line("    if min(to) < %d or max(to) > %d: break", floor, ceiling)
		if ray.first {
			line("    if not first(): break")
		}
		if s.scores {
			line("    product = to[0] * (k - 1)\n    move(score = (product %% 7 if product >= 0 else -(-product %% 7)) * %d, *to)", rare)
		} else {
			line("    move(*to)")
		}
	}
	if s.splits {
		line("  for k in range(1, (p[0] + 1) // 2): split(k, p[0] - k)")
	}
	return text.String()
}

func (tr trial) listStarts() (starts [][]int64) {
	starts = [][]int64{{}}
	for _, axis := range tr.starts.Axes {
		var longer [][]int64
		for _, start := range starts {
			for _, span := range axis {
				for n := span.First; n <= span.Last; n++ {
					longer = append(longer, append(slices.Clone(start), n))
				}
			}
		}
		starts = longer
	}
	return slices.DeleteFunc(starts, func(p []int64) bool {
		return tr.starts.Where != nil && !testkit.Must(tr.starts.Where(context.Background(), p))
	})
}

// agrees allows for what a plan does not ask, and for a game that turns out to have no cycle.
func (tr trial) agrees(tw *twin, got, want retrograde.Value) bool {
	if tr.plan.Ask == retrograde.Winner || tr.plan.Ask == retrograde.Grundy || tw.cutOff {
		want.Turns = game.Unknown
	}
	mayLack := tr.plan.Ask != retrograde.Grundy && !tr.splits && (tr.plan.Ask != retrograde.Everything || tr.plan.Bounded)
	if mayLack && got.Grundy == game.Unknown || tr.cyclic {
		want.Grundy = got.Grundy
	}
	return got == want
}

func (tr trial) check(ctx context.Context, t *rapid.T, r *rand.Rand) {
	tr.starts.Mover = game.Player(r.IntN(2))
	starts, mover := tr.listStarts(), tr.starts.Mover
	tw := newTwin(tr.spec, tr.plan, starts, mover)
	solution, err := retrograde.Solve(ctx, tr.game, tr.starts, tr.plan)
	if err != nil {
		t.Fatalf("%+v: %v", tr.plan, err)
	}
	var losing int64
	rest := starts
	for start, err := range solution.Each(ctx, retrograde.AnyVerdict) {
		if err != nil || !slices.Equal(start.Position, rest[0]) {
			t.Fatalf("start %v, want %v; error %v", start.Position, rest[0], err)
		}
		if want := tw.value(tw.place(rest[0], mover), mover); !tr.agrees(tw, start.Value, want) {
			t.Fatalf("%+v: %v is %+v, want %+v", tr.plan, rest[0], start.Value, want)
		}
		if rest = rest[1:]; start.Winner == mover.Other() {
			losing++
		}
	}
	if count := testkit.Must(solution.Count(ctx, retrograde.Losing)); count != losing || len(rest) > 0 {
		t.Fatalf("%d losing starts, want %d; %d are missing", count, losing, len(rest))
	}
	if tr.plan.Census {
		if got, want := testkit.Must(solution.Census(ctx)), tw.census(); got != want {
			t.Fatalf("%+v: census %+v, want %+v", tr.plan, got, want)
		}
	}
	if err := solution.Verify(ctx); err != nil && (tr.plan.Ask != retrograde.Winner || errors.As(err, new(*retrograde.Flaw))) {
		t.Fatal(err)
	}
	if len(starts) > 0 {
		tr.checkMoves(ctx, t, tw, testkit.Must(solution.Position(ctx, mover, starts[len(starts)-1]...)))
	}
}

func (t *twin) census() (c retrograde.Census) {
	for _, p := range t.all {
		if !p.beyond {
			c.Positions++
			*[]*int64{&c.Wins, &c.Losses, &c.Draws, &c.Unproved}[t.value(p, game.First).Winner]++
		}
	}
	return c
}

// checkMoves rates each move, and holds the best to being the first that keeps the value.
func (tr trial) checkMoves(ctx context.Context, t *rapid.T, tw *twin, p *retrograde.Position) {
	place, next := tw.place(p.Parts()[0], p.Mover()), p.Mover().Other()
	if place.beyond {
		return
	}
	best, found, err := p.Best(ctx)
	if err != nil || found != (len(place.moves) > 0) {
		t.Fatalf("found a best move: %v; error %v", found, err)
	}
	own, i, first := tw.value(place, p.Mover()), 0, -1
	for move, err := range p.Moves(ctx) {
		if err != nil || !slices.EqualFunc(move.To, place.moves[i].to, slices.Equal) {
			t.Fatalf("move %d is %v, want %v; error %v", i, move, place.moves[i], err)
		}
		got := testkit.Must(p.ValueAfter(ctx, move))
		want := got
		if len(move.To) == 1 {
			want = tw.value(place.next[i][0], next)
		}
		if !tr.agrees(tw, got, want) {
			t.Fatalf("%v leaves %+v, want %+v", move, got, want)
		}
		keeps := want.Winner == own.Winner && (want.Turns+1 == own.Turns || own.Turns == game.Unknown || tr.plan.Ask == retrograde.Grundy)
		if tr.scores {
			keeps = move.Score-want.Score == own.Score
		}
		if keeps && first < 0 {
			first = i
		}
		i++
	}
	if !found {
		return
	}
	if tr.plan.Ask != retrograde.Winner && !slices.EqualFunc(best.To, place.moves[first].to, slices.Equal) {
		t.Fatalf("the best move is %v, want %v", best, place.moves[first])
	}
	if err := p.Play(ctx, best); err != nil || p.Outcome().Winner != own.Winner {
		t.Fatalf("after the best move, %v wins, want %v; error %v", p.Outcome().Winner, own.Winner, err)
	}
}

func (tr trial) run(tally *retrograde.Tally, t *rapid.T, r *rand.Rand) {
	tr.check(tally.Force(context.Background(), t), t, r)
}

func requireWays(t *testing.T, tally *retrograde.Tally, ways ...string) {
	t.Helper()
	t.Log(tally.Counts)
	for _, way := range ways {
		if tally.Counts[way] < testkit.Least(5) && !t.Failed() {
			t.Errorf("only %d games took the way %q", tally.Counts[way], way)
		}
	}
}

func TestGraphsAgainstTheDefinitions(t *testing.T) {
	tally := &retrograde.Tally{Counts: map[string]int{}}
	testkit.Check(t, 1500, func(t *rapid.T) {
		r := seeded(t)
		graphTrial(r).run(tally, t, r)
	})
	requireWays(t, tally, "search", "shared search", "trail", "array", "catalog", "wider layout", "wider cells", "sweep",
		"cycles in a box", "cycles in a whole box", "scattered cycles", "shared exploration", "shared propagation")
}

func TestBoxesAgainstTheDefinitions(t *testing.T) {
	tally := &retrograde.Tally{Counts: map[string]int{}}
	testkit.Check(t, 600, func(t *rapid.T) {
		r := seeded(t)
		boxTrial(t, r).run(tally, t, r)
	})
	requireWays(t, tally, "sweep", "lines", "rays", "fold", "shared fold", "void start", "wider cells", "cycles in a whole box")
}

// counter is a game on one number, whose moves change it by some amounts and keep it from 0 to most.
func counter(most int64, changes ...int64) retrograde.Game {
	return retrograde.Game{Moves: func(p []int64, _ game.Player, out *retrograde.Moves) error {
		for _, change := range changes {
			if to := p[0] + change; to >= 0 && to <= most {
				out.Move(to)
			}
		}
		return nil
	}}
}

func valueAt(t *testing.T, g retrograde.Game, plan retrograde.Plan, position ...int64) retrograde.Value {
	t.Helper()
	solution, err := retrograde.Solve(t.Context(), g, retrograde.At(position...), plan)
	if err != nil {
		t.Fatal(err)
	}
	return testkit.Must(solution.Value(t.Context(), game.First, position...))
}

func TestALongGameNeedsNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	const n = 400_000
	if v := valueAt(t, counter(n, -1), retrograde.Plan{}, n); v.Outcome != (game.Outcome{Winner: game.Second, Turns: n}) {
		t.Errorf("%+v", v)
	}
}

// Enough positions to grow the hash table past one page several times, from several goroutines.
func TestALargeScatteredGame(t *testing.T) {
	const side, spread = 900, 1_000_003
	g := retrograde.Game{Moves: func(p []int64, _ game.Player, out *retrograde.Moves) error {
		if p[0] > 0 {
			out.Move(p[0]-spread, p[1])
		}
		if p[1] > 0 {
			out.Move(p[0], p[1]-spread)
		}
		return nil
	}}
	solution := testkit.Must(retrograde.Solve(t.Context(), g, retrograde.At((side-1)*spread, (side-1)*spread), retrograde.Plan{Census: true, Workers: 3}))
	if got := testkit.Must(solution.Census(t.Context())); got != (retrograde.Census{Positions: side * side, Wins: side * side / 2, Losses: side * side / 2}) {
		t.Errorf("%+v", got)
	}
}

// Enough moves with no pattern that the links stop being shared, and start again.
func TestALargeGameWithCycles(t *testing.T) {
	const n = 200_000
	g := retrograde.Game{Moves: func(p []int64, _ game.Player, out *retrograde.Moves) error {
		r := rand.NewPCG(uint64(p[0]), 7)
		for range min(p[0]%40, 16) {
			out.Move(int64(r.Uint64() % n))
		}
		return nil
	}}
	starts := retrograde.Starts{Axes: [][]retrograde.Span{{{Last: n - 1}}}}
	if err := testkit.Must(retrograde.Solve(t.Context(), g, starts, retrograde.Plan{})).Verify(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestACycleIsShown(t *testing.T) {
	g := retrograde.Game{Scores: true, Moves: func(p []int64, _ game.Player, out *retrograde.Moves) error {
		out.Score(1, []int64{1, 2, 3, 4, 2}[p[0]])
		return nil
	}}
	_, err := retrograde.Solve(t.Context(), g, retrograde.At(0), retrograde.Plan{})
	cycle, ok := errors.AsType[*retrograde.CycleError](err)
	if !ok || fmt.Sprint(cycle.Positions) != "[[2] [3] [4]]" || !strings.HasSuffix(err.Error(), "(2) -> (3) -> (4) -> (2)") {
		t.Errorf("error %v", err)
	}
	_, err = retrograde.Solve(t.Context(), counter(5000, 1, -5000), retrograde.At(0), retrograde.Plan{Ask: retrograde.Grundy})
	if cycle, ok := errors.AsType[*retrograde.CycleError](err); !ok || len(cycle.Positions) != 5001 || !strings.Contains(err.Error(), "4989 more") {
		t.Errorf("error %.300v", err)
	}
}

// Misère Kayles, whose losing rows of up to 12 pins are known: 1, 4, 9 and 12.
func TestMisereSplits(t *testing.T) {
	kayles := retrograde.Game{Splits: true, Moves: func(p []int64, _ game.Player, out *retrograde.Moves) error {
		for take := int64(1); take <= 2; take++ {
			for left := int64(0); 2*left <= p[0]-take; left++ {
				out.Split([]int64{left}, []int64{p[0] - take - left})
			}
		}
		return nil
	}}
	starts := retrograde.Starts{Axes: [][]retrograde.Span{{{Last: 12}}}}
	solution := testkit.Must(retrograde.Solve(t.Context(), kayles, starts, retrograde.Plan{Misere: true}))
	var losing []int64
	for start := range solution.Each(t.Context(), retrograde.Losing) {
		losing = append(losing, start.Position...)
	}
	if !slices.Equal(losing, []int64{1, 4, 9, 12}) {
		t.Errorf("losing rows %v", losing)
	}
	p := testkit.Must(solution.Position(t.Context(), game.First, 11))
	turns := int64(0)
	for range game.Line(t.Context(), p) {
		turns++
	}
	if p.Outcome() != (game.Outcome{Winner: game.First, Turns: turns}) {
		t.Errorf("%+v, and the line has %d turns", p.Outcome(), turns)
	}
}

func TestVerifyFindsAWrongValue(t *testing.T) {
	for _, ask := range []retrograde.Ask{retrograde.Everything, retrograde.Turns, retrograde.Grundy} {
		solution := testkit.Must(retrograde.Solve(t.Context(), counter(50, -1, -3, -4), retrograde.At(50), retrograde.Plan{Ask: ask}))
		solution.Spoil(50)
		if err := solution.Verify(t.Context()); !errors.As(err, new(*retrograde.Flaw)) {
			t.Errorf("asking %v: error %v", ask, err)
		}
	}
}

func TestTheWinnerTakesFewPositions(t *testing.T) {
	asked := 0
	g := retrograde.Game{Moves: func(p []int64, _ game.Player, out *retrograde.Moves) error {
		asked++
		for to := range p[0] {
			out.Move(to)
		}
		return nil
	}}
	if v := valueAt(t, g, retrograde.Plan{Ask: retrograde.Winner}, 1000); v.Winner != game.First || asked != 2 {
		t.Errorf("%+v, from %d positions", v, asked)
	}
}

func TestTheWayFollowsTheGame(t *testing.T) {
	for _, c := range []struct {
		rules   string
		ask     retrograde.Ask
		start   []int64
		has, no string
	}{
		{"def moves(a, b):\n for k in range(a): move(k, b)\n for k in range(b): move(a, k)", retrograde.Turns, []int64{900, 800}, "lines", "fold"},
		{"def moves(a, b):\n for k in range(a): move(k, b)\n for k in range(b): move(a, k)", retrograde.Everything, []int64{300, 200}, "rays", "no Grundy values"},
		{"def moves(a, b):\n for k in range(a): move(k, b)\n for k in range(b): move(a, k)", retrograde.Everything, []int64{2500, 2000}, "no Grundy values", "fold"},
		{"def moves(n):\n if n < 0: return win()\n for k in (1, 3, 4): move(n - k)", retrograde.Turns, []int64{900_000}, "fold", "void start"},
		{"def moves(n):\n if n < 3000000:\n  for k in (1, 4, 9): move(n + k)", retrograde.Turns, []int64{0}, "fold", "trail"},
		{"def moves(n):\n for d in (2, 3, 5, 7, 11):\n  if n: move(n // d)", retrograde.Turns, []int64{1 << 60}, "search", "sweep"},
		{"def moves(n):\n for a in range(1, (n + 1) // 2): split(a, n - a)", retrograde.Everything, []int64{100_000}, "one shape", "void start"},
		{"def moves(n):\n while n == 0: pass\n if n > 2: move(n - 1)\n if n > 3: move(n - 2)", retrograde.Turns, []int64{500_000}, "fold", "void start"},
	} {
		var ways []string
		ctx := retrograde.Watch(t.Context(), func(way string) { ways = append(ways, way) })
		rules := testkit.Must(script.Load(ctx, "rules", strings.NewReader(c.rules), script.Options{}))
		_, err := retrograde.Solve(ctx, rules.Game(), retrograde.At(c.start...), retrograde.Plan{Ask: c.ask, Workers: 1})
		if err != nil || !slices.Contains(ways, c.has) || slices.Contains(ways, c.no) {
			t.Errorf("%s\ntook %q; error %v", c.rules, ways, err)
		}
	}
}

func TestWhatCannotBeSolved(t *testing.T) {
	does := func(g retrograde.Game, moves func(p []int64, out *retrograde.Moves)) retrograde.Game {
		g.Moves = func(p []int64, _ game.Player, out *retrograde.Moves) error {
			moves(p, out)
			return nil
		}
		return g
	}
	huge := func(p []int64, out *retrograde.Moves) {
		if p[0] < 2 {
			out.Score(math.MaxInt64*(1-2*p[0]), p[0]+1)
		}
	}
	for _, c := range []struct {
		game retrograde.Game
		plan retrograde.Plan
		want string
	}{
		{retrograde.Game{}, retrograde.Plan{}, "no Moves"},
		{does(retrograde.Game{}, func(_ []int64, out *retrograde.Moves) { out.Score(1, 5) }), retrograde.Plan{}, "at (0): a move has a score"},
		{does(retrograde.Game{}, func(_ []int64, out *retrograde.Moves) { out.Split() }), retrograde.Plan{}, "Game.Splits"},
		{does(retrograde.Game{}, func(p []int64, out *retrograde.Moves) { out.Line(p, []int64{1 << 62}, 3) }), retrograde.Plan{}, "64 bits"},
		{does(retrograde.Game{Splits: true}, func(_ []int64, out *retrograde.Moves) { out.Win() }), retrograde.Plan{}, "no Grundy values"},
		{does(retrograde.Game{Scores: true}, func(_ []int64, out *retrograde.Moves) { out.Lose() }), retrograde.Plan{}, "only they decide"},
		{does(retrograde.Game{Scores: true}, huge), retrograde.Plan{}, "too large to hold"},
		{does(retrograde.Game{Scores: true}, huge), retrograde.Plan{Bounded: true}, "past the bound of 0"},
		{counter(9, 1), retrograde.Plan{Ask: retrograde.Grundy, Misere: true}, "a misère game has no"},
	} {
		if _, err := retrograde.Solve(t.Context(), c.game, retrograde.At(0), c.plan); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %q", err, c.want)
		}
	}
}

// A game that says nothing of its results still gets the right winner.
func TestResultsThatWereNotAnnounced(t *testing.T) {
	g := retrograde.Game{Moves: func(_ []int64, _ game.Player, out *retrograde.Moves) error {
		out.Draw()
		return nil
	}}
	if v := valueAt(t, g, retrograde.Plan{}, 0); v.Winner != game.Nobody || v.Grundy != game.Unknown {
		t.Errorf("%+v", v)
	}
}

func TestAnEndlessGameIsRefused(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(memory.InUse()) + 40<<20))
	_, err := retrograde.Solve(t.Context(), counter(math.MaxInt64, 1<<20), retrograde.At(0), retrograde.Plan{})
	if !errors.Is(err, retrograde.ErrEndless) || !errors.As(err, new(*game.MemoryError)) {
		t.Errorf("error %v", err)
	}
}

func TestCancelling(t *testing.T) {
	for _, changes := range [][]int64{{1}, {1, -1}} {
		ctx, cancel := context.WithCancel(t.Context())
		g := counter(math.MaxInt64, changes...)
		moves := g.Moves
		g.Moves = func(p []int64, mover game.Player, out *retrograde.Moves) error {
			if p[0] == 100_000 {
				cancel()
			}
			return moves(p, mover, out)
		}
		if _, err := retrograde.Solve(ctx, g, retrograde.At(0), retrograde.Plan{}); err != context.Canceled {
			t.Errorf("changes %v: error %v", changes, err)
		}
	}
}
