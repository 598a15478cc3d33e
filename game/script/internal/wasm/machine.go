package wasm

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/zermelo/zermelo/game/script/internal/ir"
	"github.com/zermelo/zermelo/internal/memory"
)

// A machine's memory, from address 0:
//
//	tables   report   heads   input   heap   families   keys or tape ...
//
// The last three are larger each time that they turn out too small. The output comes last so
// that nothing has to check it for room: a store past the end traps, and the call is made again.

const (
	// A call takes at most this many keys, or this many words of positions.
	maxKeys, inputWords = 1 << 12, 1 << 15
	pageBytes           = 1 << 16
	firstRoom           = 1 << 16 // bytes of heap
	// The regions stay below 2^31 together.
	maxRoom = 1 << 27
	// Bytes of families and of output, for each of heap.
	familiesShare, outputShare = 4, 8

	askToGoOn = -1 // a call to the host
)

func outputEndAt(u *ir.Unit) int64 { return int64(len(u.Tables)) * wordBytes }
func siteAt(u *ir.Unit) int64      { return outputEndAt(u) + wordBytes }
func headsStart(u *ir.Unit) int64  { return siteAt(u) + wordBytes }
func inputStart(u *ir.Unit) int64  { return headsStart(u) + maxKeys*wordBytes }
func heapStart(u *ir.Unit) int64   { return inputStart(u) + inputWords*wordBytes }

// A Module is compiled rules. It is safe for concurrent use, and needs no closing.
type Module struct {
	unit     *ir.Unit
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
}

func newModule(ctx context.Context, u *ir.Unit, p *ir.Program) (*Module, error) {
	code, callsHost := encode(p)
	m := &Module{unit: u, runtime: wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithDebugInfoEnabled(false))}
	var err error
	if callsHost {
		hosts := u.Hosts
		call := api.GoFunc(func(ctx context.Context, stack []uint64) {
			if which := int64(stack[0]); which != askToGoOn {
				stack[0] = uint64(hosts[which](ctx, int64(stack[1])))
			} else if stack[0] = 0; ctx.Err() != nil {
				stack[0] = 1
			}
		})
		words := []api.ValueType{api.ValueTypeI64, api.ValueTypeI64}
		_, err = m.runtime.NewHostModuleBuilder(hostModule).NewFunctionBuilder().WithGoFunction(call, words, words[:1]).Export(hostName).Instantiate(ctx)
	}
	if err == nil {
		m.compiled, err = m.runtime.CompileModule(ctx, code)
	}
	if err != nil {
		return nil, fmt.Errorf("the compiled rules do not load: %w", err)
	}
	return m, nil
}

func (m *Module) instantiate(ctx context.Context, linear experimental.LinearMemory) (api.Module, error) {
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return linear }))
	return m.runtime.InstantiateModule(ctx, m.compiled, wazero.NewModuleConfig().WithName("").WithStartFunctions())
}

// A growingMemory keeps only its first bytes as it grows, and so touches no page that is not used.
type growingMemory struct {
	bytes []byte
	kept  int64
}

func (m *growingMemory) Reallocate(size uint64) []byte {
	grown := make([]byte, size)
	copy(grown, m.bytes[:min(m.kept, int64(len(m.bytes)))])
	m.bytes = grown
	return grown
}

func (*growingMemory) Free() {}

// A machine is a module with a memory, for one goroutine.
type machine struct {
	*ir.Unit
	memory api.Memory
	entry  api.Function
	words  []uint64 // the memory; WebAssembly puts a word's low bytes first, as every machine that this is built for does
	room   int64    // bytes of heap
	stack  [5]uint64
}

func (m *Module) newMachine() (*machine, error) {
	ctx := context.Background()
	instance, err := m.instantiate(ctx, &growingMemory{kept: heapStart(m.unit)})
	if err != nil {
		return nil, err
	}
	mc := &machine{Unit: m.unit, memory: instance.Memory(), entry: instance.ExportedFunction(entryName), room: firstRoom / 2}
	// The runtime would keep the memory for as long as the module lasts.
	runtime.AddCleanup(mc, func(instance api.Module) { _ = instance.Close(ctx) }, instance)
	if err := mc.grow(); err != nil {
		return nil, err
	}
	for i, word := range m.unit.Tables {
		mc.words[i] = uint64(word)
	}
	return mc, nil
}

var errNoRoom = errors.New("one position's moves need more than a gigabyte")

// grow doubles the regions.
func (m *machine) grow() error {
	if m.room == maxRoom {
		return errNoRoom
	}
	size := heapStart(m.Unit) + 2*m.room*(1+familiesShare+outputShare)
	if err := memory.Reserve(float64(size)); err != nil {
		return err
	}
	pages := (size+pageBytes-1)/pageBytes - int64(m.memory.Size())/pageBytes
	if _, ok := m.memory.Grow(uint32(pages)); !ok {
		return errNoRoom
	}
	bytes, _ := m.memory.Read(0, m.memory.Size())
	m.words, m.room = unsafe.Slice((*uint64)(unsafe.Pointer(&bytes[0])), len(bytes)/wordBytes), 2*m.room
	return nil
}

func (m *machine) heapEnd() int64 { return heapStart(m.Unit) + m.room }

func (m *machine) at(address int64) []uint64 { return m.words[address/wordBytes:] }

// call runs the program, and reports false if it ran out of memory.
func (m *machine) call(ctx context.Context, params ...int64) (result int, ok bool, err error) {
	for i, param := range params {
		m.stack[i] = uint64(param)
	}
	err = m.entry.CallWithStack(ctx, m.stack[:])
	runtime.KeepAlive(m)
	// wazero does not export its traps.
	if err != nil && strings.Contains(err.Error(), "out of bounds memory access") {
		return 0, false, nil
	}
	return int(m.stack[0]), err == nil, err
}
