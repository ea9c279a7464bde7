package ir

import "fmt"

// InlineHint is what a function's author asked of the inliner.
type InlineHint uint8

// The hints.
const (
	InlineDefault InlineHint = iota
	InlineNever
	InlineAlways
)

// Func is a function. Structs are passed and returned through pointers.
type Func struct {
	Name   string
	Params []Type
	Result Type
	Inline InlineHint
	// Runtime marks library code, which is compiled with every safeguard on and left out of the metrics.
	Runtime bool
	// Rare marks a function that hardly ever runs, so that the blocks which call it are laid out as cold.
	Rare bool
	// Encoded is false in the neutral form.
	Encoded bool
	// Dialects marks a neutral function with typed catches or ownership. Only such a one may have phis.
	Dialects bool
	// GrowthLimit, if not zero, is roughly how many values and how many blocks may be made before
	// NewValue or NewBlock panics. It stops a pass that would otherwise fill the memory.
	GrowthLimit int

	// Blocks starts with the entry, which has no predecessors. An external function has none,
	// and is bound by name.
	Blocks  []*Block
	Locals  []*Local
	Regions []*Region

	valueIDs, blockIDs, localIDs, regionIDs, scopeIDs int32
	graphVersion                                      int

	// raises tells that a raise has been made. Until then no block need be searched for a failing arm.
	raises bool

	arena     *Arena
	valuePool []Value
	blockPool []Block
	source    *source // nil unless parsed from text
}

// source keeps what the text said about each value, by ID.
type source struct {
	file  string
	names []string
	lines []int
}

// Entry is the first block.
func (f *Func) Entry() *Block { return f.Blocks[0] }

// IsExternal reports whether f has no body.
func (f *Func) IsExternal() bool { return len(f.Blocks) == 0 }

// NumValues bounds the IDs of values.
func (f *Func) NumValues() int { return int(f.valueIDs) }

// NumBlocks bounds the IDs of blocks.
func (f *Func) NumBlocks() int { return int(f.blockIDs) }

// NumLocals bounds the IDs of locals.
func (f *Func) NumLocals() int { return int(f.localIDs) }

// NumRegions bounds the IDs of regions.
func (f *Func) NumRegions() int { return int(f.regionIDs) }

// NumScopes bounds Scope.Index.
func (f *Func) NumScopes() int { return int(f.scopeIDs) + 1 }

// GraphVersion changes whenever a block or an edge does, so analyses can be cached against it.
func (f *Func) GraphVersion() int { return f.graphVersion }

func (f *Func) storage() *Arena {
	if f.arena == nil {
		f.arena = new(Arena)
	}
	return f.arena
}

func (f *Func) checkGrowth(made int32) {
	if f.GrowthLimit != 0 && int(made) > f.GrowthLimit {
		panic(fmt.Sprintf("the function has grown beyond %d instructions or blocks", f.GrowthLimit))
	}
}

// NewValue makes an instruction that is in no block yet.
func (f *Func) NewValue(op Op, t Type, args ...*Value) *Value {
	if len(f.valuePool) == 0 {
		f.checkGrowth(f.valueIDs)
		f.valuePool = f.storage().values.take(int(min(16+f.valueIDs/4, 256)))
	}
	v := &f.valuePool[0]
	f.valuePool = f.valuePool[1:]
	v.ID, v.Op, v.Type = f.valueIDs, op, t
	v.setArgs(f, args)
	f.valueIDs++
	return v
}

// setArgs copies args, which are not v's own. For one or two, a call of copy would cost more than the copying.
func (v *Value) setArgs(f *Func, args []*Value) {
	switch len(args) {
	case 0:
	case 1:
		v.inlineArgs[0] = args[0]
	case 2:
		v.inlineArgs[0] = args[0]
		v.inlineArgs[1] = args[1]
	default:
		v.Args = f.storage().lists.take(len(args))
		copy(v.Args, args)
		return
	}
	v.Args = v.inlineArgs[:len(args)]
}

// NewBlock adds an empty block in scope.
func (f *Func) NewBlock(scope *Scope) *Block {
	if len(f.blockPool) == 0 {
		f.checkGrowth(f.blockIDs)
		f.blockPool = f.storage().blocks.take(int(min(2+f.blockIDs/3, 64)))
	}
	b := &f.blockPool[0]
	f.blockPool = f.blockPool[1:]
	b.ID, b.Func, b.Scope = f.blockIDs, f, scope
	b.Values = f.storage().takeList()
	b.Succs, b.Preds = b.inlineEdge[:0:2], b.inlineEdge[2:2]
	f.blockIDs++
	f.graphVersion++
	f.Blocks = append(f.Blocks, b)
	return b
}

// NewLocal adds a scalar local. The name may be empty, and need not be unique.
func (f *Func) NewLocal(name string, t Type) *Local {
	l := &f.storage().locals.take(1)[0]
	*l = Local{ID: f.localIDs, Name: name, Type: t, Size: t.Size()}
	f.localIDs++
	f.Locals = append(f.Locals, l)
	return l
}

// NewStruct adds a struct local of size bytes.
func (f *Func) NewStruct(name string, size int) *Local {
	l := f.NewLocal(name, Void)
	l.Size = size
	return l
}

// Sweep applies Forward and Delete.
func (f *Func) Sweep() {
	for _, b := range f.Blocks {
		kept := 0
		for i, v := range b.Values {
			if v.Op <= OpForward {
				continue
			}
			for j, arg := range v.Args {
				if arg.Op == OpForward {
					v.Args[j] = arg.Resolve()
				}
			}
			if kept != i {
				b.Values[kept] = v
			}
			kept++
		}
		b.Values = b.Values[:kept]
	}
}

// Copy makes, in no block of f yet, an instruction like v with the same operands.
func (f *Func) Copy(v *Value) *Value {
	w := f.NewValue(v.Op, v.Type, v.Args...)
	w.Mem = v.Mem
	w.Cond = v.Cond
	w.Alias = v.Alias
	w.NonNull = v.NonNull
	w.NoFault = v.NoFault
	w.Imm = v.Imm
	w.Sym = v.Sym
	w.Local = v.Local
	return w
}
