package cost

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"ehlab/internal/input/workloads"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// Compilers take turns, so that whatever else the machine does falls on all alike. But a processor that has just compiled
// a function predicts the branches of compiling it again, the better the more alike the two encodings are. With turns of
// one function an encoding would be timed by its likeness to the others that race, in a state that no JIT is ever in.
//
// So a turn is a batch of different functions, and starts with some unrelated ones that are not timed:
//
//	implicit    warm-up f1 f2 ... f30                          warm-up f31 ...
//	unwindedge                         warm-up f1 f2 ... f30                    ...
//
// What the processor remembers is then the same compiler's work on other functions, whoever came before.

// Sizes of functions, in values before inlining. A thousand take two or three milliseconds.
const (
	batchValues  = 4000
	warmUpValues = 200
	// leastTurnValues is what the warm-up fills a short turn up to, so that the last compile of its batch is well past.
	leastTurnValues = 1500
)

// A job is one compile, and the series that are charged for it.
type job struct {
	f      *ir.Func
	series []int // the first compiles it
	// What its turn gave.
	compiled *pipeline.Func
	ns       float64
}

// A lane is the jobs of one compiler, by function.
type lane map[*ir.Func][]*job

// A recorder is told of each function that the series with the given index compiled, and of its time.
type recorder func(series int, f *pipeline.Func, ns float64)

// round compiles every function of every series once.
func (field Field) round(ctx context.Context, order *rand.Rand, quiet *Quiet, adjust func(*pipeline.Options), record recorder) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	lanes := field.lanes()
	for _, batch := range field.batches(order) {
		turns := turnsOf(batch, lanes, order)
		take := func(t turn) error {
			return cmp.Or(quiet.during(func() error { return field.takeTurn(t, adjust) }), ctx.Err())
		}
		if err := field.takeUndisturbed(turns, take); err != nil {
			return err
		}
		for _, j := range slices.Concat(turns...) {
			for _, series := range j.series {
				record(series, j.compiled, j.ns)
			}
			j.compiled = nil
		}
	}
	return nil
}

// A turn is one lane's jobs in one batch.
type turn []*job

func turnsOf(batch []*ir.Func, lanes []lane, order *rand.Rand) (turns []turn) {
	for _, i := range order.Perm(len(lanes)) {
		var t turn
		for _, f := range batch {
			t = append(t, lanes[i][f]...)
		}
		if len(t) > 0 {
			turns = append(turns, t)
		}
	}
	return turns
}

func (field Field) takeTurn(t turn, adjust func(*pipeline.Options)) (err error) {
	warmUp(field[t[0].series[0]].Options, t)
	for _, j := range t {
		s := field[j.series[0]]
		options := s.Options
		adjust(&options)
		start := threadTime()
		j.compiled, err = s.Compile(j.f, options)
		j.ns = float64(threadTime() - start)
		if err != nil {
			return err
		}
	}
	return nil
}

// lanes has one for each compiler. What several have in common gets lanes apart, so that none has more between its own functions.
func (field Field) lanes() []lane {
	type laneKey struct {
		compiler int
		isCommon bool
	}
	type commonWork struct {
		common *Common
		f      *ir.Func
	}
	var lanes []lane
	byKey, shared := map[laneKey]lane{}, map[commonWork]*job{}
	for i, s := range field {
		for _, f := range s.Funcs {
			if j := shared[commonWork{s.Common, f}]; j != nil {
				j.series = append(j.series, i)
				continue
			}
			j, key := &job{f: f, series: []int{i}}, laneKey{s.Compiler, s.Common.has(f)}
			if key.isCommon {
				shared[commonWork{s.Common, f}] = j
			}
			if byKey[key] == nil {
				byKey[key] = lane{}
				lanes = append(lanes, byKey[key])
			}
			byKey[key][f] = append(byKey[key][f], j)
		}
	}
	return lanes
}

// batches divides the functions, in seeded order. Those that are common come in batches of their own.
func (field Field) batches(order *rand.Rand) [][]*ir.Func {
	var own, common []*ir.Func
	seen := map[*ir.Func]bool{}
	for _, s := range field {
		for _, f := range s.Funcs {
			switch {
			case seen[f]:
			case s.Common.has(f):
				common = append(common, f)
			default:
				own = append(own, f)
			}
			seen[f] = true
		}
	}
	return slices.Concat(divide(own, order), divide(common, order))
}

func divide(funcs []*ir.Func, order *rand.Rand) (batches [][]*ir.Func) {
	order.Shuffle(len(funcs), func(i, j int) { funcs[i], funcs[j] = funcs[j], funcs[i] })
	start, values := 0, 0
	for i, f := range funcs {
		if values += f.NumValues(); values >= batchValues || i == len(funcs)-1 {
			batches = append(batches, funcs[start:i+1])
			start, values = i+1, 0
		}
	}
	return batches
}

// warmUp compiles functions with handlers that are not in the batch.
func warmUp(o pipeline.Options, batch []*job) {
	needed := leastTurnValues
	for _, j := range batch {
		needed -= j.f.NumValues()
	}
	needed = max(needed, warmUpValues)
	for _, f := range warmUpFuncs() {
		if needed > 0 && !slices.ContainsFunc(batch, func(j *job) bool { return j.f.Name == f.Name }) {
			_, _ = pipeline.CompileFunc(f, o) // a failure is for the checks to find
			needed -= f.NumValues()
		}
	}
}

// warmUpFuncs are small ones of the first embedded workloads, enough to spare some.
var warmUpFuncs = sync.OnceValue(func() (funcs []*ir.Func) {
	values := 0
	for _, w := range workloads.All() {
		program, err := pipeline.LoadAssembly(w.File, w.Program, nil)
		if err != nil {
			continue // it is text IR
		}
		for _, f := range program.Module().Funcs {
			if len(f.Regions) > 0 && !f.Runtime && f.NumValues() < warmUpValues {
				funcs, values = append(funcs, f), values+f.NumValues()
			}
		}
		if values > 2*leastTurnValues {
			break
		}
	}
	return funcs
})
