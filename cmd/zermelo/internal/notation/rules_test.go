package notation

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/script"
	"github.com/zermelo/zermelo/internal/testkit"
)

func FuzzGameMoves(f *testing.F) {
	f.Add("3,4; 7>3+4 (1, 2) -> [0]")
	var places []Rules
	for _, text := range []string{"def moves(a, b): pass", "def moves(*piles): pass", "start = ('a',)\ndef moves(word): pass"} {
		places = append(places, Rules{testkit.Must(script.Load(f.Context(), "rules", strings.NewReader(text), script.Options{}))})
	}
	f.Fuzz(func(t *testing.T, line string) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, p := range places {
			moves, _ := p.ParseMoves(ctx, line)
			for _, move := range moves {
				if place, err := p.Place(ctx, game.Nobody, move.To); err != nil || !json.Valid(place.JSON) {
					t.Errorf("%s; error %v", place.JSON, err)
				}
			}
		}
	})
}
