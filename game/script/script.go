// Package script loads rule files: the moves of a game, in a few lines of Starlark. docs/rules.md
// describes the language.
//
// Starlark's interpreter defines what a file means. The moves are also compiled to WebAssembly,
// which runs about a hundred times quicker, and hands any position that it cannot finish
// exactly back to the interpreter (source.go).
//
// To the solver, a position is a list of integers. Where the arguments of moves are all integers,
// those are the list. Otherwise use [Rules.Start] and [Rules.Parse] to make one, and
// [Rules.Name] to read it.
package script

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/zermelo/zermelo/game/retrograde"
	"github.com/zermelo/zermelo/game/script/internal/compile"
)

// Options say how to load a file. The zero value gives each parameter its default, and says nothing.
type Options struct {
	// Params override the defaults that the file gives param.
	Params map[string]int64
	// Print gets what the file prints. It may be called from several goroutines at once.
	Print func(line string)
	// Slow is told, once, of a place that has made the interpreter run a position.
	Slow func(*Error)
}

// Rules are a file whose top level has run. They are safe for concurrent use.
type Rules struct {
	options Options
	name    string
	lines   []string
	params  map[string]int64 // that the file has

	code    compile.Rules
	start   []int64 // nil if there is none
	results bool    // it calls win or draw
	moves   *source

	sets sync.Map // from text to intset.Set
	slow sync.Once
}

var language = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Load reads a rule file and runs its top level. The name is for messages. A fault in the file is an [*Error].
func Load(ctx context.Context, name string, file io.Reader, options Options) (*Rules, error) {
	code, err := readCode(name, file)
	if err != nil {
		return nil, err
	}
	r := &Rules{options: options, name: name, lines: strings.Split(code, "\n"), params: map[string]int64{}}
	r.code = compile.Rules{Names: r.predeclared(), Syntax: map[compile.Place]*resolve.Function{}}
	r.code.NewThread = func() *starlark.Thread {
		t := r.newThread(context.Background())
		t.retire()
		return t.Thread
	}
	if err := r.run(ctx, code); err != nil {
		return nil, err
	}
	if err := r.checkParams(); err != nil {
		return nil, err
	}
	if err := r.findMoves(); err != nil {
		return nil, err
	}
	r.moves = &source{Rules: r, code: &r.code}
	return r, nil
}

// run runs the top level, and freezes what it made.
func (r *Rules) run(ctx context.Context, code string) error {
	file, err := language.Parse(r.name, code, 0)
	if err != nil {
		return r.explain(err)
	}
	guardRepeats(file)
	program, err := starlark.FileProgram(file, r.code.Names.Has)
	if err != nil {
		return r.explain(err)
	}
	r.study(file)
	noteFunctions(r.code.Syntax, file)
	t := r.newThread(ctx)
	globals, err := program.Init(t.Thread, r.code.Names)
	if err != nil || t.isStopped() {
		return t.explain(err)
	}
	t.retire()
	globals.Freeze()
	names := maps.Clone(starlark.Universe)
	maps.Copy(names, r.code.Names)
	maps.Copy(names, globals)
	r.code.Names = names
	return nil
}

func noteFunctions(functions map[compile.Place]*resolve.Function, root syntax.Node) {
	walk(root, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.DefStmt:
			functions[compile.PlaceOf(node.Def)] = node.Function.(*resolve.Function)
		case *syntax.LambdaExpr:
			functions[compile.PlaceOf(node.Lambda)] = node.Function.(*resolve.Function)
		}
	})
}

// study notes which of the game's built-ins a file uses.
func (r *Rules) study(file *syntax.File) {
	walk(file, func(node syntax.Node) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			r.code.Scores = r.code.Scores || predeclaredName(node.Fn) == "move" && slices.ContainsFunc(node.Args, isNamed)
		case *syntax.Ident:
			name := predeclaredName(node)
			r.code.Partisan = r.code.Partisan || name == "first"
			r.code.Splits = r.code.Splits || name == "split"
			r.results = r.results || name == "win" || name == "draw"
		}
	})
}

