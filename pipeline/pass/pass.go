// Package pass is where a pass plugs into the shared compiler. It gives the pass a plain graph:
// dominators, post-dominators, loops and liveness by the edges alone, all edges alike, and the
// effects of each instruction. It never says where an exception goes.
//
// It knows no encoding by name. docs/tutorial.md has a whole example.
package pass

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Pass is a pass from outside the pipeline.
type Pass struct {
	Name    string
	Summary string // what it does, in a line
	// After names the pipeline's pass whose last turn it follows. Empty is the end of the optimizer.
	After string
	// Early makes it follow the first turn instead.
	Early bool
	// EachStage runs it again whenever the encoding has changed the graph for the passes that follow; see eh.Stage.
	EachStage bool
	// Bare shows it the bare graph, on which the encoding's defences count for nothing: no local escapes but by
	// the program's own doing, a landing does nothing, and the terminators of regions are jumps.
	// A blind build pays for the defences, and shows them to every pass.
	Bare bool
	// Safeguards are its own rules about exception flow, which it applies through Context.Ask.
	Safeguards []Safeguard
	// Limit bounds the time for one function; zero means DefaultLimit.
	Limit time.Duration
	// Permit, if set, answers Context.Permitted. It is called once for each change, in order.
	Permit func() bool
	// Run changes f. It is called for several functions at once, on different goroutines.
	Run func(c *Context, f *ir.Func)
}

// DefaultLimit is how long a pass may take for one function before it counts as never ending.
const DefaultLimit = 5 * time.Second

// A pass that adds code for ever is stopped before it takes all memory.
const (
	growthFactor = 64
	freeGrowth   = 100_000
)

// Safeguard is a rule of a plug-in. It is on under every encoding, unless it is switched off by name.
type Safeguard struct {
	Name eh.Safeguard
	Rule string // what it guarantees, in a line
}

// Host is what a pass runs in.
type Host struct {
	Encoding eh.Encoding
	Ledger   *eh.Ledger
	// Addressed is what AddressedLocals gave just before the encoding first saw the function. A bare pass needs it from then on.
	Addressed []bool
	// Count is told what the pass achieved.
	Count func(what string, n int)
}

// Overrun is the error of a pass that did not end. Its goroutine may still be changing the function.
type Overrun struct {
	Func  string
	Limit time.Duration
	// Earlier tells that the pass was not started, because it had not ended on Func.
	Earlier bool
}

func (o Overrun) Error() string {
	if o.Earlier {
		return fmt.Sprintf("it is not run again under this encoding, since it did not end on %s", o.Func)
	}
	return fmt.Sprintf("it did not end within %v", o.Limit)
}

// overruns maps the names of a pass and an encoding to an Overrun. Go cannot stop a goroutine,
// so each further try might cost another core.
var overruns sync.Map

// Apply runs p on f, and reports whether f changed. A panic or an overrun is an error, after which
// f must not be used.
func (p Pass) Apply(f *ir.Func, host Host) (changed bool, err error) {
	key := [2]string{p.Name, host.Encoding.Name()}
	if earlier, ok := overruns.Load(key); ok {
		return false, earlier.(Overrun)
	}
	limit := cmp.Or(p.Limit, DefaultLimit)
	c := &Context{pass: p, host: host, f: f}
	before := fingerprint(f)
	f.GrowthLimit = growthFactor*max(f.NumValues(), f.NumBlocks()) + freeGrowth
	done := make(chan error, 1)
	go c.run(done)
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case err := <-done:
		f.GrowthLimit = 0
		return err == nil && fingerprint(f) != before, err
	case <-timer.C:
		c.abandoned.Store(true)
		overruns.Store(key, Overrun{Func: f.Name, Limit: limit, Earlier: true})
		return false, Overrun{Func: f.Name, Limit: limit}
	}
}

func (c *Context) run(done chan<- error) {
	defer func() {
		if r := recover(); r != nil {
			done <- fmt.Errorf("%v\n%s", r, debug.Stack())
		}
		close(done)
	}()
	c.pass.Run(c, c.f)
}
