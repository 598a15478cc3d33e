package web

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/retrograde"
)

// pair returns nil for a position that is not two numbers.
func (g *loadedGame) pair(position []int64) []int64 {
	if numbers, ok := g.Numbers(position); ok && len(numbers) == 2 {
		return numbers
	}
	return nil
}

// A picture has so many numbers along a side: at most, and at least and at most unless told.
const (
	maxExtent   = 1000
	leastExtent = 40
	usualExtent = 300
)

// A picture has a letter for each pair of numbers from 0 to Extent, the second changing fastest. It is the
// result for the first player, who is to move: w, l, d, or ? if it is unknown.
type picture struct {
	Extent  int64     `json:"extent"`
	Names   [2]string `json:"names"`
	Results string    `json:"results"`
	Command string    `json:"command"`
}

func (r *request) extent(usual int64) int64 {
	if r.text("extent") == "" {
		return usual
	}
	extent := r.number("extent", 1)
	if extent > maxExtent {
		r.fail("extent", fmt.Errorf("the picture goes up to %d at most; the command's --plot goes further", maxExtent))
	}
	return extent
}

func (q gameQuestion) pictureCommand(extent int64) string {
	span := fmt.Sprint("0..", extent)
	return q.command([]string{span, span, "--of", "losing", "--plot", "losing.png"})
}

func (s *server) answerPicture(ctx context.Context, w http.ResponseWriter, r *request) error {
	q, extent := r.gameQuestion(), r.extent(leastExtent)
	if r.err != nil {
		return r.err
	}
	r.command = q.pictureCommand(extent)
	return s.pictures.relay(ctx, w, r)
}

func solvePicture(ctx context.Context, r *request) (any, error) {
	q := r.gameQuestion()
	g, err := q.load(ctx)
	if err != nil {
		return nil, err
	}
	pair := g.pair(g.position)
	if pair == nil {
		return nil, &fieldError{Field: "extent", Message: "a picture needs positions of two numbers"}
	}
	p := &picture{Extent: r.extent(min(max(pair[0], pair[1], leastExtent), usualExtent)), Names: [2]string{"first number", "second number"}}
	if names := g.Names(); len(names) == 2 && names[1][0] != '*' {
		p.Names = [2]string(names)
	}
	p.Command = q.pictureCommand(p.Extent)
	p.Results, err = g.results(ctx, p.Extent)
	if err != nil {
		return nil, &fieldError{Field: "extent", Message: q.blame("extent", err).Error()}
	}
	return p, nil
}

func (g *loadedGame) results(ctx context.Context, extent int64) (string, error) {
	axis := []retrograde.Span{{First: 0, Last: extent}}
	starts, err := g.Starts(axis, axis)
	if err != nil {
		return "", err
	}
	plan := g.plan
	plan.Ask = retrograde.Winner
	solution, err := retrograde.Solve(ctx, g.Game(), starts, plan)
	if err != nil {
		return "", err
	}
	letters := [...]byte{game.First: 'w', game.Second: 'l', game.Nobody: 'd', game.Unproved: '?'}
	var results strings.Builder
	for start, err := range solution.Each(ctx, retrograde.AnyVerdict) {
		if err != nil {
			return "", err
		}
		results.WriteByte(letters[start.Winner])
	}
	return results.String(), nil
}
