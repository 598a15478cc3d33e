package answer

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// The answers for any game: one in a rule file, or a graph of positions.

// A Place is a position of such a game, or the parts that a split leaves.
type Place struct {
	JSON  json.RawMessage
	Name  string
	Shown string // by the rules, for people; it may have several lines
}

// MarshalJSON returns the position alone.
func (p Place) MarshalJSON() ([]byte, error) { return p.JSON, nil }

func (p Place) lead() string { return " moves to " }

// appendTo appends the name, and what the rules show if that is one line.
func (p Place) appendTo(out []byte) []byte {
	out = append(out, Printable(p.Name)...)
	if p.Shown == "" || strings.Contains(p.Shown, "\n") {
		return out
	}
	return append(append(out, ' '), Printable(p.Shown)...)
}

// appendPicture appends what the rules show, if that has several lines.
func (p Place) appendPicture(out []byte) []byte {
	if !strings.Contains(p.Shown, "\n") {
		return out
	}
	for line := range strings.Lines(p.Shown) {
		out = appendLine(out, "     %s", Printable(strings.TrimRight(line, "\r\n")))
	}
	return out
}

// A GameStart is the position that was asked about.
type GameStart struct {
	Position Place  `json:"position"`
	Show     string `json:"show,omitempty"`
}

// AppendWords names it.
func (s GameStart) AppendWords(out []byte) []byte {
	out = s.Position.appendTo(append(out, "Position: "...))
	return s.Position.appendPicture(append(out, '\n'))
}

// A GameValue is what is known of a position, or of a move.
type GameValue struct {
	Outcome
	Grundy *int64 `json:"grundy,omitempty"`
	Score  *int64 `json:"score,omitempty"` // the mover's lead
}

// NewGameValue leaves out what is not defined.
func NewGameValue(v retrograde.Value, scores bool) GameValue {
	told := GameValue{Outcome: PilePlayers.Outcome(v.Outcome)}
	if v.Grundy != game.Unknown {
		told.Grundy = &v.Grundy
	}
	if scores {
		told.Score = &v.Score
	}
	return told
}

// appendTo appends "the first player wins in 3 turns".
func (v GameValue) appendTo(out []byte) []byte {
	switch v.Winner {
	case nobody:
		return append(out, "the game is a draw"...)
	case unproved:
		return append(out, "the winner is unknown within the bound"...)
	}
	out = v.Outcome.appendTo(append(out, "the "...))
	if v.Score != nil {
		out = append(out, " by "...)
		out = append(out, strings.TrimPrefix(strconv.FormatInt(*v.Score, 10), "-")...)
	}
	return out
}

// A GameResult is a position's value, and the best move.
type GameResult struct {
	GameValue
	Move *Place `json:"move"`

	Mover Player `json:"-"`
}

// AppendWords says them.
func (r GameResult) AppendWords(out []byte) []byte {
	verdict := r.appendTo(nil)
	out = appendLine(out, "T%s.", verdict[1:])
	isRanked := r.Turns != game.Unknown || r.Score != nil || r.Winner == nobody
	switch {
	case r.Move == nil && r.Winner == unproved:
		out = appendLine(out, "The position itself is beyond it.")
	case r.Move == nil:
		out = appendLine(out, "The game is over.")
	case r.Winner == unproved:
		out = appendLine(out, "A move that is not proved to lose: to %s", r.Move.appendTo(nil))
	case isRanked:
		out = appendLine(out, "Best move: to %s", r.Move.appendTo(nil))
	case r.Winner == r.Mover:
		out = appendLine(out, "A winning move: to %s", r.Move.appendTo(nil))
	default:
		out = appendLine(out, "Every move loses, such as: to %s", r.Move.appendTo(nil))
	}
	if r.Move != nil {
		out = r.Move.appendPicture(out)
	}
	if r.Grundy != nil {
		out = appendLine(out, "Grundy value: %d", *r.Grundy)
	}
	if r.Score != nil {
		out = appendLine(out, "Score: %d", *r.Score)
	}
	return out
}

// A RatedGameMove has the value of the game if it is made. Its score is the lead of the player who makes it.
type RatedGameMove struct {
	Move Place  `json:"move"`
	Show string `json:"show,omitempty"`
	GameValue
}

