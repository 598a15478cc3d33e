package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/pile"
)

// pileFlags say how much to tell of a position.
type pileFlags struct{ moves, line bool }

func (f *pileFlags) add(command *cobra.Command) {
	command.Flags().BoolVar(&f.moves, "moves", false, "rate every legal first move")
	command.Flags().BoolVar(&f.line, "line", false, "play a whole game out")
}

func (a *app) pileCommand() *cobra.Command {
	var flags pileFlags
	command := &cobra.Command{
		Use:   "pile N...",
		Short: "Solve a pile game with your own rules",
		Long: `Two players take turns. A move takes stones from one of the piles, and whoever
cannot move loses. The winner plays for the shortest game, and the loser for the
longest.` + rulesHelp,
		Example: `  zermelo pile 526 --take 1..58 --first-leave prime --second-leave composite
  zermelo pile 7 13 29 --take square
  zermelo pile 10^18 --take 2,3,7 --misere
  zermelo pile 20 --octal 0.77 --moves`,
		Args:              arguments(1, pile.MaxPiles, "the size of each pile"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			rules, err := a.parseRules(command)
			piles := make([]int64, len(args))
			for i := 0; i < len(args) && err == nil; i++ {
				piles[i], err = parseArgument("the pile", args[i], 0)
			}
			if err != nil {
				return err
			}
			if _, err := a.tellResult(command.Context(), rules, piles); err != nil {
				return err
			}
			return a.tellPlay(command.Context(), rules, piles, flags)
		},
	}
	addRuleFlags(command)
	flags.add(command)
	return command
}

// tellResult solves a position, and reports the winner and the best move.
func (a *app) tellResult(ctx context.Context, rules pile.Rules, piles []int64) (pile.Result, error) {
	result, err := pile.Solve(ctx, rules, piles...)
	if err != nil {
		return result, err
	}
	a.say("Rules: %s", describeRules(rules))
	a.say("%s: %s", map[bool]string{true: "Pile", false: "Piles"}[len(piles) == 1], strings.Trim(fmt.Sprint(piles), "[]"))
	a.say("The %s.", describeOutcome(result.Outcome))
	a.setResult(result)
	switch {
	case result.Move == nil:
		a.say("The first player has no move.")
	case result.Winner == pile.Second && result.Turns == pile.Unknown:
		a.say("Every move loses, such as: %s.", appendMove(nil, *result.Move, len(piles) > 1))
	default:
		a.say("Best move: %s.", appendMove(nil, *result.Move, len(piles) > 1))
	}
	return result, nil
}

func (a *app) setResult(result pile.Result) {
	a.set("winner", result.Winner.String())
	a.set("turns", jsonTurns(result.Turns))
	a.set("move", jsonMove(result.Move))
}

// tellPlay reports what --moves and --line ask for.
func (a *app) tellPlay(ctx context.Context, rules pile.Rules, piles []int64, flags pileFlags) error {
	if flags.moves {
		a.say("\nFirst moves:")
		err := a.list("moves", func() error {
			return pile.Rate(ctx, rules, piles, func(r pile.Rating) bool {
				if a.json {
					item := appendMoveFields(a.item(), r.Move)
					return a.put(fmt.Appendf(item, `,"winner":"%v","turns":%s}`, r.Winner, jsonTurns(r.Turns)))
				}
				item := appendMove(append(a.item(), "  "...), r.Move, len(piles) > 1)
				return a.put(append(append(item, ": the "...), describeOutcome(r.Outcome)...))
			})
		})
		if err != nil {
			return err
		}
	}
	if !flags.line {
		return nil
	}
	a.say("\nThe game:")
	return a.list("line", func() error {
		turn := int64(0)
		return pile.Line(ctx, rules, piles, func(m pile.Move) bool {
			if turn++; a.json {
				return a.put(append(appendMoveFields(a.item(), m), '}'))
			}
			item := strconv.AppendInt(append(a.item(), "  "...), turn, 10)
			item = append(item, [2]string{". second player: ", ". first player: "}[turn&1]...)
			return a.put(appendMove(item, m, len(piles) > 1 || rules.Octal != ""))
		})
	})
}

func describeOutcome(o pile.Outcome) string {
	if o.Turns == pile.Unknown {
		return o.Winner.String() + " player wins"
	}
	return o.Winner.String() + " player wins in " + count(o.Turns, "turn")
}

func appendMove(out []byte, m pile.Move, namePile bool) []byte {
	out = strconv.AppendInt(append(out, "take "...), m.Take, 10)
	if namePile {
		out = strconv.AppendInt(append(out, " from pile "...), int64(m.Pile+1), 10)
	}
	out = strconv.AppendInt(append(out, ", leave "...), m.Leave-m.Split, 10)
	if m.Split > 0 {
		out = strconv.AppendInt(append(out, " and "...), m.Split, 10)
	}
	return out
}

// appendMoveFields leaves the JSON object open.
func appendMoveFields(out []byte, m pile.Move) []byte {
	out = strconv.AppendInt(append(out, `{"pile":`...), int64(m.Pile+1), 10)
	out = strconv.AppendInt(append(out, `,"take":`...), m.Take, 10)
	out = strconv.AppendInt(append(out, `,"leave":`...), m.Leave, 10)
	if m.Split > 0 {
		out = fmt.Appendf(out, `,"split":[%d,%d]`, m.Leave-m.Split, m.Split)
	}
	return out
}

func jsonMove(m *pile.Move) json.RawMessage {
	if m == nil {
		return json.RawMessage("null")
	}
	return append(appendMoveFields(nil, *m), '}')
}

func jsonTurns(turns int64) json.RawMessage {
	if turns == pile.Unknown {
		return json.RawMessage("null")
	}
	return strconv.AppendInt(nil, turns, 10)
}
