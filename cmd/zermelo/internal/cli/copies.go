package cli

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/game/copies"
)

// countFlags ask for one number in place of a list of starts.
type countFlags struct {
	count, unordered bool
	copies, modulus  number
}

func (f *countFlags) add(command *cobra.Command) {
	f.copies.least, f.modulus.least = 1, 1
	flags := command.Flags()
	flags.BoolVar(&f.count, "count", false, "print only how many have the result")
	flags.Var(&f.copies, "copies", "count the ways to start `K` independent games, each from the range")
	flags.BoolVar(&f.unordered, "unordered", false, "count copies that differ only in their order once")
	flags.Var(&f.modulus, "mod", "print the remainder after dividing by `M`")
}

func (f *countFlags) check(command *cobra.Command, of string) error {
	switch {
	case f.hasCopies() && (!f.count || of != "losing" && of != "winning"):
		return errors.New("--copies goes with --count, and --of losing or winning")
	case f.unordered && !f.hasCopies():
		return errors.New("--unordered goes with --copies")
	case f.modulus.value > 0 && firstGiven(command, "count", "sum") == "":
		return errors.New("--mod goes with --count")
	}
	return nil
}

func (f *countFlags) hasCopies() bool { return f.copies.value > 0 }

func (f *countFlags) question() copies.Copies {
	return copies.Copies{Games: f.copies.value, Unordered: f.unordered, Modulus: f.modulus.value}
}

func (f *countFlags) total(count *big.Int) answer.Total {
	c := f.question()
	return answer.Total{Count: c.Reduce(count), Copies: c.Games, Unordered: c.Unordered, Modulus: c.Modulus}
}

// tellCount tells how many starts lose, or how many of all do not.
func (a *app) tellCount(f *countFlags, of string, losing, all *big.Int, err error) error {
	if errors.Is(err, copies.ErrTooLong) {
		return fmt.Errorf("%w; --mod M gives its remainder", err)
	} else if err != nil {
		return err
	}
	count := losing
	if of == "winning" {
		count = new(big.Int).Sub(all, losing)
	}
	a.out.Add(f.total(count))
	return nil
}
