package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// The cores that taskset gives a process.
const oneCore, twoCores = "0", "0,1"

// A measurement is the quickest of a few runs of a process.
type measurement struct {
	seconds float64
	bytes   float64 // its peak memory
	output  []byte
}

// repeat calls run, which returns its seconds, up to five times: fewer if it is slow.
func repeat(run func() float64) (least float64) {
	least = run()
	for i := 1; i < 5 && least*float64(i) < 2; i++ {
		least = min(least, run())
	}
	return least
}

// measure runs a command under GNU time. A direct child's peak memory would
// count that of this process.
func measure(command ...string) (m measurement) {
	m.seconds = repeat(func() float64 {
		process := exec.Command("/usr/bin/time", append([]string{"-f", "%M", "-o", path("peak")}, command...)...)
		out := must(os.Create(path("output")))
		defer out.Close()
		process.Stdout, process.Stderr = out, os.Stderr
		start := time.Now()
		check(process.Run())
		return time.Since(start).Seconds()
	})
	must(fmt.Sscan(string(must(os.ReadFile(path("peak")))), &m.bytes))
	m.bytes *= 1024
	m.output = bytes.TrimSpace(must(os.ReadFile(path("output"))))
	return m
}

// ours measures the whole process on one core.
func ours(args ...string) measurement {
	return measure(append([]string{"taskset", "-c", oneCore, path("zermelo")}, args...)...)
}

// An answer is the part of the command's JSON that is compared.
type answer struct {
	A, Matching, Score, Turns, Period, Preperiod int64
	Seconds                                      struct{ Read, Solve float64 }
}

func (m measurement) answer() (a answer) {
	check(json.Unmarshal(m.output, &a))
	return a
}

// solve returns the answer with the least times that --stats gave on one core.
func solve(args ...string) answer { return solveWith(path("zermelo"), oneCore, args...) }

func solveWith(binary, cores string, args ...string) (best answer) {
	repeat(func() float64 {
		command := exec.Command("taskset", slices.Concat([]string{"-c", cores, binary}, args, []string{"--json", "--stats"})...)
		command.Stderr = os.Stderr
		a := measurement{output: must(command.Output())}.answer()
		if best.Seconds.Solve > 0 {
			a.Seconds.Read, a.Seconds.Solve = min(a.Seconds.Read, best.Seconds.Read), min(a.Seconds.Solve, best.Seconds.Solve)
		}
		best = a
		return a.Seconds.Read + a.Seconds.Solve
	})
	return best
}
