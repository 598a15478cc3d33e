package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"al.essio.dev/pkg/shellescape"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/question"
	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script"
)

const (
	maxSource  = 100_000 // bytes
	maxPrinted = 50      // lines
	ownRules   = "rules.star"
)

// answerGames lists the built-in games.
func answerGames(_ context.Context, w http.ResponseWriter, _ *request) error {
	sources := map[string]string{}
	for _, b := range script.Builtins() {
		sources[b.Name] = b.Source
	}
	return writeJSON(w, sources)
}

// A gameQuestion is a game and a start, as they were typed. Reading it runs nothing.
type gameQuestion struct {
	name, source    string
	settings, start string
	plan            retrograde.Plan
}

func (r *request) gameQuestion() gameQuestion {
	q := gameQuestion{name: ownRules, source: r.raw("source"), settings: r.text("set"), start: r.text("start")}
	if name := r.text("name"); name != "" {
		b, found := question.Builtin(name)
		if !found {
			r.fail("name", fmt.Errorf("no built-in game is named %q", name))
		}
		q.name, q.source = b.Name, b.Source
	}
	if len(q.source) > maxSource {
		r.fail("source", fmt.Errorf("at most %d bytes of rules fit here; the command takes more", maxSource))
	}
	q.plan = retrograde.Plan{Misere: r.isSet("misere"), Bounded: r.text("bound") != ""}
	if q.plan.Bounded {
		q.plan.Bound = r.number("bound", 0)
	}
	return q
}

// eachSetting allows blanks around an equals sign, and commas.
func (q gameQuestion) eachSetting() []string {
	sides := strings.Split(q.settings, "=")
	for i, side := range sides {
		sides[i] = strings.TrimSpace(side)
	}
	return strings.Fields(strings.ReplaceAll(strings.Join(sides, "="), ", ", " "))
}

// numbers reports false if the start is not numbers with blanks between them, and so is an expression.
func (q gameQuestion) numbers() (axes [][]retrograde.Span, ok bool) {
	for word := range strings.FieldsSeq(q.start) {
		n, err := question.Signed(word)
		if err != nil || strings.Contains(word, ",") {
			return nil, false
		}
		axes = append(axes, []retrograde.Span{{First: n, Last: n}})
	}
	return axes, true
}

// startFlags returns what gives the command the start.
func (q gameQuestion) startFlags() []string {
	if _, isNumbers := q.numbers(); !isNumbers {
		return []string{"--start", q.start}
	}
	if strings.Contains(q.start, "-") {
		return append([]string{"--"}, strings.Fields(q.start)...)
	}
	return strings.Fields(q.start)
}

// command returns the command line that ends in some arguments.
func (q gameQuestion) command(last ...[]string) string {
	args := []string{q.name}
	for _, setting := range q.eachSetting() {
		args = append(args, "--set", setting)
	}
	if q.plan.Misere {
		args = append(args, "--misere")
	}
	if q.plan.Bounded {
		args = append(args, "--bound", fmt.Sprint(q.plan.Bound))
	}
	return "zermelo game " + shellescape.QuoteCommand(append(args, slices.Concat(last...)...))
}

// A loadedGame has run its top level, so it exists only in a sandbox.
type loadedGame struct {
	*script.Rules
	gameQuestion
	position []int64

	printing sync.Mutex
	printed  []string
}

func (q gameQuestion) load(ctx context.Context) (*loadedGame, error) {
	params, err := question.Params(q.eachSetting())
	if err != nil {
		return nil, &fieldError{Field: "set", Message: err.Error()}
	}
	g := &loadedGame{gameQuestion: q}
	options := script.Options{Params: params, Print: g.print, Slow: func(e *script.Error) { g.print(e.Error()) }}
	g.Rules, err = script.Load(ctx, q.name, strings.NewReader(q.source), options)
	if err != nil && len(params) > 0 {
		return nil, q.blame("set", err)
	} else if err != nil {
		return nil, q.blame("source", err)
	}
	g.position, err = g.findStart(ctx)
	if err != nil {
		return nil, q.blame("start", err)
	}
	return g, nil
}

func (g *loadedGame) findStart(ctx context.Context) ([]int64, error) {
	axes, isNumbers := g.numbers()
	if !isNumbers {
		return g.Parse(ctx, "the start", g.start)
	}
	starts, err := question.Starts(g.Rules, axes)
	if errors.Is(err, question.ErrNoStart) {
		err = fmt.Errorf("%w; type its numbers here, or write start = (...) in them", err)
	}
	return question.Corner(starts), err
}

func (g *loadedGame) print(line string) {
	g.printing.Lock()
	defer g.printing.Unlock()
	if len(g.printed) < maxPrinted {
		g.printed = append(g.printed, shorten(line))
	}
}

// shorten cuts text that the rules made.
func shorten(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:maxText], "") + " …"
}

// blame puts a fault in the rules at its line, and any other error at a field.
func (q gameQuestion) blame(field string, err error) error {
	problem := &fieldError{Field: field, Message: shorten(err.Error())}
	if fault, ok := errors.AsType[*script.Error](err); ok && fault.File == q.name {
		inFile := *fault
		inFile.File, inFile.Line, inFile.Column = "", 0, 0
		problem.Field, problem.Line = "source", fault.Line
		problem.Message = shorten(strings.TrimPrefix(inFile.Error(), ": "))
	}
	if problem.Line > 0 {
		problem.Message = fmt.Sprintf("line %d: %s", problem.Line, problem.Message)
	}
	if errors.Is(err, retrograde.ErrEndless) {
		problem.Field = cmp.Or(field, "bound")
		problem.Message += "; a bound leaves out the positions with a number above it"
	}
	return problem
}
