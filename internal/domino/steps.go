package domino

import "github.com/zermelo/zermelo/internal/lattice"

// setShape works out the steps of a shape.
func (g *grid) setShape(s lattice.Shape) {
	g.Layout = lattice.NewLayout(s)
	g.stride, g.first, g.end = g.Stride, g.RowStart(0), g.RowStart(s.Rows)
	if s.Wraps() || s.Kind == lattice.Knight {
		g.MakeArcs()
	}
	g.order, g.zones = [2][]heading{}, nil
	for h, step := range s.Steps() {
		g.steps[h] = 64*g.stride*step.Down + step.Right
	}
	// During the sweep the free squares are below.
	for down := lattice.MaxReach; down >= -lattice.MaxReach; down-- {
		for h, step := range s.Steps() {
			for colour := range g.order {
				if step.Down == down && step.From.Has(colour) {
					g.order[colour] = append(g.order[colour], heading(h))
				}
			}
		}
	}
	if s.Wraps() {
		g.zones = g.stepsByZone()
	}
}

// zoneSteps holds the steps from the places of each zone of rows and of columns.
type zoneSteps [lattice.Zones][lattice.Zones][lattice.MaxSteps]int

// stepsByZone leaves out the seams that join squares of one colour.
func (g *grid) stepsByZone() *zoneSteps {
	zones, even := new(zoneSteps), g.EvenPart()
	for _, row := range lattice.Samples(g.Rows) {
		for _, col := range lattice.Samples(g.Cols) {
			steps := &zones[lattice.Zone(row, g.Rows)][lattice.Zone(col, g.Cols)]
			*steps = g.steps
			for h, step := range g.Steps() {
				if r, c, ok := even.Find(row+step.Down, col+step.Right); ok {
					steps[h] = 64*g.stride*(r-row) + c - col
				}
			}
		}
	}
	return zones
}

// stepsAt returns the distance from a place to its neighbour, for each heading.
func (g *grid) stepsAt(p int) *[lattice.MaxSteps]int {
	if !g.joined {
		return &g.steps
	}
	return g.stepsInZone(p)
}

func (g *grid) stepsInZone(p int) *[lattice.MaxSteps]int {
	row, x := g.Locate(p >> 6)
	return &g.zones[lattice.Zone(row, g.Rows)][lattice.Zone(64*x+p&63, g.Cols)]
}

// across returns the place of the mate of the covered square at p.
func (g *grid) across(p int) int { return p + g.stepsAt(p)[g.heading(p)] }

// colourOf returns 0 for an even place, and 1 for an odd one.
func (g *grid) colourOf(p int) int {
	row, _ := g.Locate(p >> 6)
	return (row + p) & 1
}

// squareStep returns what a step adds to a square's number, away from any seam.
func (g *grid) squareStep(h heading) int {
	step := g.Steps()[h]
	if g.turned {
		return step.Right*g.Rows + step.Down
	}
	return step.Down*g.Cols + step.Right
}

// isOnSeam reports whether a step from word x of a row could leave the board.
func (g *grid) isOnSeam(row, x int) bool {
	return row < lattice.MaxReach || row >= g.Rows-lattice.MaxReach || x == 0 || 64*(x+1) > g.Cols-lattice.MaxReach
}
