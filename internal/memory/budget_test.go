package memory

import (
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

func TestWhatIsHeldCountsAndGarbageDoesNot(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(100e6))
	held, err := Make[byte](60e6)
	if err != nil {
		t.Fatal(err)
	}
	_, err = Make[int32](15e6)
	if err = For(err, "array %d", 2); !IsRefusal(err) || !strings.HasPrefix(err.Error(), "array 2 is too large: it needs at least 12") {
		t.Errorf("error %v", err)
	}
	runtime.KeepAlive(held)
	if _, err := Make[int32](15e6); err != nil {
		t.Errorf("once the first is garbage: %v", err)
	}
	if _, err := Make[int64](math.MaxInt); !IsRefusal(err) {
		t.Errorf("a size that overflows: error %v", err)
	}
}

func TestGrowthStopsAtTheLimit(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(50e6))
	var list []int64
	var err error
	for err == nil && len(list) < 1e7 {
		list, err = Append(list, int64(len(list)))
	}
	if !IsRefusal(err) || len(list) < 2e6 || list[len(list)-1] != int64(len(list)-1) {
		t.Errorf("%d items, error %v", len(list), err)
	}

	var tab Tab
	var pieces [][]byte
	for err = nil; err == nil && len(pieces) < 1e5; pieces = append(pieces, make([]byte, 1000)) {
		err = tab.Add(1000)
	}
	if !IsRefusal(err) || len(pieces) < 3e4 || len(pieces) > 5e4 {
		t.Errorf("%d pieces, error %v", len(pieces), err)
	}
}
