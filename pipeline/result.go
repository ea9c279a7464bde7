package pipeline

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/ir"
)

// Func is a compiled function, with what it cost.
type Func struct {
	Name string
	// Runtime marks the core library and other code that is not the user's.
	Runtime bool
	Metrics
	// Time is the whole compilation, including whatever Options asked to be checked or shown.
	Time time.Duration
	// Passes is in the order of the function Passes.
	Passes  []PassStats
	Charges []eh.Charge
	// HeldRegion tells that it had a region at some pass. If not, no encoding or treatment of regions has touched it.
	HeldRegion bool
	// Counted is there if Options.AlsoCount asked for it. It has a name and code, and no figures.
	Counted *Func

	object *amd64.Object
}

// Metrics are exact: they depend on the input and the options alone.
type Metrics struct {
	// HotBytes is the code that can run when nothing is thrown or initialized, and ColdBytes the rest.
	// Neither counts padding.
	HotBytes, ColdBytes, TableBytes, FrameBytes int
	// The graph as it enters the backend, virtual edges included.
	Blocks, Edges, Phis, Regions int
	// Spills and Reloads count the instructions that write and read spill slots.
	Spills, Reloads int
	// MemoryLocals counts the locals, structs too, that are still in the frame.
	MemoryLocals int
	// The finallys after inlining, before and after cloning.
	FinallysBefore, FinallysAfter int
}

// PassStats sums every run of one pass. Time and allocations are zero unless Options asked for them.
type PassStats struct {
	Name                        string
	Time                        time.Duration
	Allocations, AllocatedBytes int64
	Achieved                    []Achievement
}

// Achievement counts one kind of change.
type Achievement struct {
	What string
	N    int
}

func (p *PassStats) add(what string, n int) {
	if i := slices.IndexFunc(p.Achieved, func(a Achievement) bool { return a.What == what }); i >= 0 {
		p.Achieved[i].N += n
	} else {
		p.Achieved = append(slices.Grow(p.Achieved, 2), Achievement{what, n})
	}
}

func (m *Metrics) measureGraph(f *ir.Func) {
	m.Blocks, m.Regions = len(f.Blocks), len(f.Regions)
	seen := make([]bool, f.NumLocals())
	for _, b := range f.Blocks {
		m.Edges += len(b.Succs)
		for _, v := range b.Values {
			if v.Op == ir.OpPhi {
				m.Phis++
			} else if l := v.Local; l != nil && !seen[l.ID] {
				seen[l.ID] = true
				m.MemoryLocals++
			}
		}
	}
}

// Code is the machine code before relocation. It must not be changed.
func (f *Func) Code() []byte { return f.object.Code }

// Listing disassembles the code.
func (f *Func) Listing() string { return f.object.Listing() }

// Hash is equal for functions with the same code, tables and references.
func (f *Func) Hash() [sha256.Size]byte {
	o := f.object
	text := slices.Concat(o.Code, o.Data)
	for _, r := range o.Relocs {
		if r.Sym != nil {
			text = append(append(text, r.Sym.SymbolName()...), 0)
		}
	}
	return sha256.Sum256(fmt.Append(text, len(o.Code), o.Sites))
}
