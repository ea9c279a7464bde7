package runtime

import "ehlab/pipeline/ir"

// What generated code refers to. Each is bound by its name when a program is linked.
var (
	Throw       = &ir.Func{Name: "rt.throw"}
	Resume      = &ir.Func{Name: "rt.resume"}
	EnterPad    = &ir.Func{Name: "rt.enter_pad"}
	EndFilter   = &ir.Func{Name: "rt.end_filter"}
	AbortFilter = &ir.Func{Name: "rt.abort_filter"}
	Fault       = &ir.Func{Name: ir.FaultFunc}
	NewArray    = &ir.Func{Name: "rt.new_array"}
	NewSurely   = &ir.Func{Name: "rt.new_surely"}
	CheckStack  = &ir.Func{Name: "rt.check_stack"}
	Move        = &ir.Func{Name: "rt.move"}
	Zero        = &ir.Func{Name: "rt.zero"}
	Fill        = &ir.Func{Name: "rt.fill"}

	AVX2From          = &ir.Data{Name: "rt.set.avx2_from"}
	InFlight          = &ir.Data{Name: "rt.in_flight"}
	Counters          = &ir.Data{Name: "rt.counters"}
	CollectorCounters = &ir.Data{Name: "rt.collector_counters"}
)

// The tables that the linker writes.
var (
	SiteIndex     = &ir.Data{Name: "rt.site_index"}
	SiteRecords   = &ir.Data{Name: "rt.site_records"}
	FunctionNames = &ir.Data{Name: "rt.function_names"}
)

// The names through which a program keeps stack traces; see trace.ehir.
const (
	TraceFunc     = "rt.trace"
	NoTraceFunc   = "rt.no_trace"
	FrameNameFunc = "rt.frame_name"
	// ContinueTraceFunc is the program's function that precedes a rethrow. It is never inlined.
	ContinueTraceFunc = "rt.continue_trace"
)

// Faults holds, by ir.Fault, a stub that calls Fault for that kind.
var Faults = func() (stubs [ir.FaultMemory + 1]*ir.Func) {
	for kind := range stubs {
		stubs[kind] = &ir.Func{Name: ir.FaultFunc + "." + ir.Fault(kind).String()}
	}
	return stubs
}()
