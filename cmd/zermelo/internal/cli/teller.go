package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// playFlags are those that game and positions share.
type playFlags struct {
	moves, line, misere, verify bool
	review                      string
}

func (f *playFlags) add(command *cobra.Command, example string) {
	flags := command.Flags()
	flags.BoolVar(&f.misere, "misere", false, "whoever cannot move wins")
	flags.BoolVar(&f.moves, "moves", false, "rate every legal first move")
	flags.BoolVar(&f.line, "line", false, "play a whole game out")
	flags.StringVar(&f.review, "review", "", "name the `MOVES` that threw a win or a draw away: the position after each, such as "+example+", or @file")
	flags.BoolVar(&f.verify, "verify", false, "check each position's value against those of its moves, with separate code")
}

// places are how a game's positions are written and read.
type places interface {
	// place returns a position, or the parts that a split leaves.
	place(ctx context.Context, mover game.Player, parts [][]int64) (answer.Place, error)
	// parseMoves reads a line of moves.
	parseMoves(ctx context.Context, line string) ([]typedMove, error)
	isTitle(line string) bool
}

// A typedMove is one that a user says was played.
type typedMove struct {
	from []int64 // the part, if the user named it
	to   [][]int64
}

// A teller tells all that the flags ask of one position of a solved game.
type teller struct {
	*app
	flags  playFlags
	places places
	scores bool
	played []typedMove
}

func (t *teller) readReview(command *cobra.Command) error {
	if !command.Flags().Changed("review") {
		return nil
	}
	ctx := command.Context()
	add := func(line string) error {
		moves, err := t.places.parseMoves(ctx, line)
		if err != nil {
			return &game.TurnError{Turn: len(t.played) + len(moves) + 1, Err: err}
		}
		t.played = append(t.played, moves...)
		return nil
	}
	err := t.readList(ctx, t.flags.review, add, t.places.isTitle)
	if err == nil && t.played == nil {
		err = errNoMoves
	}
	if err != nil {
		return fmt.Errorf("--review: %w", err)
	}
	return nil
}

func (t *teller) tell(ctx context.Context, solution *retrograde.Solution, mover game.Player, start []int64, checks []answer.Part) error {
	p, err := solution.Position(ctx, mover, start...)
	if err != nil {
		return err
	}
	place, err := t.places.place(ctx, mover, p.Parts())
	if err != nil {
		return err
	}
	result, err := t.result(ctx, p)
	if err != nil {
		return err
	}
	review, err := t.review(ctx, p)
	if err != nil {
		return fmt.Errorf("--review: %w", err)
	}
	t.tellNotes()
	t.out.Add(answer.GameStart{Position: place, Show: place.Shown}, result)
	t.out.Add(checks...)
	if t.flags.moves {
		t.out.Say("\nFirst moves:")
		err = answer.List(&t.out, "moves", t.ratedMoves(ctx, p))
	}
	t.out.Add(review...)
	if t.flags.line && err == nil {
		err = t.tellLine(ctx, p)
	}
	return err
}

func (t *teller) result(ctx context.Context, p *retrograde.Position) (answer.GameResult, error) {
	result := answer.GameResult{GameValue: answer.NewGameValue(p.Value(), t.scores), Mover: answer.PilePlayers[p.Mover()]}
	best, found, err := p.Best(ctx)
	if !found {
		return result, err
	}
	to, err := t.places.place(ctx, p.Mover().Other(), best.To)
	result.Move = &to
	return result, err
}

func (t *teller) ratedMoves(ctx context.Context, p *retrograde.Position) iter.Seq2[answer.RatedGameMove, error] {
	return func(yield func(answer.RatedGameMove, error) bool) {
		for move, err := range p.Moves(ctx) {
			var rated answer.RatedGameMove
			if err == nil {
				rated, err = t.rate(ctx, p, move)
			}
			if !yield(rated, err) {
				return
			}
		}
	}
}

