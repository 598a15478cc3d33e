package answer

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/pile"
)

// A PileMove counts its pile from 1.
type PileMove struct {
	Pile  int      `json:"pile"`
	Take  int64    `json:"take"`
	Leave int64    `json:"leave"`
	Split [2]int64 `json:"split,omitzero"` // the two piles left

	namesPile bool
}

// PileMoves returns what shows a game's moves. Their words name the pile if there may be several.
func PileMoves(several bool) func(pile.Move) PileMove {
	return func(m pile.Move) PileMove {
		shown := PileMove{Pile: m.Pile + 1, Take: m.Take, Leave: m.Leave, namesPile: several}
		if m.Split > 0 {
			shown.Split = [2]int64{m.Leave - m.Split, m.Split}
		}
		return shown
	}
}

func (m PileMove) lead() string { return ": " }

func (m PileMove) appendTo(out []byte) []byte {
	out = appendNumber(out, "take ", m.Take)
	if m.namesPile {
		out = appendNumber(out, " from pile ", int64(m.Pile))
	}
	out = appendNumber(out, ", leave ", m.Leave-m.Split[1])
	if m.Split[1] > 0 {
		out = appendNumber(out, " and ", m.Split[1])
	}
	return out
}

// A PileResult is the outcome of a position, and the best move.
type PileResult struct {
	Outcome
	Move *PileMove `json:"move"`

	mover Player
}

// NewPileResult asks a position for them.
func NewPileResult(ctx context.Context, p game.Position[pile.Move], show func(pile.Move) PileMove) (PileResult, error) {
	r := PileResult{Outcome: PilePlayers.Outcome(p.Outcome()), mover: PilePlayers[p.Mover()]}
	move, found, err := p.Best(ctx)
	if found {
		r.Move = new(show(move))
	}
	return r, err
}

// AppendWords says them.
func (r PileResult) AppendWords(out []byte) []byte {
	out = appendLine(out, "The %s.", r.appendTo(nil))
	switch {
	case r.Move == nil:
		return appendLine(out, "The %s has no move.", r.mover.name)
	case r.Winner != r.mover && r.Turns == game.Unknown:
		return appendLine(out, "Every move loses, such as: %s.", r.Move.appendTo(nil))
	case r.Turns == game.Unknown:
		return appendLine(out, "A winning move: %s.", r.Move.appendTo(nil))
	}
	return appendLine(out, "Best move: %s.", r.Move.appendTo(nil))
}

// Piles are those of a position.
type Piles struct {
	Piles []int64 `json:"piles"`
}

// AppendWords lists them, or the first few of very many.
func (p Piles) AppendWords(out []byte) []byte {
	const mostShown = 100
	heading, shown := "Piles", fmt.Sprint(p.Piles[:min(len(p.Piles), mostShown)])
	shown = strings.Trim(shown, "[]")
	if len(p.Piles) == 1 {
		heading = "Pile"
	} else if len(p.Piles) > mostShown {
		shown += fmt.Sprintf(" ... (%d in all)", len(p.Piles))
	}
	return appendLine(out, "%s: %s", heading, shown)
}

// A Grundy value is left out where there is none.
type Grundy struct {
	Grundy *int64 `json:"grundy,omitempty"`
}

// NewGrundy asks a position for it.
func NewGrundy(ctx context.Context, p *pile.Position) (Grundy, error) {
	value, err := p.Grundy(ctx)
	if value == game.Unknown {
		return Grundy{}, err
	}
	return Grundy{&value}, err
}

// AppendWords says it.
func (g Grundy) AppendWords(out []byte) []byte {
	if g.Grundy == nil {
		return out
	}
	return appendLine(out, "Grundy value: %d", *g.Grundy)
}

// A JudgedPosition is one of many.
type JudgedPosition struct {
	Piles
	PileResult
	Grundy
}

// AppendWords gives the winner alone, as a judge wants it.
func (j JudgedPosition) AppendWords(out []byte) []byte {
	return append(append(out, j.Winner.key...), '\n')
}

// A PileWithMove is a term of a sequence. As JSON it is the move alone.
type PileWithMove struct {
	Pile int64
	Move *PileMove
}

