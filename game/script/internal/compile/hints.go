package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A name tells a piece of syntax apart from the same piece in another call of its function. It
// is the same in every pass.
type name struct {
	caller *name
	node   syntax.Node
	order  int // in which names were made
}

// hints are what earlier passes have learnt.
type hints struct {
	changed bool // in this pass, whose code is then of no use
	root    *name
	names   map[nameKey]*name

	// Lists that must be in memory, variables whose tuples must be, loops that are too long to
	// unroll, and loops whose lists may be changed while they run.
	notes map[note]bool
	// What the lists that are made at each place hold.
	elements map[*name]*shape
	// What each loop may leave in each variable or list that it changes.
	carried map[[2]*name]*shape
	// The arguments and the result of each function that recurs.
	signatures map[*resolve.Function]*signature
}

type nameKey struct {
	caller *name
	node   syntax.Node
}

type note struct {
	kind noteKind
	*name
}

type noteKind uint8

const (
	inMemory noteKind = iota
	rolled
	locked
)

type signature struct {
	params []*shape
	result *shape
}

func newHints() *hints {
	return &hints{root: new(name), names: map[nameKey]*name{}, notes: map[note]bool{}, elements: map[*name]*shape{},
		carried: map[[2]*name]*shape{}, signatures: map[*resolve.Function]*signature{}}
}

func (h *hints) nameIn(caller *name, node syntax.Node) *name {
	key := nameKey{caller, node}
	if h.names[key] == nil {
		h.names[key] = &name{caller, node, len(h.names) + 1}
	}
	return h.names[key]
}

func (h *hints) has(kind noteKind, n *name) bool { return h.notes[note{kind, n}] }

// learn adds a note, and reports whether it is new.
func (h *hints) learn(kind noteKind, n *name) bool {
	if h.has(kind, n) {
		return false
	}
	h.notes[note{kind, n}], h.changed = true, true
	if kind == inMemory {
		// What clashed for want of it would stay so.
		clear(h.carried)
		clear(h.elements)
		for f := range h.signatures {
			h.signatures[f] = new(signature)
		}
	}
	return true
}

// widen makes a hint cover a shape too.
func (h *hints) widen(hint *shape, s *shape) *shape {
	joined := join(hint, s)
	if equal(joined, hint) {
		return hint
	}
	h.changed = true
	return joined.widened(hint)
}
