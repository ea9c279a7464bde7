package edit

import (
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// Copier copies a piece of the neutral form, with the regions inside it: a callee, or a finally.
type Copier struct {
	// What stands for each thing in the copy, by ID. A value or local with no entry stands for itself.
	values []*ir.Value
	blocks []*ir.Block
	scopes []*ir.Scope
	Locals []*ir.Local

	sources []*ir.Block // the originals in the order found, which is also the work list
	exits   []CopiedExit
}

// CopiedExit is a block of the copy that lacks its return or resume.
type CopiedExit struct {
	Block  *ir.Block
	Result *ir.Value
}

// Copy copies all that entry reaches into a scope of f. args stand for the parameters. The exits
// are valid until the next call.
func (k *Copier) Copy(entry *ir.Block, f *ir.Func, into *ir.Scope, args []*ir.Value) (*ir.Block, []CopiedExit) {
	from := entry.Func
	k.values = container.Extended(k.values, from.NumValues())
	k.blocks = container.Extended(k.blocks, from.NumBlocks())
	k.scopes = container.Extended(k.scopes, from.NumScopes())
	k.sources = k.sources[:0]
	k.exits = k.exits[:0]
	k.scopes[entry.Scope.Index()] = into
	start := k.block(entry, f)
	// Each block comes after those that dominate it, so each value comes before its uses.
	for i := 0; i < len(k.sources); i++ {
		k.fill(k.sources[i], entry.Scope, args)
	}
	k.forget()
	return start, k.exits
}

// forget clears only the entries that were used, so a small copy in a large function stays cheap.
func (k *Copier) forget() {
	for _, b := range k.sources {
		k.blocks[b.ID] = nil
		for _, v := range b.Values {
			k.values[v.ID] = nil
		}
	}
	k.Locals = k.Locals[:0]
}

// block is the copy of b. It starts empty, and is filled when b's turn comes.
func (k *Copier) block(b *ir.Block, f *ir.Func) *ir.Block {
	if k.blocks[b.ID] == nil {
		k.blocks[b.ID] = f.NewBlock(k.scopes[b.Scope.Index()])
		k.sources = append(k.sources, b)
	}
	return k.blocks[b.ID]
}

func (k *Copier) value(v *ir.Value) *ir.Value {
	if w := k.values[v.ID]; w != nil {
		return w
	}
	return v
}

// fill copies b's instructions and edges. A return or resume in the scope home, where the piece
// starts, is an exit; any other belongs to a region inside it.
func (k *Copier) fill(b *ir.Block, home *ir.Scope, args []*ir.Value) {
	clone := k.blocks[b.ID]
	f := clone.Func
	clone.Values = make([]*ir.Value, 0, len(b.Values))
	for _, v := range b.Values {
		switch {
		case v.Op == ir.OpParam:
			k.values[v.ID] = args[v.Imm]
		case v.Op == ir.OpGuard:
			k.guard(b.Region, clone)
			return
		case b.Scope == home && (v.Op == ir.OpReturn || v.Op == ir.OpResume):
			exit := CopiedExit{Block: clone}
			if len(v.Args) > 0 {
				exit.Result = k.value(v.Args[0])
			}
			k.exits = append(k.exits, exit)
		default:
			k.values[v.ID] = k.instruction(v, clone)
		}
	}
	for _, succ := range b.Succs {
		clone.AddEdge(k.block(succ, f))
	}
}

func (k *Copier) instruction(v *ir.Value, clone *ir.Block) *ir.Value {
	w := clone.Func.Copy(v)
	for i, arg := range w.Args {
		w.Args[i] = k.value(arg)
	}
	if w.Local != nil && len(k.Locals) > 0 {
		w.Local = k.Locals[w.Local.ID]
	}
	w.Block = clone
	clone.Values = append(clone.Values, w)
	return w
}

// guard ends clone with the guard of a new region like r, and queues the try and the handlers.
func (k *Copier) guard(r *ir.Region, clone *ir.Block) {
	f := clone.Func
	region := f.NewRegion(clone.Scope)
	k.scopes[r.Try.ID] = region.Try
	for _, h := range r.Handlers {
		handler := f.AddHandler(region, h.Kind, h.Class)
		k.scopes[h.ID] = handler
		k.blocks[h.Entry.ID] = handler.Entry
		k.sources = append(k.sources, h.Entry)
	}
	clone.EndGuard(region, k.block(r.Guard.Succs[0], f))
}
