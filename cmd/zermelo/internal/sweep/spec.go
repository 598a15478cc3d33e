// Package sweep solves many boards, in parallel and in shares, and
// keeps their results in a file that survives a crash.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/intset"
)

// Limits of a sweep.
const (
	MaxBoards = 1_000_000_000
	maxGroups = 1_000_000
	maxRuns   = 10_000_000 // of consecutive values; the results file lists them
)

// A Spec defines a sweep: power boards if P is set, and otherwise random ones.
// Its JSON is stored in results files.
type Spec struct {
	Rows int `json:"rows,omitzero"`
	Cols int `json:"columns,omitzero"`
	// Random boards may have several sizes, as rows and columns, in place of those.
	Sizes    [][2]int `json:"sizes,omitempty"`
	Lattice  string   `json:"lattice"`
	Wrap     bool     `json:"wrap"`
	P        int64    `json:"p,omitempty"`
	Q        int64    `json:"q,omitempty"`
	Rates    []Rate   `json:"dilute,omitempty"`
	Balanced bool     `json:"balanced,omitzero"`
	// The values of s, or the seeds, as ascending runs with both ends included.
	Values  [][2]int64 `json:"values"`
	Regions bool       `json:"regions"` // whether they are found too
}

// A Rate is the chance of a hole on an even square, and on an odd one.
type Rate [2]float64

func (r Rate) String() string {
	text := strconv.FormatFloat(r[0], 'f', -1, 64)
	if r[1] != r[0] {
		text += ":" + strconv.FormatFloat(r[1], 'f', -1, 64)
	}
	return text
}

// Runs lists a set for [Spec.Values].
func Runs(ctx context.Context, set intset.Set) (runs [][2]int64, err error) {
	if _, finite := set.Bound(); !finite {
		return nil, errors.New("the set has no end; give it one, as in 'prime and ..499'")
	}
	for lo, hi := range set.Runs(ctx, 0, intset.Max) {
		if len(runs) == maxRuns {
			return nil, fmt.Errorf("the set has more than %d separate runs", maxRuns)
		}
		runs, err = memory.Append(runs, [2]int64{lo, hi})
		if err != nil {
			return nil, memory.For(err, "the set")
		}
	}
	if len(runs) == 0 && ctx.Err() == nil {
		return nil, errors.New("the set is empty")
	}
	return runs, ctx.Err()
}

// A Sweep is a checked Spec. Its boards are numbered from 0: by size, within that by
// rate, and then by value. Those of one size and rate are a group.
type Sweep struct {
	Spec
	Geometry board.Geometry
	shapes   [][2]int
	before   []int // how many values come before each run, and in all
}

