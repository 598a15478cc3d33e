package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/notation"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/render"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/graphfile"
)

type positionsFlags struct {
	playFlags
	readingFlags
	start, labels string
}

func (a *app) positionsCommand() *cobra.Command {
	var f positionsFlags
	command := &cobra.Command{
		Use:   "positions FILE",
		Short: "Solve a game that is given as a directed graph of its positions",
		Long: `Each arc is a move, and so is each loop. Whoever cannot move loses, and play that
never ends is a draw. Without --start, it counts the positions that win, lose and
draw for the player to move.

The file may be in any format that 'zermelo graph' reads, or have lines such as
"a -> b" or "a: b c".`,
		Example: `  zermelo positions game.edges --start 0 --line
  python3 my_game.py | zermelo positions - --labels values.csv`,
		Args: arguments(1, 1, "one file"),
		RunE: func(command *cobra.Command, args []string) error {
			f.Name, f.As = args[0], graphfile.AsDirected
			return a.positions(command, &f)
		},
	}
	command.Flags().StringVar(&f.start, "start", "", "solve the game from the position `NAME`")
	f.playFlags.add(command, "'b c a'")
	command.Flags().StringVar(&f.labels, "labels", "", "write each position's result and turns to `FILE` as CSV")
	f.readingFlags.add(command)
	return command
}

func (a *app) positions(command *cobra.Command, f *positionsFlags) error {
	ctx, hasStart := command.Context(), command.Flags().Changed("start")
	if err := refuse(command, "needs --start", "moves", "line", "review"); err != nil && !hasStart {
		return err
	}
	var solution *retrograde.Solution
	var file *graphfile.File
	labels := output{"--labels", f.labels, func(w io.Writer) error { return writePositions(ctx, w, file, solution, f.misere) }}
	file, err := a.readPositions(ctx, f, labels)
	if err != nil {
		return err
	}
	t := &teller{app: a, flags: f.playFlags, places: vertexPlaces{vertexNames{file}}}
	if err := cmp.Or(t.readReview(command), a.checkOutputs(labels)); err != nil {
		return err
	}
	starts, start := retrograde.Starts{Axes: [][]retrograde.Span{nil}}, 0
	if file.Order() > 0 {
		starts.Axes[0] = []retrograde.Span{{First: 0, Last: int64(file.Order() - 1)}}
	}
	if hasStart {
		start, err = file.Find(f.start)
		if err != nil {
			return fmt.Errorf("--start: %w", err)
		}
		if f.labels == "" {
			starts = retrograde.At(int64(start))
		}
	}
	plan := retrograde.Plan{Ask: retrograde.Turns, Misere: f.misere, Census: !hasStart, Workers: a.workers()}
	solution, err = retrograde.Solve(ctx, graphGame(file), starts, plan)
	if err != nil {
		return err
	}
	checks, err := checkSolution(ctx, solution, false, f.verify)
	if err != nil {
		return err
	}
	a.writeOutputs(ctx, labels)
	omitted, _ := file.Omitted()
	a.out.Say("%s (%s): %s, %s", displayName(f.Name), file.Format, answer.Count(int64(file.Order())+omitted, "position"), answer.Count(file.Arcs(), "move"))
	if hasStart {
		return t.tell(ctx, solution, game.First, []int64{int64(start)}, checks)
	}
	census, err := solution.Census(ctx)
	// A position that the file only declares has no move.
	census.Positions += omitted
	if f.misere {
		census.Wins += omitted
	} else {
		census.Losses += omitted
	}
	a.tellNotes()
	a.out.Add(append([]answer.Part{answer.NewCensus(census)}, checks...)...)
	return err
}

func (a *app) readPositions(ctx context.Context, f *positionsFlags, labels output) (file *graphfile.File, _ error) {
	in, err := a.open(ctx, f.Name)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if err := a.checkOutputs(labels); err != nil {
		return nil, err
	}
	for graph, err := range graphfile.ReadContext(ctx, in, f.options()) {
		if err == nil && file != nil {
			err = errors.New("it holds more than one graph")
		}
		if err != nil {
			return nil, inFile(f.Name, err)
		}
		file = graph
	}
	if file == nil {
		return nil, inFile(f.Name, errors.New("it holds no graph"))
	}
	a.note(f.Name, file.Notes)
	return file, nil
}

// graphGame returns the game whose positions are a file's vertices.
func graphGame(file *graphfile.File) retrograde.Game {
	return retrograde.Game{Moves: func(position []int64, _ game.Player, out *retrograde.Moves) error {
		for _, v := range file.Successors(int(position[0])) {
			out.Move(int64(v))
		}
		return nil
	}}
}

var resultNames = [...]string{game.First: "win", game.Second: "loss", game.Nobody: "draw"}

func writePositions(ctx context.Context, w io.Writer, file *graphfile.File, solution *retrograde.Solution, misere bool) (err error) {
	writeErr := render.CSV(w, "position,result,turns", file.Vertices(), func(out []byte, name string, v int) []byte {
		value := retrograde.Value{Outcome: game.Decided(game.First, misere, 0)}
		if v < file.Order() && err == nil {
			value, err = solution.Value(ctx, game.First, int64(v))
		}
		out = append(render.AppendCell(out, name), ',')
		out = append(append(out, resultNames[value.Winner]...), ',')
		if value.Turns == game.Unknown {
			return out
		}
		return strconv.AppendInt(out, value.Turns, 10)
	})
	return cmp.Or(err, writeErr)
}

// vertexPlaces are the positions of a graph.
type vertexPlaces struct{ vertexNames }

func (p vertexPlaces) Place(_ context.Context, _ game.Player, parts [][]int64) (answer.Place, error) {
	name := p.Name(int(parts[0][0]))
	quoted, err := json.Marshal(name)
	return answer.Place{JSON: quoted, Name: name}, err
}

func (p vertexPlaces) ParseMoves(_ context.Context, line string) (moves []notation.Move, _ error) {
	vertices, err := p.find(line)
	for _, v := range vertices {
		moves = append(moves, notation.Move{To: [][]int64{{int64(v)}}})
	}
	return moves, err
}
