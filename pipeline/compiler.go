package pipeline

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/internal/opt/passes"
	"ehlab/pipeline/internal/opt/unit"

	"ehlab/pipeline/eh"
	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/backend/isel"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/internal/backend/regalloc"
	"ehlab/pipeline/internal/judges/check"
	"ehlab/pipeline/internal/opt"
	"ehlab/pipeline/ir"
)

// compiler takes one function at a time through the pass table, and keeps its storage for the next.
type compiler struct {
	arena     ir.Arena
	context   opt.Optimizer
	selector  isel.Selector
	allocator regalloc.Allocator
	emitter   amd64.Emitter

	options  Options
	settings unit.Settings
	source   *ir.Func
	f        *ir.Func
	machine  *mir.Func // nil until selection
	result   *Func
	current  *PassStats
	// loopsJudged is the version of f's graph whose loops were checked last.
	loopsJudged int
	// awaitsEncoding holds between prepare and encode, when the encoding's invariants do not yet.
	awaitsEncoding bool
	// satOut tells that the last pass had no new work, and so did not look at the function.
	satOut     bool
	added      additions
	supervisor supervisor
	meter      allocationMeter

	stages      []eh.Stage
	stagePlaces []int // by stage

	// routes lead to the forks that it shares with other compilations.
	routes         []route
	chargedEarlier []eh.Charge // before the fork that it started from
}

var compilers = sync.Pool{New: func() any {
	c := &compiler{}
	c.settings.Count = func(what string, n int) { c.current.add(what, n) }
	return c
}}

// A use says what a compilation may do to its source.
type use bool

const (
	keepSource    use = false // the passes work on a clone
	consumeSource use = true  // they work on the source itself, which nothing may read afterwards
)

func compile(source *ir.Func, o Options, program *facts.Program) (*Func, error) {
	return compileUsing(source, keepSource, o, program)
}

func compileUsing(source *ir.Func, u use, o Options, program *facts.Program) (*Func, error) {
	if source.Runtime {
		o.Without = nil
		if same := o.Baseline.find(source); same != nil {
			return same, nil
		}
	}
	c := compilers.Get().(*compiler)
	c.configure(source, o, program)
	if !o.isSupervised() {
		return c.compile(u)
	}
	var result *Func
	var err error
	if overrun := c.supervisor.watch(o.Encoding.Name(), source.Name, func() { result, err = c.compile(u) }); overrun != nil {
		return nil, &PassError{Func: source.Name, Pass: "encode", Crashed: true, Err: overrun}
	}
	return result, err
}

// compile turns whatever goes wrong into a *PassError. With a safeguard off, a pass may meet what it was promised it never would.
func (c *compiler) compile(u use) (result *Func, err error) {
	defer func() {
		if r := recover(); r != nil {
			result, err = nil, c.explain(r)
		} else if err == nil {
			compilers.Put(c) // otherwise an added pass may still be running on its storage
		}
	}()
	err = c.run(u)
	_, named := errors.AsType[*PassError](err)
	switch {
	case err == nil:
		return c.result, nil
	case errors.Is(err, errAsBaseline):
		return c.options.Baseline.find(c.source), nil
	case named:
		return nil, err
	}
	return nil, &PassError{Func: c.source.Name, Pass: c.current.Name, Err: err}
}

// explain takes what recover gave.
func (c *compiler) explain(recovered any) *PassError {
	failure := &PassError{Func: c.source.Name, Pass: c.current.Name}
	encoding := c.options.Encoding.Name()
	if shape, ok := recovered.(unit.BadShape); ok {
		failure.Err = fmt.Errorf("the graph of the encoding %s is not supported: %w", encoding, shape.Rule)
		return failure
	}
	failure.Crashed = true
	failure.Err = c.supervisor.blame(encoding, fmt.Errorf("%v\n%s", recovered, debug.Stack()))
	return failure
}

func (c *compiler) configure(source *ir.Func, o Options, program *facts.Program) {
	c.options = o
	c.source = source
	c.machine = nil
	c.current = &PassStats{Name: InputStage}
	c.result = &Func{Name: source.Name, Runtime: source.Runtime, Passes: make([]PassStats, passCount())}
	c.loopsJudged = 0
	c.awaitsEncoding = false
	c.satOut = false

	c.settings.Encoding = o.Encoding
	c.settings.Program = program
	c.settings.Ledger = eh.NewLedger(o.Encoding, o.switchedOff(), o.Timed)
	c.settings.RecomputeRegions = o.RecomputeRegions
	c.settings.HandlerLocalsInMemory = o.HandlerLocalsInMemory
	c.settings.InexactPaths = o.Blind || slices.Contains(o.Skip, ExactPaths)
	c.settings.Blind = o.Blind
	c.settings.Supervise = nil
	if o.isSupervised() {
		c.settings.Supervise = c.supervisor.call
	}
	c.settings.CloneLimit = o.CloneLimit
}

var passCount = sync.OnceValue(func() int { return len(Passes()) })

