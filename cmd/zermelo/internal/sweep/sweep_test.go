package sweep

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/zermelo/zermelo/geography"
	"github.com/zermelo/zermelo/internal/testkit"
)

var ctx = context.Background()

func solved(s *Sweep, shard Shard, jobs int, path string) (*Tally, error) {
	t, options := testkit.Must(NewTally(s, shard, true)), Options{Jobs: jobs}
	if path != "" {
		var err error
		if options.Log, err = OpenLog(ctx, path, t); err != nil {
			return nil, err
		}
		defer options.Log.Close()
	}
	_, err := Run(ctx, t, options)
	return t, err
}

func merged(files ...[]byte) (t *Tally, err error) {
	for _, file := range files {
		if t, err = Merge(ctx, t, bytes.NewReader(file)); err != nil {
			break
		}
	}
	return t, err
}

func sample(name string) []byte { return testkit.Must(os.ReadFile(filepath.Join("testdata", name))) }

// These files were written by earlier releases. They may never be changed.
func TestEveryVersionOpens(t *testing.T) {
	power := testkit.Must(merged(sample("power-v1.jsonl")))
	if power.Total != (geography.Counts{A: 16, B: 19, Holes: 10, Matching: 15}) {
		t.Errorf("%+v", power.Total)
	}
	for _, name := range []string{"power-v1.jsonl", "sizes-v2.jsonl"} {
		stored := testkit.Must(merged(sample(name)))
		if again := testkit.Must(solved(stored.Sweep, Whole, 1, "")); !reflect.DeepEqual(again, stored) {
			t.Errorf("%s: %+v, but solving gives %+v", name, stored, again)
		}
	}
}

// The first release did not keep whether a region wraps, so its boards are solved again for that.
func TestAnOldTorusGainsItsWrapping(t *testing.T) {
	old, path := sample("dilute-v1.jsonl"), filepath.Join(t.TempDir(), "results")
	stored := testkit.Must(merged(old))
	want := testkit.Must(solved(stored.Sweep, Whole, 1, ""))
	if !stored.LacksWrapping() || stored.Total != want.Total || !reflect.DeepEqual(stored.Regions(), want.Regions()) {
		t.Errorf("%+v, but solving gives %+v", stored, want)
	}
	for cut := len(old); cut >= 0; cut -= 37 {
		testkit.Must(0, os.WriteFile(path, old[:cut], 0o666))
		resumed, mended := testkit.Must(solved(stored.Sweep, Whole, 2, path)), testkit.Must(os.ReadFile(path))
		kept := old[:bytes.LastIndexByte(old[:cut], '\n')+1]
		if !reflect.DeepEqual(resumed, want) || !bytes.HasPrefix(mended, kept) || !reflect.DeepEqual(testkit.Must(merged(old, mended)), want) {
			t.Fatalf("cut at %d: %+v, want %+v", cut, resumed, want)
		}
	}
}

// An independent count over 150 boards gave these shares, with errors of up to 0.03.
func TestWrappingOnBalancedTori(t *testing.T) {
	if testing.Short() {
		t.Skip("the boards are many")
	}
	rates := []Rate{{0.05, 0.05}, {0.1, 0.1}, {0.15, 0.15}, {0.2, 0.2}, {0.35, 0.35}}
	s := testkit.Must(New(Spec{Rows: 100, Cols: 100, Lattice: "square", Wrap: true, Balanced: true, Rates: rates, Values: [][2]int64{{1, 400}}, Regions: true}))
	for i, g := range testkit.Must(solved(s, Whole, 2, "")).Groups {
		want := []float64{0.07, 0.87, 0.91, 0.83, 0}[i]
		if got, _ := g.Wrapping.Estimate(); math.Abs(got-want) > 0.07 {
			t.Errorf("rate %v: %v, want about %v", rates[i], got, want)
		}
	}
}

func TestAFileCutAnywhereResumes(t *testing.T) {
	cutAnywhere(t, sample("power-v1.jsonl"))
	cutAnywhere(t, sample("sizes-v2.jsonl"))
}

