package retrograde

import (
	"iter"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/zermelo/zermelo/internal/memory"
)

// A hashTable holds scattered positions in 13 to 19 bytes each, with cells of 16 bits.
// A bucket is one cache line, so most lookups cost one miss. A full bucket spills into
// the next. Keys are stored plus 1, and fill a bucket from its start.
//
//	word  0   1   2   3   4   5   6                 7
//	      key key key key key key cells 0 to 3      cells 4 and 5
//
// The buckets lie in pages. A hash maps to a bucket in order, so the table grows by one
// pass, which reuses each old page as soon as it is read.
type hashTable struct {
	growing sync.RWMutex
	pages   [][]bucket
	spare   [][]bucket // empty pages
	buckets uint64

	slots    uint64 // keys in a bucket
	cellBits uint64
	count    atomic.Int64 // keys that are in it, or have been promised room
}

type bucket [8]uint64

const (
	pageShift   = 15 // 2 MB
	pageBuckets = 1 << pageShift
	// A table grows by half when this share of it is full. More would save memory, and
	// lengthen the search for a key that is not there.
	maxLoad = 0.8
)

func newHashTable(cellBits uint) *hashTable {
	const firstBuckets = 128
	t := &hashTable{pages: [][]bucket{make([]bucket, firstBuckets)}, buckets: firstBuckets, cellBits: uint64(max(cellBits, 16))}
	t.slots = 8 * 64 / (64 + t.cellBits)
	return t
}

const mixFirst, mixSecond = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93

// mix spreads keys that differ in any bits over the high bits.
func mix(key uint64) uint64 {
	key *= mixFirst
	return (key ^ key>>32) * mixSecond
}

func (t *hashTable) home(key uint64) uint64 {
	index, _ := bits.Mul64(mix(key), t.buckets)
	return index
}

func (t *hashTable) bucket(index uint64) *bucket {
	return &t.pages[index>>pageShift][index%pageBuckets]
}

func (t *hashTable) next(index uint64) uint64 {
	if index+1 == t.buckets {
		return 0
	}
	return index + 1
}

func (t *hashTable) cell(b *bucket, slot uint64) uint64 {
	bit := slot * t.cellBits
	return atomic.LoadUint64(&b[(t.slots+bit/64)%8]) >> (bit % 64) << ((64 - t.cellBits) % 64) >> ((64 - t.cellBits) % 64)
}

// slotOf returns the first of a bucket's first six words that holds stored, or 6. It has no
// branch to mispredict. Words past the keys are cells, and do not count.
func slotOf(b *bucket, stored uint64) uint64 {
	slot := uint64(6)
	if atomic.LoadUint64(&b[5]) == stored {
		slot = 5
	}
	if atomic.LoadUint64(&b[4]) == stored {
		slot = 4
	}
	if atomic.LoadUint64(&b[3]) == stored {
		slot = 3
	}
	if atomic.LoadUint64(&b[2]) == stored {
		slot = 2
	}
	if atomic.LoadUint64(&b[1]) == stored {
		slot = 1
	}
	if atomic.LoadUint64(&b[0]) == stored {
		slot = 0
	}
	return slot
}

// probe returns a key's cell in a bucket, or unsolved, and 1 if the next bucket must be tried.
func (t *hashTable) probe(b *bucket, key uint64) (cell, onward uint64) {
	slot := slotOf(b, key+1)
	_, found := bits.Sub64(slot, t.slots, 0)
	_, full := bits.Sub64(0, atomic.LoadUint64(&b[(t.slots-1)%8]), 0)
	return t.cell(b, slot) & -found, full &^ found
}

func (t *hashTable) get(key uint64) uint64 {
	for index := t.home(key); ; index = t.next(index) {
		if cell, onward := t.probe(t.bucket(index), key); onward == 0 {
			return cell
		}
	}
}

// Buckets are fetched this many at a time, which the first-level cache can hold.
const fetchBatch = 256

// So few keys are put just after they were looked up, and their buckets are still in the cache.
const fewKeys = 32

// fetch brings some buckets into the cache. A loop this short has many misses under way at once.
func (t *hashTable) fetch(indexes []uint64) {
	pages := t.pages
	for _, index := range indexes {
		atomic.LoadUint64(&pages[index>>pageShift][index%pageBuckets][0])
	}
}

// lookup goes in rounds: each key's home, then the next bucket for those whose home was full, and so on.
func (t *hashTable) lookup(keys, cells []uint64) {
	t.growing.RLock()
	for len(keys) > fetchBatch {
		t.lookupBatch(keys[:fetchBatch], cells)
		keys, cells = keys[fetchBatch:], cells[fetchBatch:]
	}
	t.lookupBatch(keys, cells)
	t.growing.RUnlock()
}

func (t *hashTable) lookupBatch(keys, cells []uint64) {
	var places [fetchBatch]uint8
	var left int
	cells = cells[:len(keys)]
	if hasAssembly {
		left = probeHomesInAssembly(t, keys, cells, &places)
	} else {
		left = t.probeHomes(keys, cells, &places)
	}
	for left > 0 {
		round := places[:left]
		for _, i := range round {
			cells[i] = t.next(cells[i])
			atomic.LoadUint64(&t.bucket(cells[i])[0])
		}
		left = 0
		for _, i := range round {
			cell, onward := t.probe(t.bucket(cells[i]), keys[i])
			cells[i] = cell | cells[i]&-onward
			places[uint8(left)] = i
			left += int(onward)
		}
	}
}