// AppendWords appends "  to (1, 2): the first player wins in 5 turns".
func (r RatedGameMove) AppendWords(out []byte) []byte {
	out = r.Move.appendTo(append(out, "  to "...))
	out = r.GameValue.appendTo(append(out, ": "...))
	return r.Move.appendPicture(append(out, '\n'))
}

// A GameStep is a move in a game that is played out.
type GameStep struct{ Step[Place] }

// NewGameStep is for a turn, counted from 1.
func NewGameStep(turn int64, mover game.Player, to Place) GameStep {
	return GameStep{Step[Place]{turn, &PilePlayers[mover], to}}
}

// Place returns where it leads.
func (s GameStep) Place() Place { return s.move }

// AppendWords adds the picture.
func (s GameStep) AppendWords(out []byte) []byte {
	return s.move.appendPicture(s.Step.AppendWords(out))
}

// A Census counts positions by their result for the player to move.
type Census struct {
	Counts struct {
		Positions int64 `json:"positions"`
		Wins      int64 `json:"wins"`
		Losses    int64 `json:"losses"`
		Draws     int64 `json:"draws"`
		Unproved  int64 `json:"unknown,omitempty"`
	} `json:"census"`
}

// NewCensus returns one.
func NewCensus(counts retrograde.Census) (c Census) {
	c.Counts.Positions, c.Counts.Wins, c.Counts.Losses = counts.Positions, counts.Wins, counts.Losses
	c.Counts.Draws, c.Counts.Unproved = counts.Draws, counts.Unproved
	return c
}

// AppendWords says it.
func (c Census) AppendWords(out []byte) []byte {
	n := c.Counts
	out = fmt.Appendf(out, "Of %s, the player to move wins %d, loses %d and draws %d", Count(n.Positions, "position"), n.Wins, n.Losses, n.Draws)
	if n.Unproved > 0 {
		out = fmt.Appendf(out, "; the other %d are unknown within the bound", n.Unproved)
	}
	return append(out, ".\n"...)
}

// Checked says that each position's value follows from those of its moves.
type Checked struct {
	Verified bool `json:"verified"`
}

// AppendWords says so.
func (Checked) AppendWords(out []byte) []byte {
	return appendLine(out, "Verified: each position's value follows from those of its moves.")
}

// A Listing says what a list of starts is of, and how many starts a bound left unknown. Its words are the list alone.
type Listing struct {
	Of       string `json:"of"`
	Unproved int64  `json:"unknown,omitempty"`
}

// AppendWords appends nothing.
func (Listing) AppendWords(out []byte) []byte { return out }

// A StartLine is one of many starts, perhaps with a value: a number, a word, or nil if it has none.
type StartLine struct {
	Position []int64 `json:"position"`
	Value    any     `json:"value"`
	Word     string  `json:"-"` // for a value that is nil
}

// AppendWords appends the numbers, parted by spaces.
func (s StartLine) AppendWords(out []byte) []byte {
	separator := ""
	for _, n := range s.Position {
		out, separator = appendNumber(out, separator, n), " "
	}
	switch v := s.Value.(type) {
	case int64:
		out = appendNumber(out, separator, v)
	case Player:
		out = append(append(out, separator...), v.key...)
	default:
		if s.Word != "" {
			out = append(append(out, separator...), s.Word...)
		}
	}
	return append(out, '\n')
}

// A Sum is exact.
type Sum struct {
	Sum *big.Int `json:"sum"`
}

// AppendWords appends the number alone.
func (s Sum) AppendWords(out []byte) []byte { return append(s.Sum.Append(out, 10), '\n') }

// A BuiltinGame is one in the list of them.
type BuiltinGame struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// AppendWords appends its row.
func (g BuiltinGame) AppendWords(out []byte) []byte {
	return appendLine(out, "  %-16s %s", g.Name, g.Summary)
}

// A Source is the text of a rule file.
type Source struct {
	Source string `json:"source"`
}

// AppendWords appends it as it is.
func (s Source) AppendWords(out []byte) []byte { return append(out, s.Source...) }
