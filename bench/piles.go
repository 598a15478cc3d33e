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
		{"period --octal 0.56", "", "period 144 after a preperiod of 326640"},
		{"period --octal 0.354", "", "period 1180 after a preperiod of 10061916"},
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
}
