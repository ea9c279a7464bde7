package summary

import (
	"slices"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/results"
)

// Key names a metric. Lower is better for all of them.
type Key string

// The metrics that reports single out.
const (
	// RunTime is taken side by side if the run has such samples. Only then is there a RunTimeAlone.
	RunTime       Key = "run_time"
	RunTimeAlone  Key = "run_time_alone"
	Instructions  Key = "instructions"
	FrameAccesses Key = "frame_accesses"
	CodeSize      Key = "code_size"
	Spills        Key = "spills"
	Reloads       Key = "reloads"
	MemoryLocals  Key = "memory_locals"
	CompileTime   Key = "compile_time"
)

// Unit says how a metric's values read.
type Unit int

// The units.
const (
	Count Unit = iota
	Bytes
	Nanoseconds
)

// Metric is one thing that is measured. Exactly one of its three readers is set.
type Metric struct {
	Key   Key
	Title string
	Unit  Unit
	// Geomean says that workloads are combined by their geometric mean. The other metrics
	// can be zero, and are summed.
	Geomean bool

	static  func(results.Static) int
	dynamic func(results.Dynamic) int64
	samples func(results.Samples) []float64
}

// Metrics lists the metrics, exact ones first.
var Metrics = []Metric{
	{Key: Instructions, Title: "instructions executed", Geomean: true, dynamic: func(d results.Dynamic) int64 { return d.Instructions }},
	{Key: FrameAccesses, Title: "frame loads and stores", dynamic: func(d results.Dynamic) int64 { return d.FrameLoads + d.FrameStores }},
	{Key: CodeSize, Title: "code size", Unit: Bytes, Geomean: true, static: results.Static.Size},
	{Key: "hot_bytes", Title: "hot code", Unit: Bytes, static: func(s results.Static) int { return s.HotBytes }},
	{Key: "cold_bytes", Title: "cold code", Unit: Bytes, static: func(s results.Static) int { return s.ColdBytes }},
	{Key: "table_bytes", Title: "tables", Unit: Bytes, static: func(s results.Static) int { return s.TableBytes }},
	{Key: "frame_bytes", Title: "frame size", Unit: Bytes, static: func(s results.Static) int { return s.FrameBytes }},
	{Key: "blocks", Title: "blocks", static: func(s results.Static) int { return s.Blocks }},
	{Key: "edges", Title: "edges", static: func(s results.Static) int { return s.Edges }},
	{Key: "phis", Title: "phis", static: func(s results.Static) int { return s.Phis }},
	{Key: Spills, Title: "spills", static: func(s results.Static) int { return s.Spills }},
	{Key: Reloads, Title: "reloads", static: func(s results.Static) int { return s.Reloads }},
	{Key: MemoryLocals, Title: "locals in memory", static: func(s results.Static) int { return s.MemoryLocals }},
	{Key: RunTime, Title: "run time", Unit: Nanoseconds, Geomean: true, samples: func(s results.Samples) []float64 { return s.RunNs }},
	{Key: RunTimeAlone, Title: "run time, alone", Unit: Nanoseconds, Geomean: true, samples: aloneIfAlsoSideBySide},
	{Key: CompileTime, Title: "compile time", Unit: Nanoseconds, Geomean: true,
		samples: func(s results.Samples) []float64 { return s.CompileNs }},
}

func aloneIfAlsoSideBySide(s results.Samples) []float64 {
	if len(s.SideBySideNs) == 0 {
		return nil
	}
	return s.RunNs
}

// Metric returns the metric that a key names. Any other key names a plain count.
func (k Key) Metric() Metric {
	i := slices.IndexFunc(Metrics, func(m Metric) bool { return m.Key == k })
	if i < 0 {
		return Metric{Key: k, Title: string(k)}
	}
	return Metrics[i]
}

// Measure reads the metric from a cell. It returns nil if the cell is nil, failed, or lacks the
// metric. Cells of one workload must be given its name, so that their rounds stay paired.
func (m Metric) Measure(c *results.Cell, workload string) *Figure {
	switch {
	case c == nil || c.Status.Failed():
		return nil
	case m.Key == RunTime && len(c.SideBySideNs) > 0:
		return timedInTurns(c.SideBySideNs, workload+"/side by side")
	case m.Key == RunTimeAlone:
		return Timed(m.samples(c.Samples), workload+"/"+string(RunTime)) // in the peers' rounds
	case m.samples != nil:
		return Timed(m.samples(c.Samples), workload+"/"+string(m.Key))
	case m.dynamic != nil && c.Dynamic != nil:
		return Counted(float64(m.dynamic(*c.Dynamic)))
	case c.Static != results.Static{}:
		return m.measureStatic(c.Static)
	}
	return nil
}

// measure is Metric.Measure within one run. There the compiles of a round took turns, and so did the runs if they were side by side.
// One turn compiles functions of many workloads, so their compile times share a round's noise, and are resampled together.
func (v *Variant) measure(m Metric, c *results.Cell, workload string) *Figure {
	switch {
	case m.In(c) && m.Key == CompileTime:
		return timedInTurns(m.samples(c.Samples), string(m.Key))
	case m.In(c) && m.Key == RunTime && v.sideBySide && len(c.SideBySideNs) == 0:
		return timedInTurns(m.samples(c.Samples), workload+"/"+string(m.Key))
	}
	return m.Measure(c, workload)
}

// In reports whether Measure would find the metric in a cell, without the cost of resampling it.
func (m Metric) In(c *results.Cell) bool {
	if m.samples != nil {
		return c != nil && !c.Status.Failed() && stats.Timed(m.samples(c.Samples))
	}
	return m.Measure(c, "") != nil
}

// measureStatic reads a static metric, and returns nil for any other.
func (m Metric) measureStatic(s results.Static) *Figure {
	if m.static == nil {
		return nil
	}
	return Counted(float64(m.static(s)))
}
