package translate

import (
	"strings"

	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// A program pays for threads and finalizers only if it has them. It has them once it makes an object of a
// certain class of the core library, and the methods that assumed otherwise are then translated again.
const (
	threadClass    = "ExtraFiber"
	collectorClass = "Collector"
)

// witnesses gives that class for each intrinsic that asks.
var witnesses = map[string]string{"HasThreads": threadClass, "ObservesCollections": collectorClass, "MetersThreads": "ThreadMeter"}

// mayMake reports whether the program makes objects of a class of the namespace Internal. A method that cannot be
// translated again gets a yes, and so calls a helper that asks in its turn.
func (t *translator) mayMake(class string) bool {
	return !t.isRepeatable() || !t.l.program.AssumeUninhabited(t.l.Types.Named("Internal", class), t.method)
}

// expandThreadIntrinsic expands those of the core library's Threading/Contract.cs.
func (t *translator) expandThreadIntrinsic(m *types.Method) bool {
	switch class, asks := witnesses[m.Name]; {
	case asks:
		t.pushValue(t.Boolean(t.mayMake(class)))
	case m.Name == "ThreadStatics":
		t.pushValue(t.Global(t.l.ThreadStaticList()))
	case m.Name == "FinalizerOf":
		finalize := t.l.Selector(t.objectFinalize())
		t.notes.Pointers = append(t.notes.Pointers, symbols.PointerUse{Target: finalize, Params: 1, Bound: true})
		t.pushValue(t.Symbolic(ir.OpMethod, ir.Ptr, finalize, t.NullCheck(t.popWord())))
	default:
		return false
	}
	return true
}

// mayAwaitThread reports whether the current instruction may be how a thread waits for another, to which it must
// then give way: a volatile read, or outside .NET's own code the end of `while (true)` or the test of `while (!flag)`.
func (t *translator) mayAwaitThread() bool {
	if t.l.program == nil {
		return false
	}
	switch t.at.Op {
	case meta.Volatile:
		return len(t.rest) > 0 && readsMemory(t.rest[0].Op)
	case meta.Br:
		return goesBack(t.at) && !isDotNets(t.method.Class)
	case meta.Ldfld, meta.Ldsfld:
		return (t.nextIs(meta.Brtrue) || t.nextIs(meta.Brfalse)) && goesBack(t.rest[0]) &&
			!isDotNets(t.method.Class) && t.fieldOperand().Type().Code == types.Boolean
	}
	return false
}

func readsMemory(op meta.Opcode) bool {
	return op == meta.Ldfld || op == meta.Ldsfld || op == meta.Ldobj || op >= meta.LdindI1 && op <= meta.LdindRef
}

func goesBack(branch meta.Instruction) bool { return branch.Arg <= int64(branch.Offset) }

func (t *translator) spin() {
	if t.mayMake(threadClass) {
		t.settle()
		t.helper("Spin", ir.Void)
	}
}

// expandSchedulerClock gives .NET's locks, timers and pool the scheduler's time, so that no real clock orders threads.
func (t *translator) expandSchedulerClock(m *types.Method) bool {
	if !m.Class.Is("System", "Environment") || !strings.HasPrefix(m.Name, "get_TickCount") {
		return false
	}
	namespace := outermost(t.method.Class).Namespace
	if !strings.HasPrefix(namespace, "System.Threading") && namespace != "System.Collections.Concurrent" {
		return false
	}
	t.pushValue(t.helper("Scheduler"+strings.TrimPrefix(m.Name, "get_"), m.Signature().Result.Mem))
	return true
}

func outermost(class *types.Def) *types.Def {
	for class.Outer != nil {
		class = class.Outer
	}
	return class
}

func (t *translator) objectFinalize() *types.Method { return t.objectType().Method("Finalize", 0) }

// registerFinalizer follows the allocation of an object. The finalizers of .NET's own classes only give back what the
// process would lose at its end, so they run only in a program that observes collections for another reason.
func (t *translator) registerFinalizer(object *ir.Value, typ *types.Type) {
	if t.l.program == nil {
		return
	}
	finalizer := typ.Resolve(t.objectFinalize())
	finalizes := finalizer != nil && finalizer.Owner.Code != types.Object
	if finalizes && !isDotNets(finalizer.Class) || holdsWeakly(typ.Def) && !isDotNets(t.method.Class) {
		t.l.Instantiate(t.l.Types.Named("Internal", collectorClass).Of())
		// Its caller's frame would keep a stale reference, where a program expects the object to be dead.
		t.Func.Inline = ir.InlineNever
	}
	if finalizes && t.mayMake(collectorClass) {
		t.settle()
		t.helper("WillFinalize", ir.Void, object)
	}
}

func isDotNets(class *types.Def) bool {
	assembly := class.Home().Name
	return class.Module.IsCore() || strings.HasPrefix(assembly, "System.") || strings.HasPrefix(assembly, "Microsoft.Win32.")
}

func holdsWeakly(class *types.Def) bool {
	return class.Is("System", "WeakReference") || class.Is("System", "WeakReference`1") ||
		class.Is("System.Runtime.CompilerServices", "ConditionalWeakTable`2")
}
