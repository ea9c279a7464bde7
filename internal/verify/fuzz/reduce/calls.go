package reduce

import (
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/pipeline/ir"
)

func (m *module) callsOf(f *ir.Func) []*ir.Value {
	return lists.Filter(m.values(), func(v *ir.Value) bool { return v.Op == ir.OpCall && v.Sym == f })
}

// isMethod reports whether f may be called indirectly, so that its signature must stay.
func (m *module) isMethod(f *ir.Func) bool {
	return slices.ContainsFunc(m.Classes, func(c *ir.Class) bool {
		return slices.ContainsFunc(c.Methods, func(method ir.Method) bool { return method.Func == f })
	})
}

// callDirectly replaces a virtual call with a call of one of the methods.
func callDirectly(m *module, offer func(edit)) {
	for _, v := range m.values() {
		for _, f := range m.Funcs {
			if v.Op == ir.OpCallIndirect && m.isMethod(f) {
				offer(func() {
					if v.Op == ir.OpCallIndirect {
						v.Op, v.Args = ir.OpCall, v.Args[1:]
					}
					v.Sym = f
				})
			}
		}
	}
}

func mayBeInlined(f *ir.Func) bool { return f.Inline != ir.InlineNever && f.Name != ir.MainFunc }

// forbidInlining lets a callee shrink when the property needs it to stay a call.
func forbidInlining(m *module, offer func(edit)) {
	for _, f := range m.Funcs {
		if mayBeInlined(f) {
			offer(func() { f.Inline = ir.InlineNever })
		}
	}
}

func paramOf(f *ir.Func, i int) *ir.Value {
	for _, v := range f.Entry().Values {
		if v.Op == ir.OpParam && v.Imm == int64(i) {
			return v
		}
	}
	return nil
}

// promoteToMain makes another function the whole program, with its first or last arguments as constants.
func promoteToMain(m *module, offer func(edit)) {
	seen := m.oracle.Observe(m.Module)
	for _, f := range m.Funcs {
		if f.Name == ir.MainFunc || f.IsExternal() {
			continue
		}
		for which := range 2 {
			offer(func() {
				m.Func(ir.MainFunc).Name = "former.main"
				for i := range f.Params {
					if param := paramOf(f, i); param != nil {
						becomeConstant(param, seen[param][which])
					}
				}
				m.printResults(f)
				f.Name, f.Params, f.Inline = ir.MainFunc, nil, ir.InlineDefault
			})
		}
	}
}

// printResults makes f print what it would return.
func (m *module) printResults(f *ir.Func) {
	for _, b := range f.Blocks {
		if term := b.Term(); term.Op == ir.OpReturn && len(term.Args) > 0 {
			m.printBefore(term, term.Args[0])
			term.Args = nil
		}
	}
	f.Result = ir.Void
}

func dropResults(m *module, offer func(edit)) {
	for _, f := range m.Funcs {
		if f.Result == ir.Void || m.isMethod(f) {
			continue
		}
		offer(func() {
			for _, call := range m.callsOf(f) {
				before(call, ir.OpCall, ir.Void, call.Args...).Sym = f
				becomeConstant(call, 0)
			}
			m.printResults(f)
		})
	}
}

// dropParams removes a parameter. Its uses get the first call's argument if that is a literal, and otherwise zero.
func dropParams(m *module, offer func(edit)) {
	for _, f := range m.Funcs {
		for i := len(f.Params) - 1; i >= 0 && !f.IsExternal(); i-- {
			offer(func() { m.dropParam(f, i) })
		}
	}
}

func (m *module) dropParam(f *ir.Func, i int) {
	calls := m.callsOf(f)
	if len(calls) == 0 || m.isMethod(f) {
		return
	}
	if param := paramOf(f, i); param != nil {
		becomeConstant(param, 0)
		if arg := calls[0].Args[i]; arg.Op == ir.OpConst || arg.Op == ir.OpGlobal {
			param.Op, param.Imm, param.Sym = arg.Op, arg.Imm, arg.Sym
		}
	}
	for _, v := range f.Entry().Values {
		if v.Op == ir.OpParam && v.Imm > int64(i) {
			v.Imm--
		}
	}
	f.Params = slices.Delete(f.Params, i, i+1)
	for _, call := range calls {
		call.Args = slices.Delete(call.Args, i, i+1)
	}
}

// inlineCalls copies a function into the place of a call.
func inlineCalls(m *module, offer func(edit)) {
	for _, v := range m.values() {
		if callee, _ := v.Sym.(*ir.Func); v.Op == ir.OpCall && !m.isInherited(callee) && !callee.IsExternal() && callee != v.Block.Func {
			offer(func() {
				if !m.inlined {
					m.inlined = true
					inline(v, callee)
				}
			})
		}
	}
}

func inline(call *ir.Value, callee *ir.Func) {
	head := call.Block
	tail := head.Split(slices.Index(head.Values, call))
	c := copier{
		call: call, tail: tail,
		blocks: map[*ir.Block]*ir.Block{}, values: map[*ir.Value]*ir.Value{}, locals: map[*ir.Local]*ir.Local{},
	}
	for _, l := range callee.Locals {
		c.locals[l] = head.Func.NewLocal(l.Name, l.Type)
		c.locals[l].Size = l.Size
	}
	for _, b := range callee.Blocks {
		c.blocks[b] = head.Func.NewBlock(head.Scope)
	}
	for _, b := range callee.ReversePostorder() {
		c.copyBlock(b)
	}
	head.End(ir.OpJump, nil, c.blocks[callee.Entry()])
	if becomeConstant(call, 0); c.result != nil {
		call.Forward(c.result)
	}
	head.Absorb()
	if len(tail.Preds) == 1 {
		tail.Preds[0].Absorb()
	}
}

// copier maps a callee's parts to their copies.
type copier struct {
	call, result *ir.Value
	tail         *ir.Block
	blocks       map[*ir.Block]*ir.Block
	values       map[*ir.Value]*ir.Value
	locals       map[*ir.Local]*ir.Local
}

func (c *copier) copyBlock(from *ir.Block) {
	to := c.blocks[from]
	for _, v := range from.Values {
		switch v.Op {
		case ir.OpParam:
			c.values[v] = c.call.Args[v.Imm]
		case ir.OpReturn:
			if len(v.Args) > 0 {
				c.result = c.values[v.Args[0]]
			}
			to.End(ir.OpJump, nil, c.tail)
		default:
			w := to.Add(v.Op, v.Type)
			w.Mem, w.Cond, w.Alias, w.Imm, w.Sym, w.Local = v.Mem, v.Cond, v.Alias, v.Imm, v.Sym, c.locals[v.Local]
			for _, arg := range v.Args {
				w.Args = append(w.Args, c.values[arg])
			}
			c.values[v] = w
		}
	}
	for _, succ := range from.RealSuccs() {
		to.AddEdge(c.blocks[succ])
	}
	if from.Region != nil {
		c.copyRegion(from.Region, to)
	}
}

// copyRegion gives the copy only what the text records of it.
func (c *copier) copyRegion(from *ir.Region, guard *ir.Block) {
	r := guard.Func.NewRegion(nil)
	guard.Region, r.Guard = r, guard
	for _, h := range from.Handlers {
		entry := c.blocks[h.Entry]
		entry.Scope = &ir.Scope{Kind: h.Kind, Region: r, Entry: entry, Class: h.Class}
		r.Handlers = append(r.Handlers, entry.Scope)
		guard.AddVirtualEdge(entry)
	}
}
