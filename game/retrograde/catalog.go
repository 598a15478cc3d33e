package retrograde

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"sync"

	"github.com/zermelo/zermelo/internal/memory"
)

// A catalog gives keys to positions whose numbers do not fit in one word together. It
// writes each down once, in as few bytes as it takes, and the key is where.
type catalog struct {
	sync.Mutex // held around any use by a goroutine of several
	seed       maphash.Seed
	pages      [][]byte
	// Each slot is 0, or the high bits of a hash above a key plus 1.
	slots []uint64
	count int

	record []byte // workspace
}

const (
	offsetBits  = 20 // of a key; the rest is its page
	catalogBits = 40 // of a key
)

func newCatalog() *catalog { return &catalog{seed: maphash.MakeSeed(), slots: make([]uint64, 1<<10)} }

// recordAt returns the record that has a key, without the length that it starts with.
func (c *catalog) recordAt(key uint64) []byte {
	rest := c.pages[key>>offsetBits][key%(1<<offsetBits):]
	length, width := binary.Uvarint(rest)
	return rest[width : width+int(length)]
}

// find returns a position's slot, which is 0 if it has no key, and the hash's high bits.
func (c *catalog) find(mover int64, numbers []int64) (slot *uint64, tag uint64) {
	c.record = append(c.record[:0], byte(mover))
	for _, n := range numbers {
		c.record = binary.AppendVarint(c.record, n)
	}
	hash := maphash.Bytes(c.seed, c.record)
	tag = hash >> catalogBits << catalogBits
	for i := hash; ; i++ {
		slot = &c.slots[i&uint64(len(c.slots)-1)]
		if *slot == 0 || (*slot^tag)>>catalogBits == 0 && bytes.Equal(c.recordAt((*slot^tag)-1), c.record) {
			return slot, tag
		}
	}
}

// known returns a position's key, and reports false if it has none.
func (c *catalog) known(mover int64, numbers []int64) (uint64, bool) {
	slot, tag := c.find(mover, numbers)
	return (*slot ^ tag) - 1, *slot != 0
}

// add returns a position's key, and gives it one if it has none.
func (c *catalog) add(mover int64, numbers []int64) (uint64, error) {
	slot, tag := c.find(mover, numbers)
	if *slot != 0 {
		return (*slot ^ tag) - 1, nil
	}
	need := len(c.record) + binary.MaxVarintLen64
	last := len(c.pages) - 1
	if last < 0 || len(c.pages[last])+need > 1<<offsetBits {
		page, err := memory.Sparse[byte](max(need, 1<<offsetBits))
		if err != nil {
			return 0, err
		}
		c.pages = append(c.pages, page[:0])
		last++
	}
	key := uint64(last<<offsetBits + len(c.pages[last]))
	c.pages[last] = binary.AppendUvarint(c.pages[last], uint64(len(c.record)))
	c.pages[last] = append(c.pages[last], c.record...)
	*slot = tag | (key + 1)
	c.count++
	if c.count > len(c.slots)/4*3 {
		return key, c.grow()
	}
	return key, nil
}

// grow doubles the slots. It reads the records in order, which spares a cache miss each.
func (c *catalog) grow() error {
	slots, err := memory.Make[uint64](2 * len(c.slots))
	if err != nil {
		return err
	}
	c.slots = slots
	for p, page := range c.pages {
		for offset := 0; offset < len(page); {
			length, width := binary.Uvarint(page[offset:])
			end := offset + width + int(length)
			hash := maphash.Bytes(c.seed, page[offset+width:end])
			i := hash
			for slots[i&uint64(len(slots)-1)] != 0 {
				i++
			}
			slots[i&uint64(len(slots)-1)] = hash>>catalogBits<<catalogBits | uint64(p<<offsetBits+offset+1)
			offset = end
		}
	}
	return nil
}

// unpack returns the position with a key, in the memory of into.
func (c *catalog) unpack(key uint64, into []int64) (mover int64, numbers []int64) {
	record := c.recordAt(key)
	numbers = into[:0]
	for rest := record[1:]; len(rest) > 0; {
		n, width := binary.Varint(rest)
		numbers, rest = append(numbers, n), rest[width:]
	}
	return int64(record[0]), numbers
}
