package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/zermelo/zermelo/board"
	"github.com/zermelo/zermelo/internal/testkit"
)

// The test binary stands on the PATH as zermelo.
func TestMain(m *testing.M) {
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"zermelo": func() { os.Exit(Main()) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// fails STATUS PATTERN ARGS... wants that status, one line that matches, and no answer.
		"fails": func(ts *testscript.TestScript, _ bool, args []string) {
			exit, ok := errors.AsType[*exec.ExitError](ts.Exec("zermelo", args[2:]...))
			message := ts.ReadFile("stderr")
			if !ok || int64(exit.ExitCode()) != testkit.Int(args[0]) || !regexp.MustCompile(args[1]).MatchString(message) ||
				strings.Count(message, "\n") != 1 || ts.ReadFile("stdout") != "" {
				ts.Fatalf("%v, with %q", exit, message)
			}
		},
		// json TEXT ARGS... wants one JSON object that holds the text.
		"json": func(ts *testscript.TestScript, _ bool, args []string) {
			ts.Check(ts.Exec("zermelo", append(args[1:], "--json")...))
			if out := ts.ReadFile("stdout"); json.Unmarshal([]byte(out), new(map[string]any)) != nil || !strings.Contains(out, args[0]) {
				ts.Fatalf("the output is %s", out)
			}
		},
	}})
}

// TestDocs runs each console block of each page, in order and in one folder. A
// line of output that is "..." stands for any lines.
func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("some of the commands are long")
	}
	bash := testkit.Tool(t, "bash")
	for _, page := range append(testkit.Must(filepath.Glob("../../../../docs/*.md")), "../../../../README.md") {
		folder := t.TempDir()
		for _, block := range regexp.MustCompile("(?s)```console\n\\$ (.*?)```").FindAllStringSubmatch(string(testkit.Must(os.ReadFile(page))), -1) {
			for step := range strings.SplitSeq(strings.ReplaceAll(block[1], "\n$ ", "\n\x00"), "\x00") {
				line, want, _ := strings.Cut(step, "\n")
				command := exec.Command(bash, "-c", line)
				command.Dir = folder
				got, err := command.CombinedOutput()
				pattern := strings.ReplaceAll("\n"+regexp.QuoteMeta(want), "\n\\.\\.\\.\n", "\n(?:.*\n)*")
				if !regexp.MustCompile("^"+pattern+"$").MatchString("\n"+string(got)) || (err != nil) != strings.Contains(want, "zermelo: ") {
					t.Errorf("%s: $ %s\nerror %v, output\n%s", filepath.Base(page), line, err, got)
				}
			}
		}
	}
}

// The packages' own tests run the examples.
func TestTheLibraryGuideShowsExamples(t *testing.T) {
	var examples string
	for _, file := range append(testkit.Must(filepath.Glob("../../../../*/example_test.go")), testkit.Must(filepath.Glob("../../../../game/*/example_test.go"))...) {
		examples += strings.ReplaceAll(string(testkit.Must(os.ReadFile(file))), "\n\t", "\n")
	}
	guide := string(testkit.Must(os.ReadFile("../../../../docs/library.md")))
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(guide, -1)
	if len(blocks) == 0 {
		t.Error("the guide has no Go")
	}
	for _, block := range blocks {
		if !strings.Contains(examples, "() {\n"+block[1]+"}\n") {
			t.Errorf("no example is\n%s", block[1])
		}
	}
}

// TestOrdinaryFiles runs each line of files.txt: "file | command | fields", where
// the fields may be "refused", or end in "or refused".
func TestOrdinaryFiles(t *testing.T) {
	for _, row := range testkit.Cases(t, "files.txt", 44) {
		parts := strings.Split(strings.Join(row, " "), " | ")
		args := strings.Fields(strings.ReplaceAll(parts[1], "FILE", testkit.CasePath(t, "files/"+parts[0])))
		command := exec.Command("zermelo", append(args, "--json")...)
		out, _ := command.CombinedOutput()
		fields, mayRefuse := strings.CutSuffix(parts[2], "refused")
		if mayRefuse && command.ProcessState.ExitCode() == 2 && bytes.HasPrefix(out, []byte("zermelo: ")) {
			continue
		}
		var got map[string]any
		right := json.Unmarshal(out, &got) == nil && fields != ""
		for field := range strings.FieldsSeq(strings.TrimSuffix(fields, "or ")) {
			key, value, _ := strings.Cut(field, "=")
			right = right && fmt.Sprint(got[key]) == value
		}
		if !right {
			t.Errorf("%s: %s, want %s", parts[0], out, parts[2])
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("474,747; 58 # a comment")
	f.Add("(1,2) (2,2)")
	names := squareNames{testkit.Must(board.New(3, 4))}
	f.Fuzz(func(t *testing.T, line string) {
		if n, k, err := parseNK(splitNK(line)); err == nil && min(n, k) < 1 {
			t.Errorf("N = %d, K = %d", n, k)
		}
		squares, _ := names.find(line)
		for _, v := range squares {
			if v < 0 || v >= names.Order() {
				t.Errorf("square %d", v)
			}
		}
	})
}