// AppendWords appends the pile and the take, which is 0 if there is no move. A split adds the two piles left.
func (p PileWithMove) AppendWords(out []byte) []byte {
	move := cmp.Or(p.Move, new(PileMove))
	out = appendNumber(appendNumber(out, "", p.Pile), " ", move.Take)
	if move.Split[1] > 0 {
		out = appendNumber(appendNumber(out, " ", move.Split[0]), " ", move.Split[1])
	}
	return append(out, '\n')
}

// Score returns the turns, negated if the second player wins.
func (r PileResult) Score() Score {
	if r.Winner == PilePlayers[game.Second] {
		return Score{-int64(r.Turns)}
	}
	return Score{int64(r.Turns)}
}

// A Score is the answer to prime/composite.
type Score struct {
	Score int64 `json:"score"`
}

// AppendWords says it.
func (s Score) AppendWords(out []byte) []byte { return appendLine(out, "Score: %d", s.Score) }

// A Judged game is one of many of prime/composite.
type Judged struct {
	N int64 `json:"n"`
	K int64 `json:"k"`
	PileResult
	Score
}

// AppendWords gives the score alone, as a judge wants it.
func (j Judged) AppendWords(out []byte) []byte { return Number(j.Score.Score).AppendWords(out) }

// A RatedPileMove has the outcome of the game if it is made.
type RatedPileMove struct {
	PileMove
	Outcome
}

// RatedPileMoves is [PileMoves] for moves with their outcomes.
func RatedPileMoves(show func(pile.Move) PileMove) func(game.Rated[pile.Move]) RatedPileMove {
	return func(r game.Rated[pile.Move]) RatedPileMove {
		return RatedPileMove{show(r.Move), PilePlayers.Outcome(r.Outcome)}
	}
}

// AppendWords appends "  take 2, leave 18: the first player wins in 8 turns".
func (r RatedPileMove) AppendWords(out []byte) []byte {
	out = r.PileMove.appendTo(append(out, "  "...))
	out = r.Outcome.appendTo(append(out, ": the "...))
	return append(out, '\n')
}

// Rules restates some rules as they were understood.
func Rules(rules pile.Rules) string {
	rule := func(r pile.Rule) string {
		if r.Leave.String() == "any" {
			return fmt.Sprintf("takes %v", r.Take)
		}
		return fmt.Sprintf("takes %v and leaves %v", r.Take, r.Leave)
	}
	text, ending := "Each player "+rule(rules.Rule), "loses"
	if rules.Octal != "" {
		text = "The octal game " + strings.TrimSpace(pile.OctalCode(rules.Octal))
		text = strings.Replace(strings.Replace(text, "…", "...", 1), "...", "..., whose last digit repeats", 1)
	} else if rules.Second != nil {
		text = fmt.Sprintf("The first player %s; the second %s", rule(rules.Rule), rule(*rules.Second))
	}
	if rules.Misere {
		ending = "wins"
	}
	return Printable(fmt.Sprintf("%s. Whoever cannot move %s.", text, ending))
}

// A Period is what was proved of all the piles.
type Period struct {
	Preperiod *int64 `json:"preperiod"`
	Period    *int64 `json:"period"`
	Searched  int64  `json:"searched"`

	of    string
	piles string // that the proof is for
}

// NewPeriod is for a period under some rules.
func NewPeriod(p pile.Period, rules pile.Rules) Period {
	a := Period{Searched: p.Searched, of: "Grundy values", piles: "all piles"}
	for player := range game.Player(2) {
		if _, _, repeats := rules.Of(player).Take.Period(); !repeats {
			a.piles = "all piles up to 2^63-1"
		}
	}
	if rules.Misere || rules.Second != nil {
		a.of = "winners"
	}
	if p.Length > 0 {
		a.Preperiod, a.Period = &p.Start, &p.Length
	}
	return a
}

// AppendWords says it, or why there is none.
func (p Period) AppendWords(out []byte) []byte {
	switch {
	case p.Period != nil:
		return appendLine(out, "The %s repeat with period %d after a preperiod of %d. This is proved for %s.", p.of, *p.Period, *p.Preperiod, p.piles)
	case p.Searched > 0:
		return appendLine(out, "No period was proved in the first %s. A higher --limit looks further.", Count(p.Searched, "pile"))
	}
	return appendLine(out, "No period was proved. A proof needs leaves that repeat, with takes that end, repeat or keep to some remainders; or an octal code that ends, and normal play.")
}
