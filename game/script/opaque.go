package script

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"go.starlark.net/starlark"

	"github.com/zermelo/zermelo/game/script/internal/compile"
)

// A position that is not like the start is still a list of numbers: [compile.Opaque], and then its
// arguments as a tuple. Each value has a tag with its type and size. All but the integers are
// written as negative numbers, so that a bound sees only those.
//
//	("ab", 7)      Opaque  ^(tuple, 2)  ^(string, 2)  ^0x6261  ^(int)  7

type tag int64

const (
	noneTag tag = iota
	boolTag
	intTag
	positiveTag // an integer of over 64 bits
	negativeTag
	stringTag
	bytesTag
	tupleTag
	listTag
	setTag
	dictTag

	tagBits      = 4
	bytesPerWord = 7
	maxDepth     = 100
)

func isOpaque(position []int64) bool { return len(position) > 0 && position[0] == compile.Opaque }

func (t tag) word(size int) int64 { return ^(int64(t) | int64(size)<<tagBits) }

func appendBytes(words []int64, t tag, content []byte) []int64 {
	words = append(words, t.word(len(content)))
	for piece := range slices.Chunk(content, bytesPerWord) {
		var word [8]byte
		copy(word[:], piece)
		words = append(words, ^int64(binary.LittleEndian.Uint64(word[:])))
	}
	return words
}

var errFloat = errors.New("a position cannot hold a float")

func appendOpaque(words []int64, v starlark.Value, depth int) ([]int64, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("a position may nest at most %d deep", maxDepth)
	}
	switch v := v.(type) {
	case starlark.NoneType:
		return append(words, noneTag.word(0)), nil
	case starlark.Bool:
		if v {
			return append(words, boolTag.word(1)), nil
		}
		return append(words, boolTag.word(0)), nil
	case starlark.Int:
		if n, fits := v.Int64(); fits {
			return append(words, intTag.word(0), n), nil
		}
		if v.Sign() < 0 {
			return appendBytes(words, negativeTag, v.BigInt().Bytes()), nil
		}
		return append(appendBytes(words, positiveTag, v.BigInt().Bytes()), math.MaxInt64), nil
	case starlark.String:
		return appendBytes(words, stringTag, []byte(v)), nil
	case starlark.Bytes:
		return appendBytes(words, bytesTag, []byte(v)), nil
	case starlark.Tuple:
		return appendItems(words, tupleTag, v, depth)
	case *starlark.List:
		return appendItems(words, listTag, itemsOf(v), depth)
	case *starlark.Set:
		return appendItems(words, setTag, slices.Collect(v.Elements()), depth)
	case *starlark.Dict:
		var pairs starlark.Tuple
		for _, pair := range v.Items() {
			pairs = append(pairs, pair)
		}
		return appendItems(words, dictTag, pairs, depth)
	case starlark.Float:
		return nil, errFloat
	}
	return nil, fmt.Errorf("a position cannot hold a %s", v.Type())
}

// appendItems puts those of a set or a dict in order, so that equal ones are one position.
func appendItems(words []int64, t tag, items starlark.Tuple, depth int) (_ []int64, err error) {
	words = append(words, t.word(len(items)))
	if t < setTag {
		for i := 0; i < len(items) && err == nil; i++ {
			words, err = appendOpaque(words, items[i], depth+1)
		}
		return words, err
	}
	each := make([][]int64, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		each[i], err = appendOpaque(nil, items[i], depth+1)
	}
	slices.SortFunc(each, slices.Compare)
	return append(words, slices.Concat(each...)...), err
}

// An opaqueReader undoes that. It fails on numbers that were not written so.
type opaqueReader struct {
	words  []int64
	failed bool
}

func (r *opaqueReader) word() int64 {
	if len(r.words) == 0 {
		r.failed = true
		return -1
	}
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

func (r *opaqueReader) bytes(size int) (content []byte) {
	for len(content) < size && !r.failed {
		content = binary.LittleEndian.AppendUint64(content, uint64(^r.word()))
		content = content[:min(len(content)-1, size)]
	}
	return content
}

func (r *opaqueReader) value(depth int) starlark.Value {
	word := ^r.word()
	t, size := tag(word&(1<<tagBits-1)), int(word>>tagBits)
	switch t {
	case noneTag:
		return starlark.None
	case boolTag:
		return starlark.Bool(size != 0)
	case intTag:
		return starlark.MakeInt64(r.word())
	case positiveTag:
		defer r.word()
		return starlark.MakeBigInt(new(big.Int).SetBytes(r.bytes(size)))
	case negativeTag:
		n := new(big.Int).SetBytes(r.bytes(size))
		return starlark.MakeBigInt(n.Neg(n))
	case stringTag:
		return starlark.String(r.bytes(size))
	case bytesTag:
		return starlark.Bytes(r.bytes(size))
	}
	r.failed = r.failed || t > dictTag || depth > maxDepth
	items := starlark.Tuple{}
	for len(items) < size && !r.failed {
		items = append(items, r.value(depth+1))
	}
	return r.container(t, items)
}

func (r *opaqueReader) container(t tag, items starlark.Tuple) starlark.Value {
	switch t {
	case listTag:
		return starlark.NewList(items)
	case setTag:
		set := starlark.NewSet(len(items))
		for _, item := range items {
			r.failed = r.failed || set.Insert(item) != nil
		}
		return set
	case dictTag:
		dict := starlark.NewDict(len(items))
		for _, item := range items {
			pair, _ := item.(starlark.Tuple)
			r.failed = r.failed || len(pair) != 2 || dict.SetKey(pair[0], pair[1]) != nil
		}
		return dict
	}
	return items
}
