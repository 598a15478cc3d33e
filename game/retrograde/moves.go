package retrograde

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/internal/expand"
)

// Moves collects the moves from a position. Its methods copy what they are given.
// Of equally good moves, the best is the first that was named.
type Moves struct {
	game   *Game
	tape   *expand.Tape
	result expand.Result
	err    error
}

// Move names a move to a position.
func (m *Moves) Move(to ...int64) { m.tape.Add(expand.Move, len(to), to...) }

// Line names count moves: to first, to first + step, and so on. In a game that
// fills a box, the solver looks along a line in constant time.
func (m *Moves) Line(first, step []int64, count int64) {
	if count <= 0 {
		return
	}
	if !staysInRange(first, step, count-1) {
		m.err = errors.New("a line's step must be as long as its position, and its numbers must fit in 64 bits")
		return
	}
	m.tape.Add(expand.Run, 1, count)
	m.Move(first...)
	m.Move(step...)
}

func staysInRange(first, step []int64, steps int64) bool {
	const signBit = 1 << 63
	if len(first) != len(step) {
		return false
	}
	for i, n := range first {
		size, room := uint64(step[i]), ^(uint64(n) ^ signBit)
		if step[i] < 0 {
			size, room = -size, ^room
		}
		if high, low := bits.Mul64(size, uint64(steps)); high != 0 || low > room {
			return false
		}
	}
	return true
}

// Score names a move that gains the mover some points.
func (m *Moves) Score(points int64, to ...int64) {
	if !m.game.Scores {
		m.err = errors.New("a move has a score, and Game.Scores is not set")
	}
	m.tape.Add(expand.Score, 0, points)
	m.Move(to...)
}

// Split names a move to several independent games. A turn is then a move in any one.
func (m *Moves) Split(parts ...[]int64) {
	if !m.game.Splits {
		m.err = errors.New("a move is a split, and Game.Splits is not set")
	}
	m.tape.Add(expand.Split, len(parts))
	for _, part := range parts {
		m.Move(part...)
	}
}

// Win says that the game is over, and the mover has won. Any moves are void.
func (m *Moves) Win() { m.result = expand.Win }

// Lose says that the game is over, and the mover has lost, even under misère play.
func (m *Moves) Lose() { m.result = expand.Lose }

// Draw says that the game is over, and drawn.
func (m *Moves) Draw() { m.result = expand.Draw }

func newLister(g Game) expand.Lister {
	if g.Compiled != nil {
		return g.Compiled.Lister()
	}
	return &goLister{Moves{game: &g}}
}

func newChecker(g Game) expand.Lister {
	if g.Compiled != nil {
		return g.Compiled.Checker()
	}
	return newLister(g)
}

// A goLister lists the moves of a game that is written in Go.
type goLister struct{ moves Moves }

func (l *goLister) List(ctx context.Context, positions *expand.Positions, out *expand.Tape) error {
	m := &l.moves
	m.tape = out
	for words := positions.Words; len(words) > 0; {
		var mover int64
		var position []int64
		mover, position, words = expand.Next(words)
		start := len(out.Words)
		m.result, m.err = expand.Open, nil
		if err := m.game.Moves(position, game.Player(mover), m); err != nil {
			return err
		}
		if m.err != nil {
			return fmt.Errorf("at %s: %w", m.game.name(position), m.err)
		}
		if m.result != expand.Open {
			out.Words = out.Words[:start]
		}
		out.Add(expand.End, int(m.result))
	}
	return cmp.Or(out.Err, ctx.Err())
}

// listOne returns the moves from one position, in the memory of tape.
func listOne(ctx context.Context, lister expand.Lister, mover int64, position []int64, tape *expand.Tape) (expand.Reader, error) {
	var one expand.Positions
	one.Add(mover, position)
	*tape = expand.Tape{Words: tape.Words[:0]}
	if err := lister.List(ctx, &one, tape); err != nil {
		return expand.Reader{}, err
	}
	_, result := expand.Parse(tape.Words[len(tape.Words)-1])
	return expand.Reader{Words: tape.Words, Result: expand.Result(result)}, nil
}