func cutAnywhere(t *testing.T, whole []byte) {
	path := filepath.Join(t.TempDir(), "results")
	want := testkit.Must(merged(whole))
	for cut := 0; cut <= len(whole); cut += map[bool]int{false: 1, true: 37}[testing.Short()] {
		if _, err := merged(whole[:cut]); err != nil || os.WriteFile(path, whole[:cut], 0o666) != nil {
			t.Fatalf("cut at %d: merging: %v", cut, err)
		}
		got, err := solved(want.Sweep, Whole, 1, path)
		if err != nil || !reflect.DeepEqual(got, want) || !bytes.Equal(testkit.Must(os.ReadFile(path)), whole) {
			t.Fatalf("cut at %d: error %v, or another result", cut, err)
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	whole, path := string(sample("power-v1.jsonl")), filepath.Join(t.TempDir(), "results")
	s := testkit.Must(merged([]byte(whole))).Sweep
	for content, want := range map[string]string{
		"my thesis":                             "not a results file",
		"my\nthesis\n":                          "not a results file",
		"\n\n":                                  "not a results file",
		"\n\nmy thesis":                         "not a results file",
		`{"a":1}`:                               "not a results file",
		string(sample("dilute-v1.jsonl")):       "another sweep, with rows 4 and not 3",
		strings.Replace(whole, ":1,", ":3,", 1): "format version 3",
		whole + "my notes":                      "line 7",
		whole + "oops\n":                        "line 7",
		whole + `{"s":4,"holes":9,"a":0,"b":0,"matching":0}` + "\n": "not in the sweep",
		whole + `{"s":2,"holes":1,"a":0,"b":0,"matching":0}` + "\n": "do not fit",
		whole + `{"s":2,"holes":9,"a":0,"b":0,"matching":0}` + "\n": "two different results",
	} {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := solved(s, Whole, 1, path)
		if err == nil || !strings.Contains(err.Error(), want) || string(testkit.Must(os.ReadFile(path))) != content {
			t.Errorf("%.30q: error %v, want %q and no change", content, err, want)
		}
	}
}

func TestShardsAndJobsChangeNothing(t *testing.T) {
	testkit.Check(t, 20, func(rt *rapid.T) {
		seeds := rapid.Int64Range(0, 400).Draw(rt, "seeds")
		s := testkit.Must(New(Spec{Sizes: [][2]int{{5, 7}, {4, 4}}, Lattice: "square", Wrap: true, Rates: []Rate{{0.3, 0.3}, {0.1, 0.9}}, Values: [][2]int64{{0, seeds}, {1000, 1002}}, Regions: true}))
		count := rapid.IntRange(1, 9).Draw(rt, "shards")
		var files [][]byte
		for i := range count {
			path := filepath.Join(t.TempDir(), "part")
			testkit.Must(solved(s, Shard{i, count}, 3, path))
			files = append(files, testkit.Must(os.ReadFile(path)))
		}
		if got := testkit.Must(merged(append(files, files[0])...)); !reflect.DeepEqual(got, testkit.Must(solved(s, Whole, 1, ""))) {
			rt.Fatalf("the merged totals are %+v", got.Total)
		}
	})
}

func TestEstimate(t *testing.T) {
	var m Moments
	for _, part := range []int64{2, 4, 4, 4, 5, 5, 7, 9} {
		m.add(part, 10)
	}
	if mean, spread := m.Estimate(); math.Abs(mean-0.5) > 1e-12 || math.Abs(spread-math.Sqrt(0.32/7/8)) > 1e-12 {
		t.Errorf("%v ± %v", mean, spread)
	}
}

func TestAFileIsLockedWhileItIsWritten(t *testing.T) {
	s, path := testkit.Must(merged(sample("power-v1.jsonl"))).Sweep, filepath.Join(t.TempDir(), "results")
	log := testkit.Must(OpenLog(ctx, path, testkit.Must(NewTally(s, Whole, false))))
	defer log.Close()
	if _, err := solved(s, Whole, 1, path); !errors.Is(err, errLocked) {
		t.Errorf("error %v", err)
	}
}

func TestAFileSystemWithoutLocks(t *testing.T) {
	takeLock = func(*os.File) error { return os.NewSyscallError("flock", syscall.ENOSYS) }
	defer func() { takeLock = lock }()
	whole, path := sample("power-v1.jsonl"), filepath.Join(t.TempDir(), "results")
	want := testkit.Must(merged(whole))
	testkit.Must(0, os.WriteFile(path, whole[:len(whole)-60], 0o666))

	// The first to open it is overtaken, and must notice before it writes.
	late := testkit.Must(NewTally(want.Sweep, Whole, false))
	log := testkit.Must(OpenLog(ctx, path, late))
	defer log.Close()
	got, err := solved(want.Sweep, Whole, 1, path)
	_, lateErr := Run(ctx, late, Options{Jobs: 1, Log: log})
	if err != nil || !reflect.DeepEqual(got, want) || !errors.Is(lateErr, errLocked) || !bytes.Equal(testkit.Must(os.ReadFile(path)), whole) {
		t.Errorf("errors %v and %v, or another file", err, lateErr)
	}
}

func TestResultsAreKnownHoweverTheyWereSaved(t *testing.T) {
	whole := string(sample("power-v1.jsonl"))
	for content, want := range map[string]bool{
		whole: true, whole[:40]: true, "\ufeff" + whole: true, "\r\n  " + strings.NewReplacer(":", " : ", ",", ",\t").Replace(whole): true,
		"\xff\xfe" + strings.Join(strings.Split(whole, ""), "\x00") + "\x00":                                  true,
		`{"sweep": {"values": [` + strings.Repeat("[1, 1], ", 1e5) + `[2, 2]]}, "format": "zermelo-results"}`: true,
		"": false, "s,holes,a,b,matching\n": false, `{"format":"edges"}`: false,
	} {
		if IsResults(strings.NewReader(content)) != want {
			t.Errorf("%.40q: want %v", content, want)
		}
	}
}

func FuzzResults(f *testing.F) {
	f.Add(sample("power-v1.jsonl"))
	f.Add(sample("dilute-v1.jsonl"))
	f.Add(sample("sizes-v2.jsonl"))
	f.Fuzz(func(t *testing.T, file []byte) {
		var tally *Tally
		_, err := scan(ctx, bytes.NewReader(file), func(s *Sweep) (_ *Tally, err error) {
			tally, err = NewTally(s, Shard{0, s.Len()/1000 + 1}, true)
			return tally, err
		})
		if err == nil && tally != nil && tally.Sweep.Sizes == nil && tally.Total.A+tally.Total.B+tally.Total.Holes != int64(tally.Boards*tally.Sweep.Rows*tally.Sweep.Cols) {
			t.Errorf("%d boards have %+v", tally.Boards, tally.Total)
		}
	})
}

func FuzzShard(f *testing.F) {
	f.Add("3/8")
	f.Fuzz(func(t *testing.T, text string) {
		if shard, err := ParseShard(text); err == nil && (shard.Index < 0 || shard.Index >= shard.Count) {
			t.Errorf("the shard %v", shard)
		}
	})
}