// New checks a Spec.
func New(spec Spec) (*Sweep, error) {
	lattice, err := board.ParseLattice(spec.Lattice)
	if err != nil {
		return nil, err
	}
	spec.Lattice, spec.Rates = lattice.String(), slices.Clone(spec.Rates)
	slices.SortFunc(spec.Rates, func(a, b Rate) int { return slices.Compare(a[:], b[:]) })
	spec.Rates = slices.Compact(spec.Rates)
	shapes := slices.SortedFunc(slices.Values(spec.Sizes), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	shapes = slices.Compact(shapes)
	spec.Sizes = shapes
	if len(shapes) == 1 {
		spec.Rows, spec.Cols = shapes[0][0], shapes[0][1]
	}
	if len(shapes) <= 1 {
		spec.Sizes, shapes = nil, [][2]int{{spec.Rows, spec.Cols}}
	}
	if err := spec.check(len(shapes)); err != nil {
		return nil, err
	}
	before, err := memory.Sparse[int](len(spec.Values) + 1)
	if err != nil {
		return nil, memory.For(err, "the sweep")
	}
	s := &Sweep{Spec: spec, Geometry: board.Geometry{Lattice: lattice, Wrap: spec.Wrap}, shapes: shapes, before: before}
	for i, run := range spec.Values {
		if run[0] < 0 || run[0] > run[1] || i > 0 && run[0] <= spec.Values[i-1][1] {
			return nil, errors.New("the values do not ascend")
		}
		if run[1]-run[0] >= int64(MaxBoards/s.Groups()-s.before[i]) {
			return nil, fmt.Errorf("a sweep has at most %d boards", MaxBoards)
		}
		s.before[i+1] = s.before[i] + int(run[1]-run[0]) + 1
	}
	isImpossible := func(size [2]int) bool { return min(size[0], size[1]) < 1 || size[0] > board.MaxSquares/size[1] }
	if s.Len() == 0 || spec.P == 0 && len(spec.Rates) == 0 || slices.ContainsFunc(shapes, isImpossible) {
		return nil, errors.New("the sweep has no boards, or boards of no possible size")
	}
	return s, nil
}

func (s *Spec) check(sizes int) error {
	switch {
	case s.P != 0 && (sizes > 1 || s.Balanced):
		return errors.New("only random boards can be balanced, or have several sizes")
	case s.Balanced && slices.ContainsFunc(s.Rates, func(r Rate) bool { return r[0] != r[1] }):
		return errors.New("balanced boards have one rate for both colours")
	case sizes*len(s.Rates) > maxGroups:
		return fmt.Errorf("a sweep has at most %d pairs of a size and a rate", maxGroups)
	}
	return nil
}

// Shapes returns the rows and columns of each size, be there one or several.
func (s *Sweep) Shapes() [][2]int { return s.shapes }

func (s *Sweep) perSize() int { return max(len(s.Rates), 1) }

// Groups returns their number.
func (s *Sweep) Groups() int { return len(s.shapes) * s.perSize() }

// Size returns that of a group's boards.
func (s *Sweep) Size(group int) (rows, cols int) {
	size := s.shapes[group/s.perSize()]
	return size[0], size[1]
}

// Rate returns that of a group of random boards.
func (s *Sweep) Rate(group int) Rate { return s.Rates[group%len(s.Rates)] }

// squares returns those of board i.
func (s *Sweep) squares(i int) int {
	rows, cols := s.Size(i / s.perGroup())
	return rows * cols
}

// findsWrapping reports whether each result tells if a region wraps.
func (s *Sweep) findsWrapping() bool { return s.Regions && s.Wrap && len(s.Rates) > 0 }

func (s *Sweep) perGroup() int { return s.before[len(s.Values)] }

// Len returns the number of boards.
func (s *Sweep) Len() int { return s.Groups() * s.perGroup() }

// Key returns the group and the value of board i.
func (s *Sweep) Key(i int) (group int, value int64) {
	group, i = i/s.perGroup(), i%s.perGroup()
	run := sort.SearchInts(s.before, i+1) - 1
	return group, s.Values[run][0] + int64(i-s.before[run])
}

// index undoes Key. It returns -1 for a board that is not in the sweep.
func (s *Sweep) index(group int, value int64) int {
	run := sort.Search(len(s.Values), func(i int) bool { return s.Values[i][1] >= value })
	if group < 0 || run == len(s.Values) || value < s.Values[run][0] {
		return -1
	}
	return group*s.perGroup() + s.before[run] + int(value-s.Values[run][0])
}

// Name describes board i.
func (s *Sweep) Name(i int) string {
	group, value := s.Key(i)
	if s.P != 0 {
		return fmt.Sprintf("s = %d", value)
	}
	name := fmt.Sprintf("seed %d at rate %v", value, s.Rate(group))
	if rows, cols := s.Size(group); len(s.Sizes) > 0 {
		name += fmt.Sprintf(" on %d x %d", rows, cols)
	}
	return name
}

// Board makes board i. If b is not nil, it is reused where it has the size.
func (s *Sweep) Board(i int, b *board.Board) (_ *board.Board, err error) {
	group, value := s.Key(i)
	if rows, cols := s.Size(group); b == nil || b.Rows() != rows || b.Cols() != cols {
		b, err = board.New(rows, cols)
	}
	switch {
	case err != nil:
		return nil, err
	case s.P != 0:
		return b, b.SetPower(s.P, s.Q, value)
	case s.Balanced:
		return b, b.SetBalanced(s.Rate(group)[0], value)
	}
	rate := s.Rate(group)
	return b, b.SetDiluted(rate[0], rate[1], value)
}

// A Shard is the boards whose number leaves Index when divided by Count.
type Shard struct{ Index, Count int }

// Whole is the shard of all boards.
var Whole = Shard{0, 1}

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || index < 0 || index >= count || count > MaxBoards {
		return Shard{}, fmt.Errorf("%.60q is not I/N with I from 0 to N-1, such as 0/8", text)
	}
	return Shard{index, count}, nil
}

// Size returns how many of the sweep's boards are in the shard.
func (h Shard) Size(s *Sweep) int { return (s.Len() - h.Index + h.Count - 1) / h.Count }
