// Package dumpview shows one function's way through the pipeline: as one HTML page with the
// encodings side by side, pass by pass, and as Graphviz text.
//
// It shows whatever it is handed, and must not know any encoding or pass by name.
package dumpview

import (
	"fmt"
	"io"

	"ehlab/internal/measure/turns"
	"ehlab/internal/report/graph"
	"ehlab/pipeline"
)

// Trace is one function under one encoding, after each pass.
type Trace struct {
	Encoding string

	steps    []step
	recorder turns.Recorder
	compiled *pipeline.Func // nil until Finish, and after a failure
}

// errorStep stands for a pass in the step that ends a failed trace.
const errorStep = "error"

type step struct {
	pass     string
	text     string
	achieved []turns.Count
	graph    *graph.Graph      // nil from selection on
	origins  []pipeline.Origin // nil before it
}

// Observe keeps a snapshot. It suits pipeline.Options.Observe when one function is compiled.
func (t *Trace) Observe(s pipeline.Snapshot) {
	kept := step{pass: s.Pass, text: s.Text(), achieved: t.recorder.Observe(s)}
	last := len(t.steps) - 1
	switch {
	case s.IR == nil:
		kept.origins = s.Origins()
	case last >= 0 && t.steps[last].text == kept.text:
		kept.text = t.steps[last].text
		kept.graph = t.steps[last].graph
	default:
		kept.graph = graph.New(s.IR)
	}
	t.steps = append(t.steps, kept)
}

// Finish ends the trace with the result of the compilation.
func (t *Trace) Finish(compiled *pipeline.Func, err error) {
	if err != nil {
		t.steps = append(t.steps, step{pass: errorStep, text: err.Error()})
		return
	}
	t.compiled = compiled
}

// Size words a compiled function's size, as reports count it.
func Size(f *pipeline.Func) string {
	return fmt.Sprintf("%d bytes: %d hot, %d cold, %d of tables; frame %d; spills %d, reloads %d",
		totalBytes(f), f.HotBytes, f.ColdBytes, f.TableBytes, f.FrameBytes, f.Spills, f.Reloads)
}

func totalBytes(f *pipeline.Func) int { return f.HotBytes + f.ColdBytes + f.TableBytes }

// DOT writes, for Graphviz, the last graph that each trace recorded, side by side.
func DOT(w io.Writer, function string, traces []*Trace) error {
	var graphs []graph.Titled
	for _, t := range traces {
		var last step
		for _, s := range t.steps {
			if s.graph != nil {
				last = s
			}
		}
		if last.graph != nil {
			graphs = append(graphs, graph.Titled{Title: t.Encoding + " after " + last.pass, Graph: last.graph})
		}
	}
	return graph.DOT(w, function, graphs)
}