func walk(root syntax.Node, visit func(syntax.Node)) {
	syntax.Walk(root, func(node syntax.Node) bool {
		visit(node)
		return true
	})
}

// predeclaredName returns "" for anything but one of the game's built-ins.
func predeclaredName(e syntax.Expr) string {
	if id, ok := e.(*syntax.Ident); ok {
		if b, ok := id.Binding.(*resolve.Binding); ok && b.Scope == resolve.Predeclared {
			return id.Name
		}
	}
	return ""
}

func isNamed(arg syntax.Expr) bool {
	if starred, ok := arg.(*syntax.UnaryExpr); ok {
		return starred.Op == syntax.STARSTAR
	}
	named, ok := arg.(*syntax.BinaryExpr)
	return ok && named.Op == syntax.EQ
}

func (r *Rules) checkParams() error {
	for _, name := range slices.Sorted(maps.Keys(r.options.Params)) {
		if _, ok := r.params[name]; ok {
			continue
		}
		if len(r.params) == 0 {
			return fmt.Errorf("%s has no parameters, so %s cannot be set", r.name, name)
		}
		return fmt.Errorf("%s has no parameter %s, only %s", r.name, name, strings.Join(slices.Sorted(maps.Keys(r.params)), ", "))
	}
	return nil
}

// findMoves finds the function, and the form of its arguments in the start.
func (r *Rules) findMoves() error {
	f, ok := r.code.Names["moves"].(*starlark.Function)
	if !ok {
		return &Error{File: r.name, Message: "there is no function named moves", Hint: "write def moves(n): and call move(...) in it for each move"}
	}
	if f.HasKwargs() || f.NumKwonlyParams() > 0 {
		return r.errorAt(f.Position(), "moves may have only plain parameters, and one with a star", "")
	}
	r.code.Function = f
	var args starlark.Tuple
	start, hasStart := r.code.Names["start"]
	if hasStart {
		args = r.withDefaults(r.argumentsOf(start))
	}
	arg := func(i int) starlark.Value {
		if i < len(args) {
			return args[i]
		}
		if i < r.named() {
			return f.ParamDefault(i)
		}
		return nil
	}
	for i := range r.named() {
		r.code.Form.Named = append(r.code.Form.Named, compile.FormOf(arg(i)))
	}
	if f.HasVarargs() {
		r.code.Form.Rest = new(compile.FormOf(arg(r.named())))
	}
	if !hasStart {
		return nil
	}
	var err error
	r.start, err = r.encode([]int64{}, args)
	if err != nil {
		return &Error{File: r.name, Line: r.lineOfStart(), Message: "start: " + err.Error()}
	}
	return nil
}

// named returns how many of the parameters of moves have no star.
func (r *Rules) named() int {
	if r.code.Function.HasVarargs() {
		return r.code.Function.NumParams() - 1
	}
	return r.code.Function.NumParams()
}

func (r *Rules) lineOfStart() int {
	return 1 + slices.IndexFunc(r.lines, func(line string) bool { return strings.HasPrefix(strings.ReplaceAll(line, " ", ""), "start=") })
}

// Params returns the file's parameters, and their values.
func (r *Rules) Params() map[string]int64 { return maps.Clone(r.params) }

// Start returns the file's own start, and reports false if it has none.
func (r *Rules) Start() ([]int64, bool) { return slices.Clone(r.start), r.start != nil }

// Game returns the game, for the solver.
func (r *Rules) Game() retrograde.Game {
	return retrograde.Game{
		Partisan: r.code.Partisan, Scores: r.code.Scores, Splits: r.code.Splits, Results: r.results,
		Anywhere: !isOpaque(r.start), Name: r.Name, Compiled: r.moves,
	}
}
