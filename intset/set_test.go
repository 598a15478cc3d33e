package intset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

const limit = 400

// A sample is a set's text, and its members up to limit as a plain test.
type sample struct {
	text string
	has  func(n int64) bool
}

func terms(term func(i int64) int64) func(int64) bool {
	return func(n int64) bool {
		i := int64(0)
		for term(i) < n {
			i++
		}
		return term(i) == n
	}
}

func among(list ...int64) func(int64) bool {
	return func(n int64) bool { return slices.Contains(list, n) }
}

func slowPrime(n int64) bool { return big.NewInt(n).ProbablyPrime(0) }

func drawSample(t *rapid.T, depth int) sample {
	a, b := rapid.Int64Range(0, limit).Draw(t, "a"), rapid.Int64Range(1, 12).Draw(t, "b")
	kind := rapid.IntRange(0, min(depth, 1)*4).Draw(t, "kind")
	if kind <= 1 {
		return rapid.SampledFrom([]sample{
			{"any", func(int64) bool { return true }},
			{"prime", slowPrime},
			{"composite", func(n int64) bool { return n > 1 && !slowPrime(n) }},
			{"odd", func(n int64) bool { return n%2 == 1 }},
			{"EVEN", func(n int64) bool { return n%2 == 0 }},
			{"squares", terms(func(i int64) int64 { return i * i })},
			{"cube", terms(func(i int64) int64 { return i * i * i })},
			{"triangular", terms(func(i int64) int64 { return i * (i + 1) / 2 })},
			{"fibonacci", among(0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377)},
			{"factorial", among(1, 2, 6, 24, 120)},
			{"power( 4 )", among(1, 4, 16, 64, 256)},
			{fmt.Sprintf("mod(%d,%d)", b, a%b), func(n int64) bool { return n%b == a%b }},
			{fmt.Sprint(a), among(a)},
			{fmt.Sprintf("%d..%d", a, a+b), func(n int64) bool { return a <= n && n <= a+b }},
			{fmt.Sprintf("%d..", a), func(n int64) bool { return n >= a }},
			{fmt.Sprintf("..%d", a), func(n int64) bool { return n <= a }},
		}).Draw(t, "atom")
	}
	x, y := drawSample(t, depth-1), drawSample(t, depth-1)
	return []sample{
		{"not (" + x.text + ")", func(n int64) bool { return !x.has(n) }},
		{"(" + x.text + ") and (" + y.text + ")", func(n int64) bool { return x.has(n) && y.has(n) }},
		{x.text + "," + y.text, func(n int64) bool { return x.has(n) || y.has(n) }},
	}[kind-2]
}

func TestSetsMatchTheirDefinitions(t *testing.T) {
	testkit.Check(t, 1000, func(t *rapid.T) {
		want := drawSample(t, 3)
		set := testkit.Must(Parse(want.text))
		lo := rapid.Int64Range(0, limit).Draw(t, "lo")
		hi := rapid.Int64Range(lo-2, limit).Draw(t, "hi")
		var members, fromRuns []int64
		for n := lo; n <= hi; n++ {
			if want.has(n) {
				members = append(members, n)
			}
		}
		for first, last := range set.Runs(ctx, lo, hi) {
			for n := first; n <= last; n++ {
				fromRuns = append(fromRuns, n)
			}
		}
		reread := slices.Collect(testkit.Must(Parse(set.String())).Members(ctx, lo, hi))
		if got := slices.Collect(set.Members(ctx, lo, hi)); !slices.Equal(got, members) || !slices.Equal(fromRuns, members) || !slices.Equal(reread, members) {
			t.Fatalf("%s: members %v, from runs %v, read again %v; want %v", set, got, fromRuns, reread, members)
		}
		last := append([]int64{-1}, members...)[len(members)]
		if got := Cursors(ctx, set)[0].Last(lo, hi); got != last {
			t.Fatalf("%s: last %d, want %d", set, got, last)
		}
		if bound, _ := set.Bound(); bound < last {
			t.Fatalf("%s: bound %d is below %d", set, bound, last)
		}
		modulus := rapid.IntRange(1, 30).Draw(t, "modulus")
		residues := set.Residues(lo, hi, modulus)
		if i := slices.IndexFunc(members, func(n int64) bool { return !residues[int(n)%modulus] }); i >= 0 {
			t.Fatalf("%s: the residues of %d lack that of %d", set, modulus, members[i])
		}
		start, length, ok := set.Period()
		for n := start; ok && n <= limit-length; n++ {
			if want.has(n) != want.has(n+length) {
				t.Fatalf("%s: period %d from %d fails at %d", set, length, start, n)
			}
		}
	})
}

