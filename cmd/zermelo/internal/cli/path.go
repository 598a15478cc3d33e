package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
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
	isTitle(line string) bool
	appendName(out []byte, v int, json bool) []byte
	// appendCells appends the cells that stand for v in a table.
	appendCells(out []byte, v int) []byte
	pairColumns() string
}

type pathFlags struct {
	start, review, matching      string
	line, verify, regions, stats bool
}

// oneGameFlags are those that make sense for one board or graph only.
var oneGameFlags = []string{"start", "line", "review", "matching", "png", "svg", "labels", "dot", "blocks"}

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
func (a *app) parsePlay(command *cobra.Command, f pathFlags, names namer) (*play, error) {
	var start, moves []int
	var err error
	if command.Flags().Changed("start") {
		if start, err = names.find(f.start); err == nil && len(start) != 1 {
			err = fmt.Errorf("%s is not one place", text.Quote(f.start))
		}
		if err != nil {
			return nil, fmt.Errorf("--start: %w", err)
		}
	}
	if command.Flags().Changed("review") {
		if moves, err = a.readMoves(command.Context(), f.review, names); err != nil {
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

func (a *app) readMoves(ctx context.Context, list string, names namer) ([]int, error) {
	moves, err := names.find(list)
	if name, isFile := strings.CutPrefix(list, "@"); isFile && err != nil {
		moves, err = a.readMovesFile(ctx, name, names)
	} else if err != nil {
		err = fmt.Errorf("%w; a file of moves is written @file", err)
	}
	if err == nil && len(moves) == 0 {
		err = errors.New("there are no moves")
	}
	return moves, err
}

func (a *app) readMovesFile(ctx context.Context, name string, names namer) (moves []int, err error) {
	file, err := a.open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := text.NewLines(file)
	for lines.Next() {
		line := strings.TrimSpace(string(lines.Bytes()))
		more, err := names.find(line)
		if err != nil && !strings.HasPrefix(line, "#") && (len(moves) > 0 || !names.isTitle(line)) {
			return nil, inFile(name, lines.Errorf("%w", err))
		}
		moves = append(moves, more...)
	}
	return moves, inFile(name, lines.Err())
}

// A verdict is what is known of a play. It is worked out before anything is
// written, so that a bad start or move leaves no output.
type verdict struct {
	*play
	game     *geography.Game // at the start
	mistakes []geography.Mistake
	after    *geography.Game // after the moves, if they were reviewed
}

func judgePlay(ctx context.Context, s *geography.Solution, p *play, names namer) (v *verdict, err error) {
	if p == nil {
		return nil, nil
	}
	v = &verdict{play: p}
	if v.game, err = s.NewGame(p.start); err != nil {
		return nil, fmt.Errorf("the start %s %w", names.appendName(nil, p.start, false), err)
	}
	if p.moves != nil {
		var played int
		v.after, _ = s.NewGame(p.start) // it has just worked
		if v.mistakes, played, err = v.after.Review(ctx, p.moves); err != nil {
			return nil, fmt.Errorf("--review: move %d: %s %w", played+1, names.appendName(nil, p.moves[played], false), err)
		}
	}
	return v, nil
}

func (a *app) tellVerdict(ctx context.Context, v *verdict, names namer, line bool) error {
	if v == nil {
		return nil
	}
	name := func(v int) json.RawMessage { return names.appendName(nil, v, a.json) }
	moves, words := []json.RawMessage{}, []string{}
	for _, move := range v.game.WinningMoves() {
		moves, words = append(moves, name(move)), append(words, string(name(move)))
	}
	a.set("winner", jsonPlayer(v.game.Winner()))
	a.set("moves", moves)
	if v.game.Winner() == geography.Alice {
		a.say("From %s, Alice wins. Bob has no winning move.", name(v.start))
	} else {
		a.say("From %s, Bob wins by moving to %s.", name(v.start), strings.Join(words, " or "))
	}
	if v.after != nil {
		a.say("\nReview of %s: %s.", count(len(v.moves), "move"), count(len(v.mistakes), "mistake"))
		err := a.list("mistakes", func() error {
			for _, m := range v.mistakes {
				a.add(map[string]any{"turn": m.Turn, "player": jsonPlayer(m.Player), "played": name(m.Played), "better": name(m.Better)},
					"  Move %d: %v threw the win away with %s; %s wins.", m.Turn, m.Player, name(m.Played), name(m.Better))
			}
			return nil
		})
		if err != nil {
			return err
		}
		_, goesOn := v.after.BestMove()
		a.say("After the last move, %v %s.", v.after.Winner(), map[bool]string{true: "wins with best play", false: "has won"}[goesOn])
		a.set("winner_after", jsonPlayer(v.after.Winner()))
	}
	if !line {
		return nil
	}
	a.say("\nThe game:")
	defer func() { a.say("%v cannot move, and %v wins.", v.game.Mover(), v.game.Winner()) }()
	return a.list("line", func() error {
		for turn := int64(1); ; turn++ {
			move, ok := v.game.BestMove()
			if !ok || turn%1024 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			item := a.item()
			if !a.json {
				item = strconv.AppendInt(append(item, "  "...), turn, 10)
				item = append(append(append(item, ". "...), v.game.Mover().String()...), " moves to "...)
			}
			if err := v.game.Play(move); err != nil || !a.put(names.appendName(item, move, a.json)) {
				return err
			}
		}
	})
}

func jsonPlayer(p geography.Player) string { return strings.ToLower(p.String()) }

func writeMatching(w io.Writer, s *geography.Solution, names namer) error {
	return render.CSV(w, names.pairColumns(), s.Pairs(), func(out []byte, v, mate int) []byte {
		return names.appendCells(append(names.appendCells(out, v), ','), mate)
	})
}

// tellCounts reports the totals, for places of the given kind.
func (a *app) tellCounts(c geography.Counts, places string) {
	a.say("A %s (Alice wins): %d", places, c.A)
	a.say("B %s (Bob wins): %d", places, c.B)
	a.say("Maximum matching: %s, with %d uncovered", count(c.Matching, "pair"), c.Uncovered())
	a.set("a", c.A)
	a.set("b", c.B)
	a.set("matching", c.Matching)
}

// tellChecks reports what --verify, --regions and --stats ask for.
func (a *app) tellChecks(f pathFlags, regions geography.Regions, seconds sweep.Seconds) {
	if f.verify {
		a.say("Verified: the matching is maximum, and every label is right.")
		a.set("verified", true)
	}
	if f.regions {
		a.set("regions", map[string]any{
			"uncovered": a.tellSizes("Regions with uncovered places", regions.Uncovered),
			"matched":   a.tellSizes("Perfectly matched regions", regions.Matched),
		})
	}
	if f.stats {
		a.say("Seconds: %.6f to read, %.6f to solve", seconds.Read, seconds.Solve)
		a.set("seconds", seconds)
	}
}

// tellSizes says how many regions have each size, and returns that for JSON.
func (a *app) tellSizes(title string, sizes geography.Sizes) any {
	type size struct {
		Size  int64 `json:"size"`
		Count int64 `json:"count"`
	}
	const shown = 10
	list := []size{}
	a.say("%s: %d", title, sizes.Count())
	for i, n := range sizes.Descending() {
		if list = append(list, size{n, sizes[n]}); i < shown {
			a.say("  %d of size %d", sizes[n], n)
		} else if i == shown {
			a.say("  and smaller ones, which --json lists")
		}
	}
	return map[string]any{"count": sizes.Count(), "sizes": list}
}
