package wasm

import (
	"context"
	"unsafe"

	"github.com/tetratelabs/wazero/api"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/expand"
	"github.com/zermelo/zermelo/internal/memory"
)

// A folder's workers are instances of one module, which all have the same memory:
//
//	tables   report   a heap for each   cells
//
// A cell is written whole, and only once with a value, so they need no lock.
type folder struct {
	unit    *ir.Unit
	words   []uint64
	cells   []uint64
	workers []foldWorker
}

type foldWorker struct {
	entry api.Function
	stack [16]uint64 // more than it needs, so that two workers share no cache line
}

const (
	heapBytes = 1 << 21 // for each worker
	// WebAssembly's addresses have 32 bits.
	maxFolderBytes = 1<<32 - pageBytes
)

// ForFold compiles rules that work out their own values, and uses the unit up. It returns nil if the array is too large.
func ForFold(ctx context.Context, u *ir.Unit, layout *expand.Layout, fold expand.Fold, workers int) (expand.Folder, error) {
	cellsStart := (heapStart(u) + int64(workers)*heapBytes + pageBytes - 1) / pageBytes * pageBytes
	if layout.Size > uint64(maxFolderBytes-wordBytes-cellsStart)/uint64(fold.CellBytes) {
		return nil, nil
	}
	m, err := newModule(ctx, u, lowerToFold(u, layout, fold, cellsStart))
	if err != nil {
		return nil, err
	}
	pages := (cellsStart+int64(layout.Size)*int64(fold.CellBytes)+wordBytes)/pageBytes + 1
	f := &folder{unit: u, workers: make([]foldWorker, workers)}
	f.words, err = memory.Make[uint64](int(pages) * pageBytes / wordBytes)
	if err != nil {
		return nil, err
	}
	copy(signed(f.words), u.Tables)
	f.cells = f.words[cellsStart/wordBytes:]
	shared := sharedMemory(unsafe.Slice((*byte)(unsafe.Pointer(&f.words[0])), pages*pageBytes))
	for i := range f.workers {
		instance, err := m.instantiate(ctx, shared)
		if err != nil {
			return nil, err
		}
		if _, ok := instance.Memory().Grow(uint32(pages)); !ok {
			return nil, errNoRoom
		}
		f.workers[i].entry = instance.ExportedFunction(entryName)
	}
	return f, nil
}

type sharedMemory []byte

func (m sharedMemory) Reallocate(size uint64) []byte { return m[:size] }

func (sharedMemory) Free() {}

func (f *folder) Cells() []uint64 { return f.cells }

func (f *folder) Voids() bool { return f.words[siteAt(f.unit)/wordBytes] != 0 }

func (f *folder) Fill(worker int, first, count uint64, final bool) (uint64, expand.Stop, error) {
	w, heap := &f.workers[worker], uint64(heapStart(f.unit))+uint64(worker)*heapBytes
	copy(w.stack[:], []uint64{first, count, 0, heap, heap + heapBytes})
	if final {
		w.stack[2] = 1
	}
	err := w.entry.CallWithStack(context.Background(), w.stack[:])
	return w.stack[0] >> stopBits, expand.Stop(w.stack[0] % (1 << stopBits)), err
}
