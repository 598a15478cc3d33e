package cli

import (
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/notation"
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

// A teller tells all that the flags ask of one position of a solved game.
type teller struct {
	*app
	flags  playFlags
	places notation.Places
	scores bool
	played []notation.Move
}

func (t *teller) readReview(command *cobra.Command) error {
	if !command.Flags().Changed("review") {
		return nil
	}
	ctx := command.Context()
	add := func(line string) error {
		moves, err := t.places.ParseMoves(ctx, line)
		if err != nil {
			return &game.TurnError{Turn: len(t.played) + len(moves) + 1, Err: err}
		}
		t.played = append(t.played, moves...)
		return nil
	}
	err := t.readList(ctx, t.flags.review, add, t.places.IsTitle)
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
	place, err := t.places.Place(ctx, mover, p.Parts())
	if err != nil {
		return err
	}
	result, err := notation.Result(ctx, t.places, p, t.scores)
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

func (t *teller) ratedMoves(ctx context.Context, p *retrograde.Position) iter.Seq2[answer.RatedGameMove, error] {
	return func(yield func(answer.RatedGameMove, error) bool) {
		for move, err := range p.Moves(ctx) {
			var rated answer.RatedGameMove
			if err == nil {
				rated, err = notation.Rate(ctx, t.places, p, move, t.scores)
			}
			if !yield(rated, err) {
				return
			}
		}
	}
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
	to, err := t.places.Place(ctx, p.Mover(), p.Parts())
	return answer.NewGameStep(turn, p.Mover().Other(), to), true, err
}

func (t *teller) review(ctx context.Context, start *retrograde.Position) ([]answer.Part, error) {
	if t.played == nil {
		return nil, nil
	}
	moves, err := notation.Identify(ctx, t.places, start, t.played)
	if err != nil {
		return nil, err
	}
	return reviewMoves(ctx, start, moves, answer.PilePlayers, notation.Bare(ctx, t.places))
}
