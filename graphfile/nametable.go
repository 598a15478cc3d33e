package graphfile

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/zermelo/zermelo/internal/bitmap"
	"github.com/zermelo/zermelo/internal/memory"
)

// A nameTable gives each name an index, in the order that they come. It is an
// open-addressed hash table, because a map cannot be asked to load a slot ahead of
// time. A short name is all in its slot, and is found with one cache miss.
type nameTable struct {
	list  []string
	slots []nameSlot // a power of two, at most two thirds full
	page  strings.Builder

	warmed int32 // only keeps the loads in warm
	tab    memory.Tab
	err    error // of memory; the indices after it mean nothing
}

// A nameKey is a short name's bytes, with its length in the last place: "ab" is
// {'a', 'b', 0, ..., 2}. For a long name it is a hash, with longName there.
type nameKey struct {
	low  uint64
	high uint32
}

const (
	maxShortName = 11
	longName     = 0xff << 24
)

type nameSlot struct {
	low   uint64 // the key, which as a field would be padded
	high  uint32
	index int32 // from 1; 0 in an empty slot
}

// These are random, so that no file can be made to collide.
var nameSeed, nameSalts = maphash.MakeSeed(), [2]uint64{rand.Uint64(), rand.Uint64()}

func keyOf(name []byte) nameKey {
	if len(name) > maxShortName {
		hash := maphash.Bytes(nameSeed, name)
		return nameKey{hash, longName}
	}
	// Reading past the name and masking is far quicker than copying it.
	const room = 16
	padded := name[:cap(name)]
	if len(padded) < room {
		padded = append(make([]byte, 0, room), name...)[:room]
	}
	low := binary.LittleEndian.Uint64(padded) & bitmap.Low(8*len(name))
	high := binary.LittleEndian.Uint64(padded[8:]) & bitmap.Low(max(8*len(name)-64, 0))
	return nameKey{low, uint32(high) | uint32(len(name))<<24}
}

// home uses a hash's high bits, so that growing writes memory in order.
func (t *nameTable) home(key nameKey) int {
	hi, lo := bits.Mul64(key.low^nameSalts[0], uint64(key.high)^nameSalts[1])
	return placeOf(hi^lo, len(t.slots))
}

// warm loads the slots of some keys, and then the long names in them, so that the cache misses overlap.
func (t *nameTable) warm(keys []nameKey) {
	if t.slots == nil {
		return
	}
	var homes [2 * batchSize]uint32
	long := false
	for i, key := range keys {
		homes[i] = uint32(t.home(key))
		long = long || key.high == longName
	}
	slots, sum := t.slots, int32(0)
	for _, home := range homes[:len(keys)] {
		sum += slots[home].index
	}
	for i := 0; long && i < len(keys); i++ {
		if s := &slots[homes[i]]; s.high == longName {
			sum += int32(t.list[s.index-1][0])
		}
	}
	t.warmed += sum
}

// find returns the slot with a name, or the empty one where it belongs.
func (t *nameTable) find(key nameKey, name []byte) *nameSlot {
	for i := t.home(key); ; i++ {
		s := &t.slots[i&(len(t.slots)-1)]
		if s.index == 0 || s.low == key.low && s.high == key.high && (key.high != longName || t.list[s.index-1] == string(name)) {
			return s
		}
	}
}

func (t *nameTable) has(name string) bool {
	return t.slots != nil && t.find(keyOf([]byte(name)), []byte(name)).index != 0
}

func (t *nameTable) intern(name []byte) int32 { return t.internAt(keyOf(name), name) }

func (t *nameTable) internAt(key nameKey, name []byte) int32 {
	if t.err == nil && 3*len(t.list) >= 2*len(t.slots) {
		t.err = t.grow()
	}
	if t.err != nil {
		return 0
	}
	s := t.find(key, name)
	if s.index == 0 {
		t.add(name)
		*s = nameSlot{key.low, key.high, int32(len(t.list))}
	}
	return max(s.index-1, 0)
}

// add lists a name. The names share pages, which spares the collector millions of small strings.
func (t *nameTable) add(name []byte) {
	const largestPage = 64 << 10
	if t.page.Cap()-t.page.Len() < len(name) {
		size := max(min(2*t.page.Cap()+64, largestPage), len(name))
		t.page.Reset()
		t.page.Grow(size)
	}
	t.page.Write(name)
	t.list, t.err = memory.Append(t.list, t.page.String()[t.page.Len()-len(name):])
	t.err = cmp.Or(t.err, t.tab.Add(len(name)))
}

func (t *nameTable) grow() error {
	old := t.slots
	slots, err := memory.Make[nameSlot](nextSize(len(old)))
	if err != nil {
		return err
	}
	t.slots = slots
	for _, s := range old {
		if s.index == 0 {
			continue
		}
		i := t.home(nameKey{s.low, s.high})
		for slots[i].index != 0 {
			i = (i + 1) & (len(slots) - 1)
		}
		slots[i] = s
	}
	t.list, err = memory.Grow(t.list, len(slots)*2/3+1-len(t.list))
	return err
}