func TestEndsOfTheRange(t *testing.T) {
	for text, want := range map[string]int64{
		"prime": Max - 24, "composite": Max, "square": 3037000499 * 3037000499, "cube": 2097151 * 2097151 * 2097151,
		"triangular": 4294967295 * 2147483648, "power(2)": 1 << 62, "factorial": 2432902008176640000,
		"fibonacci": 7540113804746346429, "mod(10,8)": Max - 9, "not square": Max, "odd and not mod(7,0)": Max - 2,
		"even and odd,5": 5, "prime,square": Max - 24,
	} {
		c := Cursors(ctx, testkit.Must(Parse(text)))[0]
		if text == "even and odd,5" && c.First(6, Max) != -1 || c.Last(0, Max) != want || c.First(want, Max) != want || want < Max && c.First(want+1, Max) != -1 {
			t.Errorf("%s: the last member is %d, want %d", text, c.Last(0, Max), want)
		}
	}
}

func TestIsPrime(t *testing.T) {
	// Strong pseudoprimes to the first few bases, and the square of a prime.
	for _, n := range []int64{2047, 3215031751, 4759123141, 341550071728321, 3825123056546413051, 3037000493 * 3037000493} {
		if isPrime(n) {
			t.Errorf("%d is composite", n)
		}
	}
	testkit.Check(t, 500, func(t *rapid.T) {
		from := rapid.Int64Range(0, Max-100).Draw(t, "from")
		for n := from; n < from+100; n++ {
			if isPrime(n) != slowPrime(n) {
				t.Fatalf("wrong for %d", n)
			}
		}
	})
}

func TestSieveMatchesTests(t *testing.T) {
	count := 0
	for range Prime().Members(ctx, 0, 5e7) {
		count++
	}
	if count != 3001134 {
		t.Errorf("%d primes below 5e7", count)
	}
	// Ask around both ends of segments of each size, once they are sieved.
	for _, at := range []int64{200, 30 * minSegment, 5e5, 3e7, 1e10, maxSieved - 1} {
		var p primes
		for !p.ready(at) {
		}
		for _, edge := range []int64{p.lo, p.lo + int64(p.span)} {
			for n := max(edge-700, 0); n < edge+700; n++ {
				c := p // a copy, so that the segment stays
				c.sieve, c.served, c.tested = nil, 0, 0
				if c.First(n, Max) != firstByTests(n, Max) || c.Last(0, n) != lastByTests(0, n) {
					t.Fatalf("wrong at %d", n)
				}
			}
		}
	}
}

func TestTheSievesLoopsMatchTheirTwins(t *testing.T) {
	quickCross, quickMerge := crossOut, mergeChunks
	defer func() { crossOut, mergeChunks = quickCross, quickMerge }()
	for _, first := range []int{0, 5 * chunkBytes, 1 << 30} {
		const size = 3 * blockBytes
		crossOut, mergeChunks = quickCross, quickMerge
		got := new(sieve).run(first, size)
		crossOut, mergeChunks = crossOutGo, mergeChunksGo
		if want := new(sieve).run(first, size); !slices.Equal(got[8:8+size], want[8:8+size]) {
			t.Errorf("they differ from byte %d", first)
		}
	}
}

func TestSievingAheadChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	var p primes
	count := 0
	for n := p.First(0, Max); n < 1e8; n = p.First(n+1, Max) {
		count++
	}
	if count != 5761455 || len(p.ahead) == 0 {
		t.Errorf("%d primes below 1e8, with %d segments ahead", count, len(p.ahead))
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]int64{
		"0": 0, " 7 ": 7, "1e9": 1e9, "10^18": 1e18, "1_000": 1000, "474,747": 474747, "1.5E3": 1500, "2^63-1": Max,
		"10^9+7": 1e9 + 7, "9.007199254740993e15": 9007199254740993, "1e+06": 1e6, "2^62-1e9": 1<<62 - 1e9, "2^64-2^63-1": Max,
	} {
		if got, err := ParseNumber(text); err != nil || got != want {
			t.Errorf("%q: %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"": "not a whole", "-3": "negative", "2^63": "too large", "1e999999999": "too large", "1.5": "not a whole", "1.25e1": "not a whole",
		"47,47": "not a whole", "ten": "not a whole", "5-3": "not a whole", "2^2-5": "negative", "1e3-1e999": "too large", "1e3-": "not a whole",
	} {
		if _, err := ParseNumber(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "1 expected a number",
		"prime and":               "10 expected a number",
		"é, prme":                 "1 no set is named",
		"1-5":                     "2 a range is written",
		"5..1":                    "1 runs backwards",
		"-1":                      "1 negative",
		"(1,2":                    `5 expected ")"`,
		"1..1,000":                "6 write 1000",
		"mod(3,3)":                "7 at most 2",
		"mod(0,0)":                "5 at least 1",
		"power(1)":                "7 at least 2",
		"1..2^63":                 "4 too large",
		"@list":                   "1 cannot be used",
		strings.Repeat("(", 9999): "101 nested",
	} {
		column, reason, _ := strings.Cut(want, " ")
		_, err := Parse(text)
		if e, ok := errors.AsType[*SyntaxError](err); !ok || fmt.Sprint(e.Column) != column || !strings.Contains(e.Reason, reason) {
			t.Errorf("%.20q: error %v, want %s", text, err, want)
		}
	}
}

func parseFile(content, columns string) (set Set, notes Notes, err error) {
	open := func(name string) (io.ReadCloser, error) {
		if name != "my list" {
			return nil, errors.New("no such file")
		}
		return io.NopCloser(strings.NewReader(content)), nil
	}
	set, err = ParseWithFiles(`@"my list" and 1..`, Files{Open: open, Columns: columns, Read: func(_ string, n Notes) { notes = n }})
	return set, notes, err
}

func TestFiles(t *testing.T) {
	for _, content := range []string{
		"4 9 30\n", "\ufeff30\r\n\r\n4\r\n9", "My takes\rtake\r4\r9\r30", "4;9;30;\n", "\"4\",\"30\" # quoted\n9", "4.0\t30.0\t9\n", "\xff\xfe4\x00 \x009\x00 \x003\x000\x00",
		"4, 9\n30 4;9\n", "[4, 9, 30]", "takes = {4, 9,\n 30}\n", "array([ 4,  9, 30])", "[[4, 9], [30]]", "Exported on 5 March 2024\n4\n9\n30\n", "The first 3 takes\n4 9 30\n",
		"# A b-file\n1 4\n2 9\n3 30\n", "-1 4\n0 9\n1 30\n", ",value\n0,4\n1,9\n2,30\n", ",0\n7,4\n3,9\n5,30\n", "n,a(n)\n1,4\n2,9\n3,30\n",
		"\"x\"\n\"1\" 4\n\"2\" 9\n\"3\" 30\n", "4 9\n30 4\n", "My takes\n4 9\n30 4\n", "take,remark\n4,\n9,ok\n30,ok\n", "who;take\nann;4\nbob;9\ncy;30\n",
	} {
		set, _, err := parseFile(content, "")
		if got := slices.Collect(set.Members(ctx, 0, 99)); err != nil || !slices.Equal(got, []int64{4, 9, 30}) {
			t.Errorf("%q: error %v, members %v", content, err, got)
		}
	}
	for content, want := range map[string]string{
		"": "no numbers", "1\nx\n": "line 2", "5\n1,000\n": "one number or several", "1,500 2,500\n": "one number or several", "7, 1,000\n": "one number or several", "1.000": "line 1",
		"primes 2 3 5\n7 11\n": `line 1: "primes"`, "1 4\n2 9\n": "one column, or of all 2", "1 4\n2 5\n3 6\n": "one column, or of all 2",
		"take,cost\n4,7\n9,2\n": "one column, or of all 2", "1 4 7\n2 9 8\n": "of all 3", "[4, 9": "does not close",
		"take\nNaN\n4\n": `line 2: "NaN"`, "take,remark\n4,ok\nfive,ok\n": `line 3: "five"`,
	} {
		if _, _, err := parseFile(content, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", content, err, want)
		}
	}
	for columns, want := range map[string]string{"Take": "[4 9] [take] [cost]", "2": "[2 7] [cost] [take]", "all": "[2 4 7 9] [] []"} {
		set, notes, err := parseFile("# mine\ntake,cost\n4,7\n9,2\n", columns)
		if got := fmt.Sprint(slices.Collect(set.Members(ctx, 0, 99)), notes.Columns, notes.IgnoredColumns); err != nil || got != want || notes.SkippedLines != 2 {
			t.Errorf("columns %s: %s, %v, error %v", columns, got, notes.Skipped, err)
		}
	}
}

func TestAFileNameMayBeTheWholeText(t *testing.T) {
	set, err := ParseWithFiles("@my list (2)", Files{Open: func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(fmt.Sprint(len(name)))), nil
	}})
	if err != nil || !set.Contains(11) {
		t.Errorf("error %v, or another file was read", err)
	}
}

func TestCommasAmongSeveralNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"3,4,5": "[3 4 5]", "100, 200, 300": "[100 200 300]", "1,000,000 2": "[1000000 2]", "1000,200": "[1000 200]", "474_747": "[474747]",
		"100,200,300": "write \"100_200_300\" or \"100 200 300\"", "1,000,5": "one number or several", "1,,2": "not a whole number",
	} {
		if got := fmt.Sprint(ParseNumbers(text)); !strings.Contains(got, want) {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

func TestEqualGoesByMeaning(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		true: {
			{"1..3", "1,2,3"}, {"odd", "not even"}, {"odd", "mod(4,1),mod(4,3)"}, {"prime,1", "1,prime"}, {"prime", "not composite and 2.."},
			{"prime", "2,prime and odd"}, {"square and ..30", "0,1,4,9,16,25"}, {"power(4)", "power(2) and square"}, {"any", "square,not square"},
			{"not (cube,prime)", "not prime and not cube"},
		},
		false: {{"1..3", "1..4"}, {"prime", "prime,1e18"}, {"prime", "prime and not 1000003"}, {"square", "square and ..2^62"}, {"odd", "odd and not mod(999999937,101)"}},
	} {
		for _, pair := range pairs {
			if a, b := testkit.Must(Parse(pair[0])), testkit.Must(Parse(pair[1])); Equal(ctx, a, b) != want || Equal(ctx, b, a) != want {
				t.Errorf("%v: want %v", pair, want)
			}
		}
	}
	small, smaller := Func("small", func(n int64) bool { return n < 1e15 }), Func("small", func(n int64) bool { return n < 1e14 })
	if !Equal(ctx, Or(small, Odd()), Or(Odd(), small)) || Equal(ctx, small, smaller) {
		t.Error("functions are compared by their names")
	}
}

// Whatever Equal claims must be true, and it must see through a rewriting.
func TestEqualIsSound(t *testing.T) {
	proved := 0
	testkit.Check(t, 500, func(t *rapid.T) {
		x, y := drawSample(t, 2), drawSample(t, 2)
		a, b := testkit.Must(Parse(x.text)), testkit.Must(Parse(y.text))
		both := And(a, b)
		if Equal(ctx, Or(both, And(a, Not(b))), a) {
			proved++
		}
		if !Equal(ctx, a, both) {
			return
		}
		for n := range int64(limit) {
			if x.has(n) && !y.has(n) {
				t.Fatalf("%d is in %v, and not in %v", n, a, both)
			}
		}
	})
	if proved < testkit.Least(450) {
		t.Errorf("only %d were proved equal", proved)
	}
}

func TestConstructorsTakeAnyNumbers(t *testing.T) {
	for want, set := range map[string]Set{"[1]": Power(-3), "[]": Mod(0, 0), "[2 7]": Mod(5, 2), "[1 3 9]": Power(3)} {
		if got := fmt.Sprint(slices.Collect(set.Members(ctx, 0, 10))); got != want {
			t.Errorf("%v is %s, want %s", set, got, want)
		}
	}
}

func BenchmarkPrimes(b *testing.B) {
	for b.Loop() {
		for range Prime().Members(ctx, 1e9, 1e9+1e7) {
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("prime and ..499, not (mod(3,1) or power(4))")
	f.Add("1e3..2^63-1,1_0")
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := ParseNumber(text); err == nil && n < 0 {
			t.Fatalf("%q is %d", text, n)
		}
		if numbers, err := ParseNumbers(text); err == nil && slices.ContainsFunc(numbers, func(n int64) bool { return n < 0 }) {
			t.Fatalf("%q is %v", text, numbers)
		}
		set, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(set.String())
		if err != nil || !slices.Equal(slices.Collect(set.Members(ctx, 0, 200)), slices.Collect(again.Members(ctx, 0, 200))) {
			t.Fatalf("%q changes when written as %q: %v", text, set, err)
		}
	})
}

func FuzzFile(f *testing.F) {
	f.Add("x = [1, (2, 3)]")
	f.Add(",v\n1,4\n2,9\n")
	f.Add("title\n1, 2;3\r\n1e9 # comment")
	f.Fuzz(func(t *testing.T, content string) {
		if set, _, err := parseFile(content, ""); err == nil && set.Contains(0) {
			t.Fatal("0 is in the set")
		}
	})
}
