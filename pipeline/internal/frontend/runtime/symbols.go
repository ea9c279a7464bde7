package runtime

import "ehlab/pipeline/ir"

// What generated code refers to. Each is bound by its name when a program is linked.
var (
	Throw       = &ir.Func{Name: "rt.throw"}
	Resume      = &ir.Func{Name: "rt.resume"}
	EndFilter   = &ir.Func{Name: "rt.end_filter"}
	AbortFilter = &ir.Func{Name: "rt.abort_filter"}
	Fault       = &ir.Func{Name: ir.FaultFunc}
	NewArray    = &ir.Func{Name: "rt.new_array"}
	OutOfMemory = &ir.Func{Name: "rt.out_of_memory"}
	Move        = &ir.Func{Name: "rt.move"}
	Zero        = &ir.Func{Name: "rt.zero"}

	Heap     = &ir.Data{Name: "rt.heap"}
	Counters = &ir.Data{Name: "rt.counters"}
)

// What the linker fills in.
var (
	SiteIndex   = &ir.Data{Name: "rt.site_index"}
	SiteRecords = &ir.Data{Name: "rt.site_records"}
	// Settings has a byte that says whether main returns a status, and one that asks for a measurement.
	Settings = &ir.Data{Name: "rt.settings"}
)
