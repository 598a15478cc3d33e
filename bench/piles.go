package main

import (
	"fmt"
	"strings"
)

// piles sets our whole process against the obvious loops in peers/piles.cc.
func piles() {
	table("Pile games", "work", "time", "memory", "C++ time", "C++ memory", "ratio")
	for _, c := range []struct{ ours, peer, want string }{
		{"prime-composite 1e9 300", "prime-composite 1000000000 300", ""},
		{"prime-composite 1e9 1000", "prime-composite 1000000000 1000", ""},
		{"prime-composite 1e9 1e6", "prime-composite 1000000000 1000000", ""},
		{"prime-composite 1e18 200", "", "Score: -56"},
		{"prime-composite 1e18 1e14", "", "Score: 20001"},
		{"pile 1e9 --take 5..400 --first-leave mod(7,1),prime --second-leave composite", "", ""},
		{"sequence --take square --of losing --count --to 104857942", "squares 104857942", ""},
		{"sequence --take prime --of grundy --to 1e6", "primes 1000000", ""},
		{"sequence --take prime --of records --to 1e8", "", "11 156"},
		{"sequence --take factorial --of records --to 1e10", "", "11 483383076"},
		{"sequence --octal 0.56 --of grundy --to 653569", "octal 56 653569", ""},
		{"pile 1e9 --take 1,2,300000000 --winner-only", "", "first player wins"},
	} {
		if !wanted(c.ours) {
			continue
		}
		m := ours(strings.Fields(c.ours)...)
		agree(c.ours+" gives "+c.want, strings.Contains(string(m.output), c.want), true)
		cells := []string{"`" + c.ours + "`", duration(m.seconds), megabytes(m.bytes), "", "", ""}
		if c.peer != "" && !*alone {
			peer := measure(append([]string{"taskset", "-c", "0", path("piles")}, strings.Fields(c.peer)...)...)
			answer := string(m.output)
			if _, score, ok := strings.Cut(answer, "Score: "); ok {
				answer = score
			}
			agree(c.ours, answer, string(peer.output))
			copy(cells[3:], []string{duration(peer.seconds), megabytes(peer.bytes), fmt.Sprint(short(peer.seconds/m.seconds), "x")})
		}
		row(cells...)
	}
	splittingGames()
	againstPrimesieve()
}

func splittingGames() {
	table("Games that split", "work", "time", "gain from two cores", "memory")
	for _, c := range []struct{ command, want string }{
		{"sequence --octal 0.6 --of records --to 2^21", "319 1274955"},
		{"game grundy 2^21", "Grundy value: 33"},
		{"sequence --octal 0.167 --of records --to 2^24", "58 9152927"},
		{"sequence --octal 0.007 --of records --to 1e5", "801 99188"},
		{"period --octal 0.16", "period 149459 after a preperiod of 105351"},
		{"period --octal 0.376", "period 4 after a preperiod of 2268248"},
		{"period --octal 0.354", "period 1180 after a preperiod of 10061916"},
		{"period --octal 0.104", "period 11770282 after a preperiod of 197769598"},
		{"period --octal 0.454", "period 60620715 after a preperiod of 160949019"},
	} {
		if !wanted(c.command) {
			continue
		}
		args := strings.Fields(c.command)
		m := ours(args...)
		agree(c.command+" gives "+c.want, strings.Contains(string(m.output), c.want), true)
		row("`"+c.command+"`", duration(m.seconds), gainFromTwo(m, args...), megabytes(m.bytes))
	}
}

func gainFromTwo(one measurement, args ...string) string {
	two := measure(append([]string{"taskset", "-c", twoCores, path("zermelo")}, args...)...)
	agree(fmt.Sprint(args, " on two cores"), string(one.output), string(two.output))
	return short(one.seconds/two.seconds) + "x"
}

// againstPrimesieve compares prime/composite with only counting its primes.
func againstPrimesieve() {
	if !wanted("primesieve") || *alone {
		return
	}
	table("Prime/composite beside primesieve", "work", "time", "gain from two cores", "primesieve", "multiple of that")
	for _, c := range [][2]string{{"1e9", "300"}, {"1e10", "400"}} {
		args := []string{"prime-composite", c[0], c[1]}
		m, peer := ours(args...), measure("taskset", "-c", oneCore, "primesieve", c[0], "--threads=1", "--quiet")
		row("`"+strings.Join(args, " ")+"`", duration(m.seconds), gainFromTwo(m, args...), duration(peer.seconds), short(m.seconds/peer.seconds)+"x")
	}
}
