package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/text"
)

// This file is what the board and graph commands share.

const pathHelp = `Alice sets a pawn on a start, and Bob moves first. A move takes the pawn to a
neighbour and deletes the place that it left. Whoever cannot move loses. A start
is labelled A if Alice wins from it, and B if Bob does.`

// A namer translates between vertices and what users call them.
type namer interface {
	// find returns the vertices that a line names.
	find(line string) ([]int, error)
	// isTitle reports whether a line that names none cannot be a misspelt move.
	IsTitle(line string) bool
	show(v int) answer.Move
	// appendCells appends the cells that stand for v in a table.
	appendCells(out []byte, v int) []byte
	pairColumns() string
}

type pathFlags struct {
	start, review, matching      string
	line, verify, regions, stats bool
}

// oneGameFlags are those that make sense for one board or graph only.
var oneGameFlags = []string{"start", "line", "review", "matching", "png", "svg", "region-table", "labels", "dot", "blocks", "permutation", "cover", "pairs"}

func (f *pathFlags) add(command *cobra.Command, start, moves string) {
	flags := command.Flags()
	flags.StringVar(&f.start, "start", "", "tell who wins from `"+start+"`, and Bob's winning first moves")
	flags.BoolVar(&f.line, "line", false, "play a whole game out")
	flags.StringVar(&f.review, "review", "", "name the `MOVES` that threw a win away: "+moves+" or @file, the start first")
	flags.StringVar(&f.matching, "matching", "", "write the matching, which is the winner's strategy, to `FILE` as CSV")
	flags.BoolVar(&f.verify, "verify", false, "prove the result with an independent checker")
	flags.BoolVar(&f.regions, "regions", false, "count the regions with uncovered places, and the perfectly matched ones")
	flags.BoolVar(&f.stats, "stats", false, "tell how long reading and solving took")
}

// A play is a start, and the moves from it that are to be reviewed.
type play struct {
	start int
	moves []int
}

// parsePlay reads --start and --review. It returns nil if there is neither.
func (a *app) parsePlay(command *cobra.Command, f pathFlags, names namer) (_ *play, err error) {
	var start, moves []int
	if command.Flags().Changed("start") {
		start, err = names.find(f.start)
		if err == nil && len(start) != 1 {
			err = fmt.Errorf("%s is not one place", text.Quote(f.start))
		}
		if err != nil {
			return nil, fmt.Errorf("--start: %w", err)
		}
	}
	if command.Flags().Changed("review") {
		moves, err = a.readPlaces(command.Context(), f.review, names)
		if err != nil {
			return nil, fmt.Errorf("--review: %w", err)
		}
		if start == nil || start[0] == moves[0] {
			start, moves = moves[:1], moves[1:]
		}
	}
	if start == nil {
		return nil, refuse(command, "needs --start", "line")
	}
	return &play{start[0], moves}, nil
}

func (a *app) readPlaces(ctx context.Context, list string, names namer) (places []int, err error) {
	add := func(line string) error {
		more, err := names.find(line)
		if err == nil {
			places = append(places, more...)
		}
		return err
	}
	err = a.readList(ctx, list, add, names.IsTitle)
	if err == nil && len(places) == 0 {
		err = errNoMoves
	}
	return places, err
}

// A verdict is what is known of a play. It is worked out before anything is
// written, so that a bad start or move leaves no output.
type verdict struct {
	game  *geography.Game // at the start
	parts []answer.Part
	names namer
}

func judgePlay(ctx context.Context, s *geography.Solution, p *play, names namer) (*verdict, error) {
	if p == nil {
		return nil, nil
	}
	// A graph may omit vertices that have no edges. From one, the game is over at once.
	g, err := new(geography.Game), error(nil)
	if p.start < s.Order() {
		g, err = s.NewGame(p.start)
	}
	if err != nil {
		return nil, fmt.Errorf("the start %s %w", answer.Name(names.show(p.start)), errors.Unwrap(err))
	}
	winning, err := game.Winning(ctx, g)
	if err != nil {
		return nil, err
	}
	start := answer.Start{Winner: answer.PathPlayers[g.Outcome().Winner], Moves: []answer.Move{}, From: names.show(p.start)}
	for _, v := range winning {
		start.Moves = append(start.Moves, names.show(v))
	}
	review, err := reviewMoves(ctx, g, p.moves, answer.PathPlayers, names.show)
	if err != nil {
		return nil, fmt.Errorf("--review: %w", nameIllegalMove(err, names))
	}
	return &verdict{g, append([]answer.Part{start}, review...), names}, nil
}

// nameIllegalMove puts the user's name for a vertex in place of its number.
func nameIllegalMove(err error, names namer) error {
	turn, _ := errors.AsType[*game.TurnError](err)
	illegal, ok := errors.AsType[*geography.VertexError](err)
	if !ok {
		return err
	}
	reason := illegal.Err
	if reason == geography.ErrOutside {
		reason = geography.ErrNotNeighbour // it has a name, so it is one that the graph omits
	}
	return fmt.Errorf("move %d: %s %w", turn.Turn, answer.Name(names.show(illegal.Vertex)), reason)
}

func (a *app) tellVerdict(ctx context.Context, v *verdict, line bool) error {
	if v == nil {
		return nil
	}
	a.out.Add(v.parts...)
	if !line {
		return nil
	}
	stuck, err := answer.Line(ctx, &a.out, v.game, answer.PathPlayers, v.names.show)
	a.out.Say("%v cannot move, and %v wins.", geography.Name(stuck), geography.Name(stuck.Other()))
	return err
}

func writeMatching(w io.Writer, s *geography.Solution, names namer) error {
	return render.CSV(w, names.pairColumns(), s.Pairs(), func(out []byte, v, mate int) []byte {
		out = append(names.appendCells(out, v), ',')
		return names.appendCells(out, mate)
	})
}

// tellChecks reports what --verify, --regions and --stats ask for.
func (a *app) tellChecks(f pathFlags, regions answer.AllRegions, seconds sweep.Seconds) {
	if f.verify {
		a.out.Add(answer.Verified{Verified: true})
	}
	if f.regions {
		a.out.Add(regions)
	}
	if f.stats {
		a.out.Add(answer.Stats{Seconds: seconds})
	}
}
