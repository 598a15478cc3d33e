package graphfile

import (
	"cmp"
	"hash/maphash"

	"github.com/zermelo/zermelo/internal/memory"
)

// A nameTable gives each name an index, in the order that they come. Most names
// fit in a slot of its open-addressed hash table, and are found there with one
// cache miss, where a map would also follow the string.
type nameTable struct {
	list  []string
	slots []nameSlot // a power of two, at most two thirds full
	long  map[string]int32

	warmed int32 // only keeps the loads in warm
	tab    memory.Tab
	err    error // of memory; the indices after it mean nothing
}

const maxShortName = 23 // bytes, so that a slot is half a cache line

type nameSlot struct {
	hash  uint32
	index int32                  // from 1; 0 in an empty slot
	name  [1 + maxShortName]byte // its length, and then its bytes: "ab" is {2, 'a', 'b'}
}

// nameSeed is random, so that no file can be made to collide.
var nameSeed = maphash.MakeSeed()

func hashName(name []byte) uint32 { return uint32(maphash.Bytes(nameSeed, name)) }

func slotFor(name []byte) (s nameSlot) {
	s.hash = hashName(name)
	s.name[0] = byte(copy(s.name[1:], name))
	return s
}

// home uses a hash's high bits, so that growing writes memory in order.
func (t *nameTable) home(hash uint32) int { return int(uint64(hash) * uint64(len(t.slots)) >> 32) }

// warm loads a name's slot, so that the cache misses of an edge's two ends overlap.
func (t *nameTable) warm(name []byte) {
	if len(name) > maxShortName {
		t.warmed += t.long[string(name)]
	} else if t.slots != nil {
		t.warmed += t.slots[t.home(hashName(name))].index
	}
}

// find returns the slot with key's name, or the empty one where it belongs.
func (t *nameTable) find(key *nameSlot) *nameSlot {
	for i := t.home(key.hash); ; i++ {
		if s := &t.slots[i&(len(t.slots)-1)]; s.index == 0 || s.hash == key.hash && s.name == key.name {
			return s
		}
	}
}

func (t *nameTable) has(name string) bool {
	if len(name) > maxShortName || t.slots == nil {
		return t.long[name] != 0
	}
	key := slotFor([]byte(name))
	return t.find(&key).index != 0
}

func (t *nameTable) intern(name []byte) int32 {
	if len(name) > maxShortName {
		return t.internLong(name)
	}
	if t.err == nil && 3*(len(t.list)-len(t.long)) >= 2*len(t.slots) {
		t.err = t.grow()
	}
	if t.err != nil {
		return 0
	}
	key := slotFor(name)
	s := t.find(&key)
	if s.index == 0 {
		key.index = t.add(string(name), 0)
		*s = key
	}
	return max(s.index-1, 0)
}

func (t *nameTable) internLong(name []byte) int32 {
	const entryBytes = 64 // in the map, as it grows
	index := t.long[string(name)]
	if index == 0 && t.err == nil {
		if t.long == nil {
			t.long = map[string]int32{}
		}
		kept := string(name)
		index = t.add(kept, entryBytes)
		t.long[kept] = index
	}
	return max(index-1, 0)
}

// add lists a name, which costs extra bytes beside its own, and returns its index from 1.
func (t *nameTable) add(name string, extra int) int32 {
	t.list, t.err = memory.Append(t.list, name)
	t.err = cmp.Or(t.err, t.tab.Add(len(name)+extra))
	return int32(len(t.list))
}

func (t *nameTable) grow() error {
	old := t.slots
	slots, err := memory.Make[nameSlot](max(2*len(old), 16))
	if err != nil {
		return err
	}
	t.slots = slots
	for i := range old {
		if old[i].index != 0 {
			*t.find(&old[i]) = old[i]
		}
	}
	return nil
}