func (t *teller) rate(ctx context.Context, p *retrograde.Position, move retrograde.Move) (answer.RatedGameMove, error) {
	value, err := p.ValueAfter(ctx, move)
	if err != nil {
		return answer.RatedGameMove{}, err
	}
	outcome, err := p.After(ctx, move)
	if err != nil {
		return answer.RatedGameMove{}, err
	}
	value.Outcome, value.Score = outcome.Before(), move.Score-value.Score
	to, err := t.places.place(ctx, p.Mover().Other(), move.To)
	return answer.RatedGameMove{Move: to, Show: to.Shown, GameValue: answer.NewGameValue(value, t.scores)}, err
}

// tellLine plays the game out. One that neither player wins is cut short where it repeats.
func (t *teller) tellLine(ctx context.Context, p *retrograde.Position) error {
	ending := ""
	seen := map[string]bool{}
	steps := func(yield func(answer.GameStep, error) bool) {
		for turn := int64(1); ; turn++ {
			key := fmt.Sprint(p.Mover(), p.Parts())
			switch winner := p.Outcome().Winner; {
			case winner == game.Unproved:
				ending = "From here, the best play is unknown within the bound."
				return
			case seen[key]:
				ending = "The position has come up before, and play goes round for ever."
				return
			case winner == game.Nobody:
				seen[key] = true
			}
			step, goesOn, err := t.step(ctx, p, turn)
			if !goesOn && err == nil || !yield(step, err) {
				return
			}
		}
	}
	t.out.Say("\nThe game:")
	err := answer.ListAs(&t.out, "line", steps, answer.GameStep.Place)
	if ending != "" {
		t.out.Say("%s", ending)
	}
	return err
}

func (t *teller) step(ctx context.Context, p *retrograde.Position, turn int64) (answer.GameStep, bool, error) {
	move, goesOn, err := p.Best(ctx)
	if !goesOn {
		return answer.GameStep{}, false, err
	}
	if err := p.Play(ctx, move); err != nil {
		return answer.GameStep{}, false, err
	}
	to, err := t.places.place(ctx, p.Mover(), p.Parts())
	return answer.NewGameStep(turn, p.Mover().Other(), to), true, err
}

func (t *teller) review(ctx context.Context, start *retrograde.Position) ([]answer.Part, error) {
	if t.played == nil {
		return nil, nil
	}
	clone, _ := start.Clone() // it cannot fail
	p := clone.(*retrograde.Position)
	var moves []retrograde.Move
	for i, typed := range t.played {
		move, err := t.identify(ctx, p, typed)
		if i == 0 && err != nil && slices.EqualFunc(typed.to, p.Parts(), slices.Equal) {
			continue // the list begins with the start
		}
		if err == nil {
			err = p.Play(ctx, move)
		}
		if err != nil {
			return nil, &game.TurnError{Turn: len(moves) + 1, Err: err}
		}
		moves = append(moves, move)
	}
	// The review does not say who is to move, which show may depend on, so it gives only the numbers.
	show := func(m retrograde.Move) answer.Place {
		place, _ := t.places.place(ctx, game.Nobody, m.To)
		return place
	}
	return reviewMoves(ctx, start, moves, answer.PilePlayers, show)
}

// identify returns the legal move that a user means. Of those that differ only in their score, it is the best.
func (t *teller) identify(ctx context.Context, p *retrograde.Position, typed typedMove) (found retrograde.Move, err error) {
	sorted := func(parts [][]int64) [][]int64 { return slices.SortedFunc(slices.Values(parts), slices.Compare) }
	wanted, parts := sorted(typed.to), p.Parts()
	matches := 0
	for move, err := range p.Moves(ctx) {
		if err != nil {
			return found, err
		}
		if typed.from != nil && !slices.Equal(typed.from, parts[move.Part]) || !slices.EqualFunc(sorted(move.To), wanted, slices.Equal) {
			continue
		}
		if matches > 0 && !slices.Equal(parts[move.Part], parts[found.Part]) {
			return found, errors.New("it could be made in more than one part; say which, as in 7>3+4")
		}
		if matches++; matches == 1 || move.Score > found.Score {
			found = move
		}
	}
	if matches == 0 {
		from, _ := t.places.place(ctx, game.Nobody, parts)
		to, _ := t.places.place(ctx, game.Nobody, typed.to)
		return found, fmt.Errorf("there is no move from %s to %s", from.Name, to.Name)
	}
	return found, nil
}
