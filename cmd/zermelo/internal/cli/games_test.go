package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

// run returns a command's output, with bars for line breaks. It must say nothing on standard error, unless it has a bound.
func run(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	command := exec.Command("zermelo", args...)
	var remarks strings.Builder
	command.Dir, command.Stdin, command.Stderr = "testdata/games", strings.NewReader(stdin), &remarks
	out, err := command.Output()
	if err != nil || remarks.Len() > 0 && !strings.Contains(remarks.String(), "the bound leaves") {
		t.Fatalf("%s: error %v: %s", args, err, &remarks)
	}
	return strings.ReplaceAll(strings.TrimSpace(string(out)), "\n", "|")
}

// Each answer is published, or comes from a brute force. go run ./bench games has the three that take longer.
func TestPublishedGames(t *testing.T) {
	const sorted = "--where (x<=y)and(y<=z) --of losing"
	for line, want := range map[string]string{
		// OEIS A004481
		"wythoff 0..3 0..3 --where a+b<=3 --of grundy": "0 0 0|0 1 1|0 2 2|0 3 3|1 0 1|1 1 2|1 2 0|2 0 2|2 1 0|3 0 3",
		"wythoff 0..6 0..6 --where a+b==6 --of grundy": "0 6 6|1 5 3|2 4 3|3 3 6|4 2 3|5 1 3|6 0 6",
		// Project Euler 260; IBM Ponder This, August 2020
		"three-piles.star 0..100 0..100 0..100 " + sorted + " --sum x+y+z": "173895",
		"three-piles.star 0..100 0..100 0..100 " + sorted + " --count":     "1264",
		// TopCoder OrderedNim; CSES 1099
		"ordered-nim.star 5 --of winner":                              "5 first",
		"ordered-nim.star 1,2 1..2 --where sum(piles)==3 --of winner": "1 2 second|2 1 first",
		"ordered-nim.star 1 1 1 1 --of winner":                        "1 1 1 1 second",
		"stairs.star 0 2 1 --of winner":                               "0 2 1 first",
		"stairs.star 5 3 --of winner":                                 "5 3 first",
		"stairs.star 1 1 1 1 --of winner":                             "1 1 1 1 second",
		// Project Euler 509, 560 and 692. If the smallest winning take is t, a pile loses under t limits.
		"divisor-nim.star 1..10 1..10 1..10 --of winning --count":       "692",
		"divisor-nim.star 1..100 1..100 1..100 --of winning --count":    "735494",
		"coprime-nim.star 1..9 1..9 1..9 1..9 1..9 --of losing --count": "9964",
		"fibonacci-nim 1..13 0..13 --of losing --count":                 "43",
		// IBM Ponder This, February 2008; LeetCode 464
		"triple-take.star 1..150 0 --of losing": "1 0|2 0|3 0|4 0|6 0|8 0|11 0|15 0|21 0|29 0|40 0|55 0|76 0|105 0|145 0",
		"reach-total.star --of winner":          "0 second",
		// OEIS A002188 and A005240
		"grundy 0..20 --of grundy":                                  "0 0|1 0|2 0|3 1|4 0|5 2|6 1|7 0|8 2|9 1|10 0|11 2|12 1|13 3|14 2|15 1|16 3|17 2|18 4|19 3|20 0",
		"grundy 45668 --of grundy":                                  "45668 230",
		"add-or-take-square.star 0..259 --bound 400000 --of losing": "0|5|20|29|45|80|101|116|135|145|165|173|236|257",
		// LeetCode 913, in which the mouse is the first player
		"cat-and-mouse.star --of winner":                 "1 2 draw",
		"cat-and-mouse.star --set EXAMPLE=2 --of winner": "1 2 first",
		// AtCoder DP contest, L; TopCoder SRM 518
		"row-ends.star 10 80 90 30 --of score":                                    "10 80 90 30 10",
		"row-ends.star 4 2 9 7 1 5 --of score":                                    "4 2 9 7 1 5 2",
		"nim (prime)and..13 (prime)and..13 (prime)and..13 (prime)and..13 --count": "120",
	} {
		if got := run(t, "", strings.Fields("game "+line)...); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func TestPublishedCensuses(t *testing.T) {
	cases := map[string]string{
		"tic-tac-toe":  `"positions":5478,"wins":2836,"losses":1574,"draws":1068}`,
		"quixo":        `"turns":7,"move":[0,4,1],"census":{"positions":32027,"wins":20247,"losses":11780,"draws":0}`,
		"connect-four": `"positions":161029,`,
	}
	if !testing.Short() {
		cases["connect-four --set WIDTH=5"] = `"positions":3945711,`
	}
	// OEIS A316632
	for i, grundy := range []int{2, 1, 1, 0, 3, 3, 2, 2, 2, 3, 3, 5} {
		cases[fmt.Sprint("node-kayles --set COLUMNS=", i+1)] = fmt.Sprintf(`"grundy":%d,`, grundy)
	}
	for line, want := range cases {
		if got := run(t, "", strings.Fields("game --census --json "+line)...); !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func TestPublishedWinningMoves(t *testing.T) {
	for line, want := range map[string]string{
		"chomp 7 7 7 7":                 "[[7 7 3 3]]",
		"chomp 10 10 10 10 10 10 10 10": "[[10 10 10 8 8 8 8 8] [10 10 10 10 5 5 5 5]]",
		"word-chain":                    "17",
	} {
		var answer struct {
			Moves []struct {
				Move   []int64
				Winner string
			}
		}
		if err := json.Unmarshal([]byte(run(t, "", strings.Fields("game --moves --json "+line)...)), &answer); err != nil {
			t.Fatal(err)
		}
		var winning [][]int64
		for _, m := range answer.Moves {
			if m.Winner == "first" {
				winning = append(winning, m.Move)
			}
		}
		if fmt.Sprint(winning) != want && fmt.Sprint(len(winning)) != want {
			t.Errorf("%s: %v, want %s", line, winning, want)
		}
	}
}

func TestPrimeCompositeAsARuleFile(t *testing.T) {
	for _, k := range []string{"1", "3", "14", "58", "200"} {
		rules := []string{"--take", "1.." + k, "--first-leave", "prime", "--second-leave", "composite", "--from", "1", "--to", "20000"}
		for _, of := range []string{"turns", "losing"} {
			if run(t, "", "game", "prime-composite", "1..20000", "--set", "K="+k, "--of", of) != run(t, "", append([]string{"sequence", "--of", of}, rules...)...) {
				t.Errorf("K = %s: the %s differ", k, of)
			}
		}
	}
}

func TestThePathGameAsARuleFile(t *testing.T) {
	const rows, columns = 4, 5
	random := rand.New(rand.NewPCG(1, 2))
	for range testkit.Least(20) {
		holes := random.Uint64() & random.Uint64() % (1 << (rows * columns))
		var text strings.Builder
		for square := range rows * columns {
			text.WriteByte(".#"[holes>>square&1])
			if square%columns == columns-1 {
				text.WriteByte('\n')
			}
		}
		var board struct{ Map []string }
		if err := json.Unmarshal([]byte(run(t, text.String(), "board", "-", "--map", "--json")), &board); err != nil {
			t.Fatal(err)
		}
		var want []string
		for square, label := range strings.Join(board.Map, "") {
			if label == 'A' {
				want = append(want, fmt.Sprint(square, " 0"))
			}
		}
		got := run(t, "", "game", "path.star", fmt.Sprint("0..", rows*columns-1), "0", "--of", "losing", "--where", "not HOLES >> square & 1",
			"--set", fmt.Sprint("ROWS=", rows), "--set", fmt.Sprint("COLUMNS=", columns), "--set", fmt.Sprint("HOLES=", holes))
		if got != strings.Join(want, "|") {
			t.Errorf("%sthe losing starts are %s, and the A squares %s", &text, got, want)
		}
	}
}
