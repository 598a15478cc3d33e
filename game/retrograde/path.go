package retrograde

import (
	"fmt"
	"slices"
	"sort"
	"strings"
)

// path returns the keys of a line of play from the stack's root to its top.
func (w *searcher) path() []uint64 {
	keys := make([]uint64, len(w.levels)-1)
	at := len(w.nodes) - 1
	for depth := len(keys); depth > 0; depth-- {
		keys[depth-1] = w.nodes[at].key
		via := w.nodes[at].via
		first, end := w.levels[depth-1].nodes, w.levels[depth].nodes
		at = first + sort.Search(end-first, func(i int) bool { return w.nodes[first+i].end > via })
	}
	return keys
}

// findCycle returns a [*CycleError] if the position on top of the stack is on the path to it.
func (w *searcher) findCycle() error {
	path := w.path()
	last := len(path) - 1
	if !slices.Contains(path[:last], path[last]) && !slices.Contains(w.trail, path[last]) {
		return nil
	}
	path = append(slices.Clone(w.trail), path...)
	// Going back from the top, the first repeat closes a cycle with none inside it.
	places := map[uint64]int{}
	start := len(path) - 1
	for ; places[path[start]] == 0; start-- {
		places[path[start]] = start
	}
	defer w.space.hold()()
	var positions [][]int64
	for _, key := range path[start:places[path[start]]] {
		_, position := w.space.position(key, nil)
		positions = append(positions, position)
	}
	return w.newCycleError(positions)
}

func (s *solver) newCycleError(positions [][]int64) *CycleError {
	// Starting from the least makes the message the same however the cycle was entered.
	least := 0
	for i, position := range positions {
		if slices.Compare(position, positions[least]) < 0 {
			least = i
		}
	}
	positions = slices.Concat(positions[least:], positions[:least])
	var names []string
	for _, position := range positions[:min(len(positions), shownPositions)] {
		names = append(names, s.game.name(position))
	}
	if more := len(positions) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	names = append(names, names[0])
	return &CycleError{positions, fmt.Sprintf("%s need a game that must end, and this one has a cycle: %s", s.valuesName(), strings.Join(names, " -> "))}
}

// A message names at most this many of a cycle's positions.
const shownPositions = 12
