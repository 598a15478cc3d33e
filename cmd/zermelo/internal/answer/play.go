package answer

import (
	"context"
	"strconv"

	"github.com/zermelo/zermelo/game"
)

// What every game's answers share: players, outcomes, lines and reviews.

// A Player is what a game calls one, or a draw.
type Player struct {
	key      string // in JSON
	name     string // in a list
	sentence string // as the subject of one
}

// MarshalText returns the player's key.
func (p Player) MarshalText() ([]byte, error) { return []byte(p.key), nil }

// Players are a game's names for each [game.Player].
type Players [game.Unproved + 1]Player

var nobody, unproved = Player{"draw", "nobody", "nobody"}, Player{key: "unknown"}

// The players of the two families.
var (
	PilePlayers = &Players{{"first", "first player", "the first player"}, {"second", "second player", "the second player"}, nobody, unproved}
	PathPlayers = &Players{{"bob", "Bob", "Bob"}, {"alice", "Alice", "Alice"}, nobody, unproved}
)

// Turns are null in JSON where they are not counted.
type Turns int64

// MarshalJSON returns a number, or null.
func (t Turns) MarshalJSON() ([]byte, error) {
	if t == game.Unknown {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(t), 10), nil
}

// An Outcome is who wins, and in how many turns.
type Outcome struct {
	Winner Player `json:"winner"`
	Turns  Turns  `json:"turns"`
}

// Outcome names an outcome's winner.
func (p *Players) Outcome(o game.Outcome) Outcome { return Outcome{p[o.Winner], Turns(o.Turns)} }

// appendTo appends "first player wins in 3 turns".
func (o Outcome) appendTo(out []byte) []byte {
	out = append(out, o.Winner.name...)
	out = append(out, " wins"...)
	switch o.Turns {
	case game.Unknown:
		return out
	case 1:
		return append(out, " in 1 turn"...)
	}
	return append(appendNumber(out, " in ", int64(o.Turns)), " turns"...)
}

// A Move is a move of any game, as users are shown it.
type Move interface {
	appendTo(out []byte) []byte
	// lead is what parts it from its player's name in a line of play.
	lead() string
}

// A Step is a move in a game that is played out. As JSON it is the move alone.
type Step[A Move] struct {
	turn   int64
	player *Player
	move   A
}

// AppendWords appends "  1. Bob moves to 2,3".
func (s Step[A]) AppendWords(out []byte) []byte {
	out = appendNumber(out, "  ", s.turn)
	out = append(out, ". "...)
	out = append(out, s.player.name...)
	out = append(out, s.move.lead()...)
	return append(s.move.appendTo(out), '\n')
}

// Line plays a game out, and returns who is then left without a move.
func Line[M any, A Move](ctx context.Context, w *Writer, p game.Position[M], players *Players, show func(M) A) (game.Player, error) {
	w.Say("\nThe game:")
	turn, mover := int64(0), p.Mover()
	steps := Map(game.Line(ctx, p), func(move M) Step[A] {
		step := Step[A]{turn + 1, &players[mover], show(move)}
		turn, mover = turn+1, mover.Other()
		return step
	})
	err := ListAs(w, "line", steps, func(s Step[A]) A { return s.move })
	return mover, err
}

// A Mistake is a move that threw a win or a draw away.
type Mistake struct {
	Better Move   `json:"better"`
	Played Move   `json:"played"`
	Player Player `json:"player"`
	Turn   int    `json:"turn"`
	Drawn  bool   `json:"drawn,omitempty"`
}

// A Review is the mistakes in a game, and where it stands after them.
type Review struct {
	Mistakes    []Mistake `json:"mistakes"`
	WinnerAfter Player    `json:"winner_after"`

	moves int
	over  bool
}

// NewReview names the players and the moves of a report.
func NewReview[M any, A Move](ctx context.Context, report *game.Report[M], players *Players, show func(M) A) (Review, error) {
	_, goesOn, err := report.End.Best(ctx)
	r := Review{Mistakes: []Mistake{}, WinnerAfter: players[report.End.Outcome().Winner], moves: len(report.Played), over: !goesOn}
	for _, m := range report.Mistakes {
		r.Mistakes = append(r.Mistakes, Mistake{show(m.Better), show(m.Played), players[m.Player], m.Turn, m.Drawn})
	}
	return r, err
}

// AppendWords lists the mistakes.
func (r Review) AppendWords(out []byte) []byte {
	out = appendLine(out, "\nReview of %s: %s.", Count(r.moves, "move"), Count(len(r.Mistakes), "mistake"))
	for _, m := range r.Mistakes {
		thrown, kept := "win", "wins"
		if m.Drawn {
			thrown, kept = "draw", "draws"
		}
		out = appendLine(out, "  Move %d: %s threw the %s away with %s; %s %s.", m.Turn, m.Player.sentence, thrown, m.Played.appendTo(nil), m.Better.appendTo(nil), kept)
	}
	switch {
	case r.WinnerAfter == unproved:
		return appendLine(out, "After the last move, the winner is unknown within the bound.")
	case r.WinnerAfter == nobody && r.over:
		return appendLine(out, "After the last move, the game is drawn.")
	case r.WinnerAfter == nobody:
		return appendLine(out, "After the last move, the game is a draw with best play.")
	case r.over:
		return appendLine(out, "After the last move, %s has won.", r.WinnerAfter.sentence)
	}
	return appendLine(out, "After the last move, %s wins with best play.", r.WinnerAfter.sentence)
}