// probeHomes finds the cells of the keys that their homes settle. It gives each of the others the
// index of its home in place of a cell, lists their places, and returns how many those are.
func (t *hashTable) probeHomes(keys, cells []uint64, places *[fetchBatch]uint8) (left int) {
	for i, key := range keys {
		cells[i] = t.home(key)
	}
	t.fetch(cells[:len(keys)])
	for i, key := range keys {
		cell, onward := t.probe(t.bucket(cells[i]), key)
		cells[i] = cell | cells[i]&-onward
		places[uint8(left)] = uint8(i)
		left += int(onward)
	}
	return left
}

func (t *hashTable) put(keys, cells []uint64) (added int, err error) {
	promised := t.count.Add(int64(len(keys)))
	t.growing.RLock()
	for !t.holds(promised) {
		t.growing.RUnlock()
		if err := t.growFor(promised); err != nil {
			return 0, err
		}
		t.growing.RLock()
	}
	for i, key := range keys {
		if i%fetchBatch == 0 && len(keys) > fewKeys {
			var found [fetchBatch]uint64
			t.lookupBatch(keys[i:min(i+fetchBatch, len(keys))], found[:]) // to fetch the buckets
		}
		if t.insert(key, cells[i]) {
			added++
		}
	}
	t.growing.RUnlock()
	if added < len(keys) {
		t.count.Add(int64(added - len(keys)))
	}
	return added, nil
}

func (t *hashTable) holds(keys int64) bool {
	return float64(keys) <= maxLoad*float64(t.buckets*t.slots)
}

// insert reports whether the key is new. A reader that comes between the key and its cell
// sees a position that is not solved, and at worst solves it again.
func (t *hashTable) insert(key, cell uint64) bool {
	for index := t.home(key); ; index = t.next(index) {
		b := t.bucket(index)
		// The empty slot is found first, so that no key can slip in below it unseen.
		empty := slotOf(b, 0)
		for slot := min(slotOf(b, key+1), empty); slot < t.slots; slot++ {
			isNew := atomic.LoadUint64(&b[slot]) == 0 && atomic.CompareAndSwapUint64(&b[slot], 0, key+1)
			if isNew || atomic.LoadUint64(&b[slot]) == key+1 {
				bit := slot * t.cellBits
				atomic.OrUint64(&b[t.slots+bit/64], cell<<(bit%64))
				return isNew
			}
		}
	}
}

func (t *hashTable) growFor(keys int64) error {
	t.growing.Lock()
	defer t.growing.Unlock()
	if t.holds(keys) {
		return nil
	}
	buckets := max(t.buckets*3/2, uint64(float64(keys)/maxLoad)/t.slots+1)
	if buckets <= pageBuckets {
		buckets = min(max(buckets, 4*t.buckets), pageBuckets)
		page, err := memory.Make[bucket](int(buckets))
		if err == nil {
			t.spare = [][]bucket{page}
			t.rehash(buckets)
		}
		return err
	}
	// The new pages start ahead of the old ones that they reuse, and keys that wrapped
	// around need the last page early.
	const sparePages = 3
	pages := int(buckets+pageBuckets-1) / pageBuckets
	slab, err := memory.Make[bucket](max(min(pages-len(t.pages)+sparePages, pages)-len(t.spare), 0) * pageBuckets)
	if err != nil {
		return err
	}
	for ; len(slab) > 0; slab = slab[pageBuckets:] {
		t.spare = append(t.spare, slab[:pageBuckets])
	}
	t.rehash(uint64(pages) * pageBuckets)
	return nil
}

// rehash moves every key into a table of so many buckets, whose pages are the spare ones and
// then those that have been emptied.
func (t *hashTable) rehash(buckets uint64) {
	old := t.pages
	t.pages, t.buckets = make([][]bucket, (buckets+pageBuckets-1)/pageBuckets), buckets
	provide := func(page uint64) {
		if len(t.spare) == 0 {
			t.spare = append(t.spare, make([]bucket, pageBuckets))
		}
		t.pages[page], t.spare = t.spare[0], t.spare[1:]
	}
	for _, page := range old {
		for i := range page {
			from := &page[i]
			for slot := uint64(0); slot < t.slots && from[slot] != 0; slot++ {
				for index := t.home(from[slot] - 1); ; index = t.next(index) {
					if t.pages[index>>pageShift] == nil {
						provide(index >> pageShift)
					}
					to := t.bucket(index)
					if empty := slotOf(to, 0); empty < t.slots {
						bit := empty * t.cellBits
						to[empty] = from[slot]
						to[t.slots+bit/64] |= t.cell(from, slot) << (bit % 64)
						break
					}
				}
			}
		}
		if len(page) == pageBuckets && buckets > pageBuckets {
			clear(page)
			t.spare = append(t.spare, page)
		}
	}
	for page := range t.pages {
		if t.pages[page] == nil {
			provide(uint64(page))
		}
	}
}

func (t *hashTable) all() iter.Seq2[uint64, uint64] {
	return func(yield func(uint64, uint64) bool) {
		for index := range t.buckets {
			b := t.bucket(index)
			for slot := uint64(0); slot < t.slots && b[slot] != 0; slot++ {
				if !yield(b[slot]-1, t.cell(b, slot)) {
					return
				}
			}
		}
	}
}
