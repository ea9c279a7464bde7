package translate

import (
	"fmt"

	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

var hostRoutines = map[string]struct {
	name   string
	result ir.Type
	params []ir.Type
}{
	"Write": {"rt.write", ir.Void, []ir.Type{ir.I32, ir.Ptr, ir.I32}},
	"Exit":  {"rt.exit", ir.Void, []ir.Type{ir.I32}},
	"Alloc": {"rt.alloc", ir.Ptr, []ir.Type{ir.I64}},
	"Argc":  {"rt.argc", ir.I32, nil},
	"Argv":  {"rt.argv", ir.Ptr, []ir.Type{ir.I32}},
	"Move":  {"rt.move", ir.Void, []ir.Type{ir.Ptr, ir.Ptr, ir.I64}},
	"Fill":  {"rt.fill", ir.Void, []ir.Type{ir.Ptr, ir.I64, ir.I64}},

	"StackLeft":     {"rt.stack_left", ir.I64, nil},
	"FrameName":     {"rt.frame_name", ir.Ptr, []ir.Type{ir.Ptr}},
	"Read":          {"rt.read", ir.I32, []ir.Type{ir.I32, ir.Ptr, ir.I32}},
	"IsLive":        {"rt.is_live", ir.I32, nil},
	"Variable":      {"rt.variable", ir.Ptr, []ir.Type{ir.I32}},
	"Linux":         {"rt.linux", ir.I64, []ir.Type{ir.I64, ir.I64, ir.I64, ir.I64, ir.I64}},
	"WorkingFolder": {"rt.working_folder", ir.I32, []ir.Type{ir.Ptr, ir.I32}},

	"SystemNow":      {"rt.now", ir.I64, nil},
	"SystemCalendar": {"rt.calendar", ir.I64, nil},
	"NewStack":       {"rt.new_stack", ir.Ptr, []ir.Type{ir.I64, ir.Ptr}},
	"LackStack":      {"rt.lack_address_space", ir.Void, nil},
	"OwnStack":       {"rt.own_stack", ir.Ptr, nil},
	"SwitchStack":    {"rt.switch_stack", ir.Void, []ir.Type{ir.Ptr}},
	"FreeStack":      {"rt.free_stack", ir.Void, []ir.Type{ir.Ptr}},
	"TraceStack":     {"rt.trace_stack", ir.Void, []ir.Type{ir.Ref}},

	"ScrubStack":       {"rt.scrub_stack", ir.Void, nil},
	"MarkRoots":        {"rt.mark_roots", ir.Void, nil},
	"IsKept":           {"rt.is_kept", ir.I32, []ir.Type{ir.Ref}},
	"Keep":             {"rt.keep", ir.Void, []ir.Type{ir.Ref}},
	"FinishCollection": {"rt.finish_collection", ir.Void, nil},
	"ObservationIsDue": {"rt.observation_is_due", ir.I32, nil},
	"KeepAlive":        {"rt.keep_alive", ir.Void, []ir.Type{ir.Ref}},
	"AllocatedBytes":   {"rt.allocated_bytes", ir.I64, nil},
	"HeapBytes":        {"rt.heap_bytes", ir.I64, nil},
}

// host is the external function behind a method of Internal.Host.
func (l *Unit) host(method string) *ir.Func {
	routine := hostRoutines[method]
	return l.hostFunction(routine.name, routine.result, routine.params)
}

func (l *Unit) hostFunction(name string, result ir.Type, params []ir.Type) *ir.Func {
	f := l.External(name, result, params...)
	f.Runtime = true
	return f
}

// vectorRoutine is the external function behind a method of Internal.Vectors.
func (l *Unit) vectorRoutine(m *types.Method) *ir.Func {
	var params []ir.Type
	for _, p := range m.Signature().Params {
		params = append(params, p.Mem.Widened())
	}
	name := fmt.Sprintf("rt.%s.%d", m.Name, m.Args[0].Mem.Size())
	return l.hostFunction(name, m.Signature().Result.Mem, params)
}

func (t *translator) callHost(f *ir.Func) {
	args := make([]*ir.Value, len(f.Params))
	for i := len(args) - 1; i >= 0; i-- {
		args[i] = t.convert(t.popScalar(), f.Params[i])
	}
	t.settle()
	if v := t.CallFunc(f, args...); f.Result != ir.Void {
		t.pushValue(v)
	}
}
