package expand

// A Fold tells compiled rules how to work a position's value out from its moves' as they name
// them, which spares writing the moves down, and lets them stop at the first that wins. The
// values are cells in an array, by key; retrograde's scale.go describes them.
type Fold struct {
	CellBytes, RankBits   int
	Turns, Grundy, Scores bool
	// Endings are the cells of a position with no move, by its result.
	Endings [Tired + 1]uint64
	// Interior has a range for each axis that most positions are in. Rules get a copy for those,
	// in which their tests for the edges melt away.
	Interior [][2]int64
}

// The cells that every fold has.
const (
	Unsolved = 0
	Void     = 1
	Lost     = 2
)

// A Folder is rules that have been compiled so, with their array.
type Folder interface {
	// Cells returns the array's memory.
	Cells() []uint64
	// Fill works out at most count cells in a row, from a key, and says how many and why it
	// stopped. If final, a move to an unsolved position makes one void, and otherwise it waits.
	// Each worker's calls must come from one goroutine.
	Fill(worker int, first, count uint64, final bool) (uint64, Stop, error)
	// Voids reports whether any cell is.
	Voids() bool
}

// A Stop is why a [Folder] stopped.
type Stop uint8

// All but the first two are about the next position, which is left unsolved.
const (
	Paused    Stop = iota
	WasTired       // and the last position is void
	Waiting        // for a move's value
	TooNarrow      // a cell is
	TooGreat       // a Grundy value is over 62
)
