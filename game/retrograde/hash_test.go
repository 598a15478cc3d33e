package retrograde

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/zermelo/zermelo/internal/testkit"
)

// The table is held against a map as it grows, and the assembly against its twin.
func TestAHashTableIsAMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, cellBits := range []uint{16, 32, 64} {
		table, twin := newHashTable(cellBits), map[uint64]uint64{}
		for len(twin) < 6*pageBuckets*3/2 {
			keys := make([]uint64, r.IntN(2*fetchBatch))
			want := make([]uint64, len(keys))
			for i := range keys {
				keys[i] = r.Uint64N(1<<19) << (r.UintN(2) * 44)
				want[i] = twin[keys[i]]
			}
			got := make([]uint64, len(keys))
			table.lookup(keys, got)
			if !slices.Equal(got, want) {
				t.Fatalf("with %d keys and cells of %d bits, a lookup differs", len(twin), cellBits)
			}
			compareProbes(t, table, keys[:min(len(keys), fetchBatch)])
			before := len(twin)
			for i, key := range keys {
				twin[key] = mix(key)>>(64-cellBits) | 1
				got[i] = twin[key]
			}
			if added := testkit.Must(table.put(keys, got)); added != len(twin)-before {
				t.Fatalf("%d keys are new, want %d", added, len(twin)-before)
			}
		}
		for key, cell := range table.all() {
			if twin[key] != cell {
				t.Fatalf("key %d has %d, want %d", key, cell, twin[key])
			}
			delete(twin, key)
		}
		if len(twin) > 0 {
			t.Errorf("%d keys are lost", len(twin))
		}
	}
}

func compareProbes(t *testing.T, table *hashTable, keys []uint64) {
	t.Helper()
	if !hasAssembly {
		return
	}
	var got, want [fetchBatch]uint64
	var gotPlaces, wantPlaces [fetchBatch]uint8
	gotLeft, wantLeft := probeHomesInAssembly(table, keys, got[:], &gotPlaces), table.probeHomes(keys, want[:], &wantPlaces)
	if got != want || !slices.Equal(gotPlaces[:gotLeft], wantPlaces[:wantLeft]) {
		t.Fatalf("the assembly differs on %d keys", len(keys))
	}
}
