package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/intset"
	"github.com/zermelo/zermelo/pile"
)

// A chart has this many bars: at most, unless told, and at least unless told.
const (
	maxBars   = 2000
	usualBars = 600
	leastBars = 30
)

// A chart has a bar for each single pile in a range.
type chart struct {
	From    int64   `json:"from"`
	Measure string  `json:"measure"`
	Wins    []bool  `json:"wins"`
	Heights []int64 `json:"heights"`
}

// chartRange returns the piles that are asked for. By default they end at the largest.
func (r *request) chartRange() (from, to int64) {
	to = min(max(slices.Max(r.piles()), leastBars), intset.Max-1)
	if r.text("to") != "" {
		to = r.number("to", 0)
	}
	from = max(to-usualBars+1, 0)
	if r.text("from") != "" {
		from = r.number("from", 0)
	}
	if r.text("to") == "" && (from > to || to-from >= maxBars) {
		to = from + min(usualBars-1, intset.Max-from)
	}
	if to-from >= maxBars {
		r.fail("to", fmt.Errorf("the chart shows at most %d piles", maxBars))
	}
	return from, to
}

func answerChart(ctx context.Context, w http.ResponseWriter, r *request) error {
	s := pile.Sequence{Rules: r.rules(ctx)}
	s.From, s.To = r.chartRange()
	if r.err != nil {
		return r.err
	}
	c := &chart{From: s.From}
	fill := c.fillTurns
	if s.Rules.Octal != "" && !s.Rules.Misere {
		fill = c.fillValues
	}
	if err := fill(ctx, s); err != nil {
		return &fieldError{Field: "to", Message: err.Error()}
	}
	return writeJSON(w, c)
}

func (c *chart) add(wins bool, height int64) {
	c.Wins = append(c.Wins, wins)
	c.Heights = append(c.Heights, height)
}

func (c *chart) fillTurns(ctx context.Context, s pile.Sequence) error {
	c.Measure = "turns"
	for term, err := range s.Outcomes(ctx) {
		if err != nil {
			return err
		}
		c.add(term.Value.Winner == game.First, term.Value.Turns)
	}
	return nil
}

func (c *chart) fillValues(ctx context.Context, s pile.Sequence) error {
	c.Measure = "Grundy value"
	for term, err := range s.Grundy(ctx) {
		if err != nil {
			return err
		}
		c.add(term.Value != 0, term.Value)
	}
	return nil
}
