package retrograde_test

import (
	"fmt"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// A spec is a game as plain data, which the solver and its slow twin both read.
type spec struct {
	moves                             func(position []int64, mover game.Player) (list []move, result string)
	partisan, scores, splits, results bool
	cyclic                            bool
}

// A move with a count is a line of them.
type move struct {
	to    [][]int64
	score int64
	step  [][]int64
	count int64
}

func spellOut(list []move) (all []move) {
	for _, m := range list {
		if m.step == nil {
			all = append(all, m)
		}
		for k := range m.count {
			to := slices.Clone(m.to[0])
			for i := range to {
				to[i] += k * m.step[0][i]
			}
			all = append(all, move{to: [][]int64{to}})
		}
	}
	return all
}

func (s spec) game() retrograde.Game {
	g := retrograde.Game{Partisan: s.partisan, Scores: s.scores, Splits: s.splits, Results: s.results, Anywhere: true}
	g.Moves = func(position []int64, mover game.Player, out *retrograde.Moves) error {
		list, result := s.moves(position, mover)
		for _, m := range list {
			switch {
			case m.step != nil:
				out.Line(m.to[0], m.step[0], m.count)
			case s.scores:
				out.Score(m.score, m.to[0]...)
			case len(m.to) == 1:
				out.Move(m.to[0]...)
			default:
				out.Split(m.to...)
			}
		}
		switch result {
		case "win":
			out.Win()
		case "lose":
			out.Lose()
		case "draw":
			out.Draw()
		case "fail":
			return fmt.Errorf("no play reaches %v", position)
		}
		return nil
	}
	return g
}

// A twin solves a spec by the definitions.
type twin struct {
	spec
	plan   retrograde.Plan
	places map[string]*place
	all    []*place
	cutOff bool
}

type place struct {
	position []int64
	mover    game.Player // as the rules see it
	beyond   bool
	result   string
	moves    []move
	next     [][]*place

	wins, loses, mayWin, mayLose bool
	turns, grundy, score         int64
	valued                       bool
}

func (t *twin) place(position []int64, mover game.Player) *place {
	if !t.partisan {
		mover = game.First
	}
	key := fmt.Sprint(position, mover)
	if t.places[key] == nil {
		p := &place{position: slices.Clone(position), mover: mover}
		p.beyond = t.plan.Bounded && slices.ContainsFunc(position, func(n int64) bool { return n > t.plan.Bound })
		t.places[key], t.all = p, append(t.all, p)
	}
	return t.places[key]
}

func newTwin(s spec, plan retrograde.Plan, starts [][]int64, mover game.Player) *twin {
	t := &twin{spec: s, plan: plan, places: map[string]*place{}}
	for _, start := range starts {
		t.place(start, mover)
	}
	for i := 0; i < len(t.all); i++ {
		p := t.all[i]
		if p.beyond {
			continue
		}
		list, result := s.moves(p.position, p.mover)
		if p.result = result; result == "" {
			p.moves = spellOut(list)
		}
		for _, m := range p.moves {
			var parts []*place
			for _, to := range m.to {
				parts = append(parts, t.place(to, p.mover.Other()))
				t.cutOff = t.cutOff || parts[len(parts)-1].beyond
			}
			p.next = append(p.next, parts)
		}
	}
	if !s.scores && !s.splits {
		t.findTurns()
	}
	return t
}

func some(p *place, test func(*place) bool) bool {
	return slices.ContainsFunc(p.next, func(parts []*place) bool { return test(parts[0]) })
}

func (t *twin) findTurns() {
	for _, p := range t.all {
		stuck := p.result == "" && len(p.next) == 0 && !p.beyond
		p.wins, p.loses = p.result == "win" || stuck && t.plan.Misere, p.result == "lose" || stuck && !t.plan.Misere
		p.mayWin, p.mayLose = p.wins || p.beyond, p.loses || p.beyond
	}
	for turns, changed := int64(1), true; changed; turns++ {
		changed = false
		for _, p := range t.all {
			if len(p.next) == 0 {
				continue
			}
			mayWin := some(p, func(q *place) bool { return q.mayLose })
			mayLose := !some(p, func(q *place) bool { return !q.mayWin })
			changed = changed || mayWin != p.mayWin || mayLose != p.mayLose
			p.mayWin, p.mayLose = mayWin, mayLose
			if p.wins || p.loses {
				continue
			}
			p.wins = some(p, func(q *place) bool { return q.loses && q.turns < turns })
			p.loses = !some(p, func(q *place) bool { return !q.wins || q.turns >= turns })
			p.turns, changed = turns, changed || p.wins || p.loses
		}
	}
}

// findValues needs a game that ends.
func (t *twin) findValues(p *place) {
	if p.valued {
		return
	}
	p.valued = true
	seen := map[int64]bool{}
	for i, parts := range p.next {
		var sum int64
		for _, q := range parts {
			t.findValues(q)
			sum ^= q.grundy
			if lead := p.moves[i].score - q.score; i == 0 || lead > p.score {
				p.score = lead
			}
		}
		seen[sum] = true
	}
	for seen[p.grundy] {
		p.grundy++
	}
}

// value is what the plan should tell of a position. Its Grundy value is there whenever the game has any.
func (t *twin) value(p *place, mover game.Player) retrograde.Value {
	v := retrograde.Value{Outcome: game.Draw(), Grundy: game.Unknown}
	if !t.cyclic && !t.cutOff && !p.beyond {
		t.findValues(p)
		if !t.partisan && !t.scores && !t.results && !t.plan.Misere {
			v.Grundy = p.grundy
		}
	}
	switch {
	case t.scores && p.score != 0:
		v.Outcome, v.Score = game.Decided(mover, p.score > 0, game.Unknown), p.score
	case t.scores:
	case t.splits:
		v.Outcome = game.Decided(mover, p.grundy != 0, game.Unknown)
	case p.wins || p.loses:
		v.Outcome = game.Decided(mover, p.wins, p.turns)
	case p.mayWin || p.mayLose:
		v.Winner = game.Unproved
	}
	return v
}
