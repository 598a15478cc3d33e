//go:build linux

package cli

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

// checkScripts runs each shell script in a new folder, and matches all that it prints.
func checkScripts(t *testing.T, prelude string, scripts map[string]string) {
	for script, want := range scripts {
		command := exec.Command(testkit.Tool(t, "sh"), "-c", prelude+"\n"+script)
		command.Dir = t.TempDir()
		if out, _ := command.CombinedOutput(); !regexp.MustCompile("(?s)^" + want + "$").Match(out) {
			t.Errorf("%s\nprints %q, want %q", script, out, want)
		}
	}
}

func TestOutputsDestroyNothing(t *testing.T) {
	const prelude = `sweep() { zermelo board --size 3 -p 19 -q 2 -s 2,3 "$@"; }
		endless() { zermelo board --size 300 --dilute 0.1 --seed 1..1e6 "$@"; }
		pairs() { zermelo board --size 1x2 --matching "$@"; }`
	const csv = "row1,column1,row2,column2\n1,1,1,2\n"
	checkScripts(t, prelude, map[string]string{
		`sweep --results r >/dev/null; (printf '\357\273\277'; sed 's/:/: /g' r) >s; cp s t; sweep --csv s; cmp s t`: "zermelo: --csv s: it holds a sweep's results.*\n",

		`ln -s b a; sweep --results a --csv b; ls`:                               "zermelo: --results a: --csv names it too\na\n",
		`sweep --results r >/dev/null; ln r s; sweep --results r --csv s`:        "zermelo: .*\n",
		`sweep --results r >r; wc -c <r`:                                         "zermelo: --results r: standard output goes there too.*\n0\n",
		`sweep --results r >/dev/null; sweep --results r >>r; wc -l <r`:          "zermelo: .*\n3\n",
		`sweep --results r >/dev/null; zermelo merge r >>r; wc -l <r`:            "zermelo: r: standard output goes there too.*\n3\n",
		`sweep --results r >/dev/null; sweep --csv /dev/fd/3 3>>r; wc -l <r`:     "zermelo: .*results.*\n3\n",
		`echo old >log; pairs /dev/fd/3 3>>log >/dev/null; cat log`:              "old\n" + csv,
		`echo old >log; pairs /dev/stderr 2>>log >/dev/null; cat log`:            "old\n" + csv,
		`echo old >log; pairs log >>log; cat log`:                                "old\n" + csv,
		`echo old >f; pairs /dev/fd/3 3<f; cat f`:                                "zermelo: --matching /dev/fd/3: it is not open for writing\nold\n",
		`echo old >f; chmod a-w f; pairs f; cat f`:                               "zermelo: --matching f: it is read-only\nold\n",
		`mkdir d; ln -s d/f link; pairs link >/dev/null; readlink link; cat d/f`: "d/f\n" + csv,
		`mkfifo f; cat f >g & pairs f >/dev/null; wait; cat g`:                   csv,

		// What cannot be written is found before the work, which here would take hours.
		`ln -s nowhere/f link; endless --csv link`: "zermelo: --csv link: its folder does not exist\n",
		`ln -s a a; endless --csv a`:               "zermelo: --csv a: too many levels.*\n",
		`endless --csv /proc/f`:                    "zermelo: --csv /proc/f: .*\n",
		`endless --csv $(printf '%0300d' 0)`:       "zermelo: --csv 0+: file name too long\n",
		`endless --csv /dev/fd/9`:                  "zermelo: --csv /dev/fd/9: it is not open for writing\n",

		// A write that fails all the same leaves the answer, and the other outputs.
		`pairs /dev/full --svg b.svg --json; echo $?; ls`: `{"a":0,"b":2,.*}\nzermelo: --matching /dev/full: no space left on device\n1\nb.svg\n`,
	})
}

func TestSlurmScriptChecksBeforeItSubmits(t *testing.T) {
	prelude := `mkdir bin; printf '#!/bin/sh\necho submitted >&2; echo 7\n' >bin/sbatch; chmod +x bin/sbatch; PATH=$PWD/bin:$PATH
		submit() { '` + testkit.Must(filepath.Abs("../../../../scripts/slurm-sweep")) + `' study "$@"; }`
	const twice = "submitted\nsubmitted\n7 7\n"
	checkScripts(t, prelude, map[string]string{
		`submit 2 --size 5 --dilute .1; touch study/totals.txt; submit 3 --size 5x5 --dilute 10%; ls study`: twice + twice + "part0.jsonl\n",
		`submit 2 --size 5 --dilute .1; submit 2 --size 6 --dilute .1; echo $?`:                             twice + "zermelo: .*another sweep, with rows 5 and not 6\n2\n",
		`submit 2 --sise 5; echo $?; ls`:             "zermelo: unknown flag.*\n2\nbin\n",
		`submit 2 --size 5; ls`:                      "zermelo: --shard needs a sweep.*\nbin\n",
		`submit 0 --size 5 --dilute .1`:              "slurm-sweep: the number of shards.*\n",
		`submit 2 --size 5 --dilute .1 --csv=my.csv`: "slurm-sweep: --csv=my.csv is not for one shard.*\n",
	})
}
