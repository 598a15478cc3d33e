// Package testkit holds what the tests of several packages share.
package testkit

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Check runs a property test on a fixed seed, so that a run can be repeated.
// The flags -rapid.seed and -rapid.checks override the seed and the count.
func Check(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1913", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if !strings.Contains(strings.Join(os.Args, " "), name) {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// Least returns how often a property test must reach some path. With -short, rapid
// runs a fifth of the checks, and half of their share is asked for.
func Least(count int) int {
	if testing.Short() {
		return max(count/10, 1)
	}
	return count
}

// CasePath returns the path of a file of outside data, in the folder that
// ZERMELO_CASES names. It skips the test if there is no such folder.
func CasePath(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("ZERMELO_CASES")
	if folder == "" {
		t.Skip("ZERMELO_CASES is not set")
	}
	return filepath.Join(folder, name)
}

// Cases returns the fields of each line of such a file, which must have count
// lines besides its comments.
func Cases(t *testing.T, name string, count int) (rows [][]string) {
	t.Helper()
	data := Must(os.ReadFile(CasePath(t, name)))
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0][0] != '#' {
			rows = append(rows, fields)
		}
	}
	if len(rows) != count {
		t.Fatalf("%s has %d cases, want %d", name, len(rows), count)
	}
	return rows
}

// Int reads a field.
func Int(field string) int64 { return Must(strconv.ParseInt(field, 10, 64)) }

// Must returns value, and panics if err is set.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Tool returns the path of a program that a test needs. Without it the test is
// skipped, or fails if ZERMELO_ALL_TESTS is set.
func Tool(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("ZERMELO_ALL_TESTS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}
