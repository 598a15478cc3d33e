package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/zermelo/zermelo/board"
)

// features times what has no peer, or only a plain tool.
func features() {
	reading()
	boardFeatures()
	graphFeatures()
	scale()
}

func reading() {
	table("Reading 10^7 edges (seconds.read, which includes building the graph)", "vertex names", "time", "wc -w", "share of wc's time")
	var s *sketch
	for _, c := range []struct {
		name       string
		appendName func([]byte, int) []byte
	}{
		{"numbers from 0", func(out []byte, v int) []byte { return strconv.AppendInt(out, int64(v), 10) }},
		{"numbers up to 2*10^9", func(out []byte, v int) []byte { return strconv.AppendInt(out, int64(v)*1000003%2e9, 10) }},
		{"numbers up to 2^63", func(out []byte, v int) []byte { return strconv.AppendUint(out, uint64(v)*0x9e3779b97f4a7c15>>1, 10) }},
		{"words", func(out []byte, v int) []byte { return strconv.AppendInt(append(out, "user"...), int64(v), 36) }},
	} {
		if !wanted("reading " + c.name) {
			continue
		} else if s == nil {
			s = newSketch(random(1, 6, 1), 1e7)
		}
		file := s.write("", c.appendName)
		read, wc := solve("graph", "--format", "edges", file).Seconds.Read, measure("wc", "-w", file).seconds
		row(c.name, duration(read), duration(wc), short(read/wc)+"x")
	}
}

// flagRows times the whole command with each set of flags, on each of the files.
func flagRows(command string, files []string, flagSets ...string) {
	for _, flags := range flagSets {
		cells := []string{"`" + command + " FILE " + flags + "`"}
		for _, file := range files {
			args := strings.Fields(strings.ReplaceAll(flags, "OUT", path("out")))
			cells = append(cells, duration(ours(append([]string{command, file}, args...)...).seconds))
		}
		row(cells...)
	}
}

func keep(file string, i int) string {
	check(os.Rename(file, fmt.Sprint(file, i)))
	return fmt.Sprint(file, i)
}

func boardFeatures() {
	if !wanted("board features") {
		return
	}
	table("A board with 30% holes: the whole command", "command", "10^4 squares", "10^6 squares", "10^7 squares")
	var files []string
	for i, side := range []int{100, 1000, 3162} {
		b := diluted(side, side, 0.3)
		b.SetHole(0, false)
		files = append(files, keep(writeBoard(b), i))
	}
	flagRows("board", files, "", "--verify", "--regions", "--map", "--png OUT", "--svg OUT", "--matching OUT", "--start 1,1 --line", "--lattice triangular")
	for _, file := range files {
		ours("board", file, "--png", file+".png")
	}
	row("`seconds.read` of the text", duration(solve("board", files[0]).Seconds.Read), duration(solve("board", files[1]).Seconds.Read), duration(solve("board", files[2]).Seconds.Read))
	row("`seconds.read` of a PNG", "", duration(solve("board", files[1]+".png").Seconds.Read), duration(solve("board", files[2]+".png").Seconds.Read))
}

func graphFeatures() {
	if !wanted("graph features") {
		return
	}
	table("A triangular lattice with 10% holes, as an edge list: the whole command", "command", "10^3 edges", "10^6 edges", "10^7 edges")
	var files []string
	for i, m := range []int{1e3, 1e6, 1e7} {
		s := newSketch(lattice(board.Triangular, 3, 0.1), m)
		s.join(0, s.edges[0].V)
		files = append(files, keep(s.write("", func(out []byte, v int) []byte { return strconv.AppendInt(out, int64(v), 10) }), i))
	}
	flagRows("graph", files, "", "--verify", "--regions", "--labels OUT", "--dot OUT", "--start 0 --line", "--as bipartite --blocks")
}

func scale() {
	table("Large work: the whole command", "command", "time", "memory")
	for _, command := range []string{
		"board --size 20000 --dilute 0.3",
		"board --size 20000 --dilute 0.1",
		"board --size 20000 --dilute 0.02",
		"board --size 20000 -p 419 -q 211 -s 101",
		"board --size 8 --dilute 0.2 --seed 1..1e5",
		"board --size 8 --dilute 0.2 --seed 1..1e6",
		"board --size 8 --dilute 0.2 --seed 1..1e6 --results OUT",
		"sequence --take prime --of grundy --to 1e8 --plot OUT.png",
	} {
		if wanted(command) {
			// Each run must start without a results file.
			script := fmt.Sprintf("rm -f %s; exec taskset -c 0 %s %s", path("out"), path("zermelo"), strings.ReplaceAll(command, "OUT", path("out")))
			m := measure("sh", "-c", script)
			row("`"+command+"`", duration(m.seconds), megabytes(m.bytes))
		}
	}
}
