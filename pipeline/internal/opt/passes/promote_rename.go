package passes

import (
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/internal/opt/unit"
	"ehlab/pipeline/ir"
)

// renaming is the state of the walk down the dominator tree that replaces gets by values.
type renaming struct {
	undo     []binding
	open     []openBlock // from the entry down to the current block
	inserted []*ir.Value
}

// phiEdge is the edge to join whose phi arguments are at index.
type phiEdge struct {
	join  *ir.Block
	index int
}

// binding is the value that a local had before it was last bound.
type binding struct {
	local *promotedLocal
	value *ir.Value
}

type openBlock struct {
	block *ir.Block
	undo  int // the bindings made before it
}

func (p *Promoter) rename() {
	p.undo = p.undo[:0]
	p.open = p.open[:0]
	reads := 0
	for _, b := range p.dom.Preorder() {
		p.enter(b)
		info := &p.blocks[b.ID]
		for def := range p.entryLists.All(info.entryDefs) {
			p.bind(def.local, def.value)
		}
		reads += p.renameValues(b)
		for edge := range p.edgeLists.All(info.phiEdges) {
			p.fillPhis(edge)
		}
		if info.entryDefs != 0 {
			p.insertDefs(b, ir.OpPhi, 0)
			p.insertDefs(b, ir.OpGet, len(b.Phis()))
		}
	}
	p.c.Changed(unit.Tidying | unit.SROA)
	p.c.Achieved("reads promoted", reads, unit.Nobody)
}

// enter drops the bindings of the blocks that do not dominate b.
func (p *Promoter) enter(b *ir.Block) {
	idom := p.dom.Idom(b)
	for len(p.open) > 0 && p.open[len(p.open)-1].block != idom {
		closed := container.Pop(&p.open)
		for len(p.undo) > closed.undo {
			old := container.Pop(&p.undo)
			old.local.current = old.value
		}
	}
	p.open = append(p.open, openBlock{b, len(p.undo)})
}

func (p *Promoter) renameValues(b *ir.Block) (reads int) {
	for _, v := range b.Values {
		if v.Op != ir.OpGet && v.Op != ir.OpSet || p.locals[v.Local.ID].inMemory {
			continue
		}
		if v.Op == ir.OpGet {
			v.Forward(p.read(v.Local))
			reads++
			continue
		}
		p.bind(v.Local, v.Args[0].Resolve())
		if !p.kept[v.ID] {
			v.Delete()
		}
	}
	return reads
}

func (p *Promoter) fillPhis(edge phiEdge) {
	for def := range p.entryLists.All(p.blocks[edge.join.ID].entryDefs) {
		if def.value.Op == ir.OpPhi {
			def.value.Args[edge.index] = p.read(def.local)
		}
	}
}

func (p *Promoter) bind(l *ir.Local, v *ir.Value) {
	info := &p.locals[l.ID]
	p.undo = append(p.undo, binding{info, info.current})
	info.current = v
}

// read gives an undefined local the value zero.
func (p *Promoter) read(l *ir.Local) *ir.Value {
	if v := p.locals[l.ID].current; v != nil {
		return v
	}
	return p.c.Literals.Constant(l.Type, 0)
}

func (p *Promoter) insertDefs(b *ir.Block, op ir.Op, at int) {
	p.inserted = p.inserted[:0]
	for def := range p.entryLists.All(p.blocks[b.ID].entryDefs) {
		if def.value.Op == op {
			p.inserted = append(p.inserted, def.value)
		}
	}
	b.Insert(at, p.inserted...)
}
