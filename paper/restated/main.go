// Command restated shows how far the probes' matrix rests on what the encodings state about themselves.
// It keeps each graph, changes the statements, runs the probes again and prints the outcomes as JSON,
// by restatement, encoding and probe. From the repository's root, on linux/amd64:
//
//	go run ./paper/restated > paper/restated.json
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"ehlab/internal/base/progress"
	"ehlab/internal/results"
	"ehlab/internal/verify/probe"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/probes"
	"ehlab/reprs"
)

// described is a built-in encoding: each states its effects.
type described interface {
	eh.Encoding
	eh.Describer
}

// noneEscape lists no escaping local, because embedding hides the encoding's own list.
type noneEscape struct{ described }

// crossingEscape lists each local that is used in more than one scope, besides the encoding's own.
type crossingEscape struct{ described }

func (e crossingEscape) EscapingLocals(f *ir.Func) []*ir.Local {
	escaping := ownEscaping(e.described, f)
	scopeOf := map[*ir.Local]*ir.Scope{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Local == nil {
				continue
			}
			if scope, seen := scopeOf[v.Local]; seen && scope != b.Scope {
				escaping = append(escaping, v.Local)
			}
			scopeOf[v.Local] = b.Scope
		}
	}
	return escaping
}

// insideEscape lists each local that a try or a handler touches.
type insideEscape struct{ described }

func (insideEscape) EscapingLocals(f *ir.Func) (escaping []*ir.Local) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Local != nil && b.Scope != f.Entry().Scope {
				escaping = append(escaping, v.Local)
			}
		}
	}
	return escaping
}

// plainExits calls the ways into and out of a finally plain jumps, so that only its edges speak for it.
type plainExits struct{ described }

func (e plainExits) ExitEffects(b *ir.Block) eh.Effects {
	endsFinally := b.Term().Op == ir.OpResume && b.Scope.Kind == ir.ScopeFinally
	if endsFinally || b.LeavesThroughFinally() {
		return eh.Effects{}
	}
	return e.described.ExitEffects(b)
}

func (e plainExits) EscapingLocals(f *ir.Func) []*ir.Local { return ownEscaping(e.described, f) }

func ownEscaping(e described, f *ir.Func) []*ir.Local {
	if escaper, ok := e.(eh.Escaper); ok {
		return escaper.EscapingLocals(f)
	}
	return nil
}

// outcomes is keyed by encoding, and then by probe.
type outcomes map[string]map[string]results.ProbeOutcome

func rerun(passes []pass.Pass, restate func(described) eh.Encoding) outcomes {
	o := probe.Options{Passes: passes, Display: progress.New(os.Stderr)}
	found := outcomes{}
	for _, e := range reprs.All() {
		o.Encodings = append(o.Encodings, restate(e.(described)))
		found[e.Name()] = map[string]results.ProbeOutcome{}
	}
	matrix, err := probe.Run(context.Background(), o)
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range matrix.Cells {
		found[cell.Encoding][cell.Pass] = cell.Outcome
	}
	return found
}

func main() {
	log.SetFlags(0)
	if !pipeline.CanRunNative {
		log.Fatal("restated: a silent failure shows only on linux/amd64")
	}
	var all, onLocals []pass.Pass
	for _, p := range probes.All() {
		all = append(all, p.Pass)
		if p.Name == "ssa-promote" || p.Name == "share-slots" { // no other asks which locals escape
			onLocals = append(onLocals, p.Pass)
		}
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "\t")
	err := out.Encode(map[string]outcomes{
		"none-escape":     rerun(onLocals, func(e described) eh.Encoding { return noneEscape{e} }),
		"crossing-escape": rerun(onLocals, func(e described) eh.Encoding { return crossingEscape{e} }),
		"inside-escape":   rerun(onLocals, func(e described) eh.Encoding { return insideEscape{e} }),
		"plain-exits":     rerun(all, func(e described) eh.Encoding { return plainExits{e} }),
	})
	if err != nil {
		log.Fatal(err)
	}
}
