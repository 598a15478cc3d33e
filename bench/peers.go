package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/matching"
)

// A problem is a graph as the peers get it.
type problem struct {
	edges []matching.Edge
	sides []int32 // all 0 unless it is bipartite

	bipartite bool
}

// boardProblem leaves the holes out, and makes the even squares the first side.
func boardProblem(b *board.Board) problem {
	p, index := problem{bipartite: true}, make([]int, b.Order())
	var neighbors []int
	for v := range b.Order() {
		if b.IsHole(v) {
			continue
		}
		index[v] = len(p.sides)
		p.sides = append(p.sides, int32(v/b.Cols()+v%b.Cols())%2)
		neighbors = b.AppendNeighbors(neighbors[:0], v)
		for _, w := range neighbors {
			if w < v {
				p.edges = append(p.edges, matching.Edge{U: index[w], V: index[v]})
			}
		}
	}
	return p
}

func (p problem) encode() []byte {
	data := must(binary.Append(nil, binary.NativeEndian, []int32{int32(len(p.sides)), int32(len(p.edges))}))
	data = must(binary.Append(data, binary.NativeEndian, p.sides))
	for _, e := range p.edges {
		data = binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(data, uint32(e.U)), uint32(e.V))
	}
	return data
}

// A peerResult is one matching call. Its size is -1 if it ran out of time.
type peerResult struct {
	name        string
	seconds     float64
	size        int64
	inessential int64 // or -1
	classes     string
}

func callPeer(name string, graph []byte, limit float64) peerResult {
	r := peerResult{name: name, seconds: limit, size: -1}
	command := exec.Command("taskset", "-c", "0", path("match"), name, fmt.Sprint(limit))
	command.Stdin, command.Stderr = bytes.NewReader(graph), os.Stderr
	out, err := command.Output()
	if isTimeout(err) {
		return r
	}
	check(err)
	first, classes, _ := strings.Cut(string(out), "\n")
	must(fmt.Sscan(first, &r.seconds, &r.size, &r.inessential))
	r.classes = classes
	return r
}

func isTimeout(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && strings.Contains(exit.Error(), "alarm")
}

// peerLimit is long enough that a peer which is stopped is known to be the slower.
func peerLimit(ours float64) float64 { return max(timeout.Seconds(), 2*ours) }

// fastestPeer tries each peer that can solve the problem, for no longer than it
// could still win. It checks their answers against ours.
func fastestPeer(name string, p problem, ours answer) (best peerResult) {
	graph, peers := p.encode(), []string{"lemon"}
	if p.bipartite {
		peers = []string{"ks+pr", "ks+pf", "greedy+pf", "greedy+pr", "btf", "igraph", "lemon"}
	}
	limit := peerLimit(ours.Seconds.Solve)
	best.seconds, best.size = limit, -1
	for _, peer := range peers {
		r := callPeer(peer, graph, min(best.seconds*1.5+0.01, limit))
		if r.size < 0 {
			continue
		}
		agree(name+", "+peer, ours.Matching, r.size)
		if r.inessential >= 0 {
			agree(name+", A", ours.A, r.inessential)
		}
		if peer == "lemon" {
			agree(name+", A", ours.A, int64(strings.Count(r.classes, "D")))
			agree(name+", classes", classes(p), r.classes)
		}
		if r.seconds < min(0.5, 1.5*best.seconds) {
			r.seconds = min(r.seconds, repeat(func() float64 { return callPeer(peer, graph, 1).seconds }))
		}
		if r.seconds < best.seconds {
			best = r
		}
	}
	return best
}

// classes returns our Gallai-Edmonds classes in LEMON's letters.
func classes(p problem) string {
	m := must(matching.Maximum(context.Background(), must(matching.FromEdges(len(p.sides), p.edges))))
	letters := make([]byte, len(p.sides))
	for v := range letters {
		letters[v] = map[matching.Class]byte{matching.Perfect: 'C', matching.Inessential: 'D', matching.Barrier: 'A'}[m.Class(v)]
	}
	return string(letters)
}

// A race collects the ratios of one table.
type race struct{ ratios []float64 }

// cell runs one input, and describes how it went.
func (r *race) cell(name string, p func() problem, ours answer) string {
	if *alone {
		return duration(ours.Seconds.Solve)
	}
	return r.note(ours.Seconds.Solve, fastestPeer(name, p(), ours))
}

func (r *race) note(ours float64, peer peerResult) string {
	ratio := peer.seconds / ours
	r.ratios = append(r.ratios, ratio)
	if peer.size < 0 {
		return fmt.Sprintf("%s, over %sx all", duration(ours), short(ratio))
	}
	return fmt.Sprintf("%s, %sx %s", duration(ours), short(ratio), peer.name)
}

// summarise is told how many sizes each row has a ratio for.
func (r *race) summarise(columns int) {
	if len(r.ratios) == 0 {
		return
	}
	means := make([]string, columns)
	for column := range means {
		sum := 0.0
		for i := column; i < len(r.ratios); i += columns {
			sum += math.Log(r.ratios[i])
		}
		means[column] = short(math.Exp(sum/float64(len(r.ratios)/columns))) + "x"
	}
	row(append([]string{"**geometric mean**"}, means...)...)
}

// writeFile makes an input, and returns its path.
func writeFile(name string, write func(*bufio.Writer)) string {
	file := must(os.Create(path(name)))
	out := bufio.NewWriter(file)
	write(out)
	check(errors.Join(out.Flush(), file.Close()))
	return file.Name()
}