// run is the one loop that owns timing, dumps and verification.
func (c *compiler) run(u use) error {
	start := time.Now()
	c.planStages()
	c.planAdditions()
	c.planForks()
	resumed, err := c.begin(u)
	if err != nil {
		return err
	}
	if c.options.Allocations {
		c.meter.read()
	}
	steps := table()
	for i := max(resumed, 0); i < len(steps); i++ {
		if i > resumed {
			if err := c.runStep(&steps[i]); err != nil {
				return err
			}
			c.leaveFork(i)
		}
		if err := c.runAdditions(i); err != nil {
			return err
		}
		if err := c.runStages(i); err != nil {
			return err
		}
	}
	c.result.Charges, c.result.Time = c.charges(), time.Since(start)
	return nil
}

// begin gives the index of the last step that another compilation has done for this one, or -1.
func (c *compiler) begin(u use) (resumed int, err error) {
	if fork, index := c.farthestFork(); fork != nil {
		c.resume(fork, index)
		return index, nil
	}
	c.f = c.source
	if u == keepSource {
		c.f = c.arena.Clone(c.source)
	}
	c.context.Begin(c.f, c.settings)
	return -1, c.inspect()
}

func (c *compiler) runStep(s *step) error {
	if c.options.CheckResult && s.Name == "select" {
		if err := c.verify(); err != nil {
			return err
		}
	}
	c.current = &c.result.Passes[s.index]
	c.current.Name = s.Name
	if s.Optional && slices.Contains(c.options.Skip, s.Name) {
		return nil
	}
	c.context.Ledger.Enter(s.Name)
	wasEncoded := c.f.Encoded
	c.measure(s.run)
	c.awaitsEncoding = c.f.Encoded && !wasEncoded
	if c.awaitsEncoding {
		c.result.FinallysBefore, c.result.FinallysAfter = c.finallys()
	}
	return c.inspect()
}

func (c *compiler) measure(run func(*compiler)) {
	c.satOut = false
	switch {
	case c.options.Allocations:
		run(c)
		if !c.satOut {
			bytes, objects := c.meter.read()
			c.current.AllocatedBytes += bytes
			c.current.Allocations += objects
		}
	case c.options.Timed:
		start := time.Now()
		run(c)
		c.current.Time += time.Since(start)
	default:
		run(c)
	}
}

// An allocationMeter tells what the process has allocated since it was last read. Each reading stops the world.
type allocationMeter struct{ last runtime.MemStats }

func (m *allocationMeter) read() (bytes, objects int64) {
	bytesBefore, objectsBefore := m.last.TotalAlloc, m.last.Mallocs
	runtime.ReadMemStats(&m.last)
	return int64(m.last.TotalAlloc - bytesBefore), int64(m.last.Mallocs - objectsBefore)
}

func (c *compiler) inspect() error {
	c.observe()
	c.result.HeldRegion = c.result.HeldRegion || len(c.f.Regions) > 0
	followsEncoding := c.context.HeldRegions && (c.current.Name == "encode" || c.current.Name == ReencodePass)
	if c.options.Check || c.options.CheckResult && c.machine != nil || c.options.Supervised && followsEncoding {
		return c.judge()
	}
	return nil
}

func (c *compiler) judge() error {
	switch {
	case c.current.Name == "regalloc":
		return check.Allocation(c.machine)
	case c.machine != nil, c.satOut:
		return nil
	}
	return c.verify()
}

func (c *compiler) verify() error {
	return c.verifyWith(func(f *ir.Func) (err error) {
		c.context.Call("Verify", func() { err = c.context.Encoding.Verify(f) })
		return err
	})
}

// verifyWith takes the check of the encoding's edges.
func (c *compiler) verifyWith(edges func(*ir.Func) error) error {
	if err := ir.Verify(c.f); err != nil {
		return err
	}
	if version := c.f.GraphVersion(); version != c.loopsJudged {
		if err := check.Loops(c.f); err != nil {
			return err
		}
		c.loopsJudged = version
	}
	if !c.f.Encoded || c.awaitsEncoding {
		return nil
	}
	return edges(c.f)
}

func (c *compiler) selectInstructions() {
	c.result.measureGraph(c.f)
	c.machine = c.selector.Select(c.f, c.context.Loops())
}

func (c *compiler) allocateRegisters() {
	stats := c.allocator.Allocate(c.machine, c.context.Ledger, regalloc.Options{
		Registers:        c.options.Registers,
		WholeRanges:      slices.Contains(c.options.Skip, SplitRanges),
		InexactPaths:     c.context.InexactPaths,
		UnwinderClobbers: c.options.UnwinderClobbers,
	})
	c.result.Spills = stats.Spills
	c.result.Reloads = stats.Reloads
}

func (c *compiler) emit() {
	o := c.emitter.Emit(c.machine, c.options.Count)
	c.result.object = o
	c.result.HotBytes = o.HotBytes
	c.result.ColdBytes = o.ColdBytes
	c.result.TableBytes = o.TableBytes
	c.result.FrameBytes = o.FrameBytes
	if c.options.AlsoCount {
		c.result.Counted = &Func{Name: c.result.Name, Runtime: c.result.Runtime, object: c.emitter.Emit(c.machine, true)}
	}
}

// finallys counts those that reach the encoding, and adds those that cloning turned into faults.
func (c *compiler) finallys() (before, after int) {
	for _, r := range c.f.Regions {
		if r.HasFinally() {
			after++
		}
	}
	before = after
	for _, pass := range c.result.Passes {
		for _, a := range pass.Achieved {
			if a.What == passes.FinallysCloned {
				before += a.N
			}
		}
	}
	return before, after
}
