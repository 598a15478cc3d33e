package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A question is put to `zermelo game` and to peers/games.cc.
// A rule file is named as it stands in the folder games.
type question struct{ ours, peer string }

// games sets rule files against the C++ that a contest solver would write, as whole processes.
func games() {
	askBoth("Rule files: a box of positions, against an array",
		question{"leaps.star 0..16000 0..16000 --of losing --count", "leaps 16000"},
		question{"handfuls.star 350 350 350 --json", "handfuls 350"},
		question{"fibonacci-pairs.star 7000 8000 --of grundy", "fibonacci-pairs 7000 8000"},
		question{"row-ends.star --set N=12000 --json", "row-ends 12000"},
	)
	askBoth("Rule files: moves along lines, against an array that stops at the first winning move",
		question{"wythoff 0..2000 0..2000 --of losing --count", "wythoff 2000"},
		question{"wythoff 0..4000 0..4000 --of losing --count", "wythoff 4000"},
		question{"nightrider.star 0..2200 0..2200 --of losing --sum x+y", "nightrider 2200"},
		question{"nightrider.star 0..4000 0..4000 --of losing --sum x+y", "nightrider 4000"},
		question{"one-loop.star 0..2200 0..2200 --of losing --sum a+b", "one-loop 2200"},
		question{"one-loop.star 0..4000 0..4000 --of losing --sum a+b", "one-loop 4000"},
		question{"three-piles.star 0..300 0..300 0..300 --of losing --count", "three-piles 300"},
	)
	askBoth("Rule files: scattered positions, against unordered_map",
		question{"connect-four --set WIDTH=5 --set HEIGHT=4 --census --json", "connect-four 5 4"},
		question{"cram.star --set ROWS=3 --set COLUMNS=9 --json", "cram 3 9"},
		question{"knight.star --set ROWS=5 --set COLUMNS=6 --json", "knight 5 6"},
		question{"domineering.star --set ROWS=6 --set COLUMNS=6 --winner-only --json", "domineering 6 6"},
	)
	askBoth("Rule files: cycles, against lists of predecessors",
		question{"cat-and-mouse.star 0..1999 1..1999 --set N=2000 --of winning --count", "cat-and-mouse 2000"},
		question{"pursuit.star --set N=12 --json", "pursuit 12"},
		question{"add-or-take-square.star 0..20000000 --bound 20000000 --of losing --count", "add-or-take-square 20000000"},
		question{"chopsticks.star 0..47 0..47 0..47 0..47 --set FINGERS=48 --of losing --count", "chopsticks 48"},
	)
	if !*quick {
		largeGames()
	}
	tinyGame()
}

// askBoth prints a table with a row for each question, and stops if the answers differ.
func askBoth(title string, all ...question) {
	table(title, "work", "time", "on two cores", "memory", "C++ time", "C++ memory", "ratio", "share of the C++ memory")
	for _, q := range all {
		if !wanted(q.ours) {
			continue
		}
		m, cells := timeGame(q.ours)
		if *alone {
			row(append(cells, "", "", "", "")...)
			continue
		}
		peer := measure(append([]string{"taskset", "-c", "0", path("games")}, strings.Fields(q.peer)...)...)
		agree(q.ours, peerForm(q.ours, m.output), string(peer.output))
		ratio := short(peer.seconds/m.seconds) + "x"
		share := short(m.bytes/peer.bytes) + "x"
		row(append(cells, duration(peer.seconds), megabytes(peer.bytes), ratio, share)...)
	}
}

// largeGames times games that have no peer here, and checks what is known of their answers.
func largeGames() {
	table("Rule files: large games", "work", "time", "on two cores", "memory")
	for _, c := range []struct{ ours, want string }{
		{"connect-four --set WIDTH=5 --set HEIGHT=5 --census --json", `"positions":69763700`},
		{"quixo --set SIZE=4 --set SYMMETRY=1 --json", `"turns":21`},
		{"three-piles.star 0..1000 0..1000 0..1000 --where (x<=y)and(y<=z) --of losing --sum x+y+z", "167542057"},
	} {
		if !wanted(c.ours) {
			continue
		}
		m, cells := timeGame(c.ours)
		agree(c.ours+" gives "+c.want, bytes.Contains(m.output, []byte(c.want)), true)
		row(cells...)
	}
}

// tinyGame shows what reading and compiling the rules adds to starting the process.
func tinyGame() {
	const work = "game nim 3 4 5"
	if !wanted(work) {
		return
	}
	table("Rule files: a tiny game", "work", "time", "`--version`", "multiple of that")
	// At this size, the programs that measure a process would flatter the ratio.
	overhead := measure("taskset", "-c", "0", "true").seconds
	game := ours(strings.Fields(work)...).seconds - overhead
	start := ours("--version").seconds - overhead
	row("`"+work+"`", duration(game), duration(start), short(game/start)+"x")
}

// timeGame runs `zermelo game` on one core and on two. It returns the run on one, and the first cells of a row.
func timeGame(work string) (measurement, []string) {
	args := strings.Fields("game " + work)
	if strings.HasSuffix(args[1], ".star") {
		args[1] = "bench/games/" + args[1]
	}
	one := ours(args...)
	two := measure(slices.Concat([]string{"taskset", "-c", "0,1", path("zermelo")}, args)...)
	agree(work+" on two cores", string(two.output), string(one.output))
	return one, []string{"`" + work + "`", duration(one.seconds), duration(two.seconds), megabytes(one.bytes)}
}

// peerForm writes our output as the peer prints the same answer.
func peerForm(work string, output []byte) string {
	if !strings.Contains(work, "--json") {
		return string(output)
	}
	var a struct {
		Winner       string
		Turns, Score *int64
		Census       *struct{ Positions, Wins, Losses, Draws int64 }
	}
	check(json.Unmarshal(output, &a))
	switch {
	case a.Census != nil:
		return fmt.Sprint(a.Census.Positions, a.Census.Wins, a.Census.Losses, a.Census.Draws)
	case a.Score != nil:
		return fmt.Sprint(*a.Score)
	case a.Turns == nil || strings.Contains(work, "--winner-only"):
		return a.Winner
	}
	return fmt.Sprintf("%s %d", a.Winner, *a.Turns)
}
