// Bench compares Zermelo with other solvers, checks that their answers agree,
// and prints the ratios as Markdown tables. It runs on Linux, from the root of
// the checkout:
//
//	go run ./bench [flags] [bonus|piles|games|boards|lattices|graphs|matrices|features|page]...
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const packages = "g++ libigraph-dev libsuitesparse-dev liblemon-dev primesieve time"

var (
	only     = flag.String("only", "", "run only the rows whose name matches this pattern")
	timeout  = flag.Duration("timeout", 20*time.Second, "stop a peer's matching call after this long")
	quick    = flag.Bool("quick", false, "leave out the largest games, boards and graphs")
	alone    = flag.Bool("alone", false, "time Zermelo without its peers")
	baseline = flag.String("baseline", "", "another build of zermelo, to time beside this one where there is no peer")

	folder string // for binaries and inputs
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	suites := map[string]func(){"bonus": bonus, "piles": piles, "games": games, "boards": boards, "lattices": lattices, "graphs": graphs, "matrices": matrices, "features": features, "page": page}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"bonus", "piles", "games", "boards", "lattices", "graphs", "matrices", "features", "page"}
	}
	for _, name := range names {
		if suites[name] == nil {
			log.Fatalf("there is no suite named %q", name)
		}
	}
	folder = must(os.MkdirTemp("", "zermelo-bench"))
	defer os.RemoveAll(folder)
	build("go", "build", "-o", path("zermelo"), "./cmd/zermelo")
	if !*alone {
		build("g++", "-O3", "-march=native", "-o", path("piles"), "bench/peers/piles.cc")
		build("g++", "-O3", "-march=native", "-std=c++17", "-o", path("games"), "bench/peers/games.cc")
		build("g++", "-O3", "-march=native", "-DNDEBUG", "-w", "-o", path("match"), "bench/peers/match.cc", "-ligraph", "-lbtf", "-llemon")
		build("g++", "-O3", "-march=native", "-o", path("dmperm"), "bench/peers/dmperm.cc", "-lcxsparse")
	}
	for _, name := range names {
		suites[name]()
	}
}

func build(command ...string) {
	if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		log.Panicf("%s%v\nOn Debian, the peers need: apt-get install %s", out, err, packages)
	}
}

func path(name string) string { return filepath.Join(folder, name) }

// sizes drops the last with -quick.
func sizes(all ...int) []int {
	if *quick {
		return all[:len(all)-1]
	}
	return all
}

func wanted(name string) bool { return regexp.MustCompile(*only).MatchString(name) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func agree[T comparable](what string, ours, theirs T) {
	if ours != theirs {
		log.Panicf("%s: our answer is %.200v, and the peer's %.200v", what, fmt.Sprint(ours), fmt.Sprint(theirs))
	}
}

func table(title string, columns ...string) {
	fmt.Printf("\n%s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// short writes a positive number with three digits.
func short(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}

func duration(seconds float64) string {
	if seconds < 1 {
		return short(seconds*1000) + " ms"
	}
	return short(seconds) + " s"
}

func megabytes(bytes float64) string { return short(bytes/1e6) + " MB" }
