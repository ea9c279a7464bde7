// A plug-in as it was written against commit 962f11b. It is never edited.
//
// `mylab api FILE` uses the compiler as a library. Any other command line goes to the lab.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"

	"ehlab/lab"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
	"ehlab/reprs/implicit"
)

func main() {
	if len(os.Args) == 3 && os.Args[1] == "api" {
		useAPI(os.Args[2])
		return
	}
	lab.Main(encodings()...)
}

func encodings() []eh.Encoding { return []eh.Encoding{byHand{}, toGuard{}, wrapped{}} }

// wrapped borrows a built-in encoding.
type wrapped struct{ implicit.Encoding }

func (wrapped) Name() string { return "wrapped" }

// byHand leads each leave into the finally and the resume to each continuation. It writes the lists
// of edges itself.
type byHand struct{}

func (byHand) Name() string { return "byhand" }

func (byHand) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.HandlerMemory, eh.HandlerLoops}
}

func link(from, to *ir.Block) {
	from.Succs = append(from.Succs, to)
	to.Preds = append(to.Preds, from)
}

func unlink(from, to *ir.Block) {
	at := slices.Index(from.Succs, to)
	from.Succs = slices.Delete(from.Succs, at, at+1)
	at = slices.Index(to.Preds, from)
	to.Preds = slices.Delete(to.Preds, at, at+1)
	for _, phi := range to.Phis() {
		phi.Args = slices.Delete(phi.Args, at, at+1)
	}
}

func (byHand) Encode(f *ir.Func) {
	for _, ends := range eh.FindEnds(f) {
		for _, leave := range ends.Leaves {
			next := leave.Succs[0]
			unlink(leave, next)
			link(leave, ends.Region.FinallyBody())
			for _, resume := range ends.Resumes {
				link(resume, next)
			}
		}
	}
}

func (byHand) RemoveRegion(_ *ir.Func, r *ir.Region) {
	if !r.HasFinally() {
		return
	}
	body := r.FinallyBody()
	for _, leave := range slices.Clone(body.Preds) {
		if next := leave.Continuation; next != nil {
			unlink(next.Preds[0], next)
			unlink(leave, body)
			link(leave, next)
		}
	}
}

func (byHand) Verify(f *ir.Func) error {
	for _, ends := range eh.FindEnds(f) {
		guard := ends.Region.Guard
		if !guard.IsGuard() || guard.Region != ends.Region || len(guard.VirtualSuccs()) != len(ends.Region.Handlers) {
			return fmt.Errorf("region %d has lost its guard", ends.Region.ID)
		}
		for _, resume := range ends.Resumes {
			if len(resume.RealSuccs()) != len(ends.Leaves) {
				return resume.Term().Errorf("has %d targets for %d leaves", len(resume.Succs), len(ends.Leaves))
			}
		}
	}
	return nil
}

// toGuard leads each resume back to its region's guard.
type toGuard struct{}

func (toGuard) Name() string { return "toguard" }

func (toGuard) Safeguards() []eh.Safeguard {
	return []eh.Safeguard{
		eh.HandlerLocals, eh.FinallyWrites, eh.HandlerLiveness, eh.FinallyLiveness,
		eh.HandlerMemory, eh.HandlerLoops, eh.FalseLoops,
	}
}

func (toGuard) Encode(f *ir.Func) {
	for _, b := range f.Blocks {
		if b.Term().Op == ir.OpResume && b.Scope.Kind != ir.ScopeFault {
			b.AddVirtualEdge(b.Scope.Region.Guard)
		}
	}
}

func (toGuard) RemoveRegion(_ *ir.Func, r *ir.Region) {
	for _, pred := range slices.Clone(r.Guard.Preds) {
		if pred.IsVirtualEdge(r.Guard) {
			pred.RemoveEdge(0)
		}
	}
}

func (toGuard) Verify(f *ir.Func) error {
	dominators := flow.FindDominators(f)
	for _, ends := range eh.FindEnds(f) {
		for _, resume := range ends.Resumes {
			if !dominators.Dominates(ends.Region.Guard, resume) {
				return fmt.Errorf("the guard does not dominate block %d", resume.ID)
			}
		}
	}
	return nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func useAPI(file string) {
	program := must(pipeline.LoadText(file, must(os.ReadFile(file))))
	var interpreted bytes.Buffer
	status := must(program.Interpret(context.Background(), pipeline.InterpretOptions{Stdout: &interpreted, Stderr: os.Stderr}))
	fmt.Printf("interpreted: %q, status %d\n", interpreted.String(), status)

	f := program.Module().Func("work")
	fmt.Printf("work: %d regions, %d loops\n", len(f.Regions), len(flow.FindLoops(f, nil).All()))
	for _, e := range append(encodings(), reprs.All()[:4]...) {
		fmt.Printf("%s: %q\n", e.Name(), run(program, e))
	}
	fmt.Printf("built: %q\n", run(must(pipeline.NewProgram(build())), byHand{}))

	_, err := pipeline.CompileFunc(f, pipeline.Options{Encoding: refuses{}, Check: true})
	var failure *pipeline.PassError
	if errors.As(err, &failure) {
		fmt.Printf("refused: %s after %s, crashed %t\n", failure.Func, failure.Pass, failure.Crashed)
	}
}

type refuses struct{ implicit.Encoding }

func (refuses) Verify(*ir.Func) error { return errors.New("no") }

func run(program *pipeline.Program, e eh.Encoding) []byte {
	options := pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, Registers: pipeline.MinRegisters, Check: true}
	options.Observe = func(s pipeline.Snapshot) {
		if s.Pass == "encode" && !s.IR.Encoded {
			log.Fatal("encode left the neutral form")
		}
	}
	compiled := must(program.Compile(options))
	if !slices.ContainsFunc(compiled.Funcs, func(f *pipeline.Func) bool { return f.FinallysAfter > 0 && f.HotBytes > 0 }) {
		log.Fatalf("no finally reached %s", e.Name())
	}
	path := "./" + e.Name() + ".exe"
	if err := os.WriteFile(path, must(compiled.Link(pipeline.LinkOptions{Shuffle: 1})), 0o755); err != nil {
		log.Fatal(err)
	}
	return must(exec.Command(path).Output())
}

// build makes try { print(1) } finally { print(2) } print(3), with its plain edges written by hand.
func build() *ir.Module {
	f := &ir.Func{Name: ir.MainFunc}
	entry, guard := f.NewBlock(nil), f.NewBlock(nil)
	region := f.NewRegion(nil)
	finally := f.AddHandler(region, ir.ScopeFinally, nil).Entry
	body, done := f.NewBlock(region.Try), f.NewBlock(nil)
	for i, b := range []*ir.Block{body, finally, done} {
		b.Add(ir.OpCall, ir.Void, b.Const(ir.I64, int64(i+1))).Sym = pipeline.Prelude().Func("print")
	}
	entry.End(ir.OpJump, nil)
	link(entry, guard)
	guard.EndGuard(region, body)
	body.End(ir.OpLeave, nil)
	link(body, done)
	finally.End(ir.OpResume, nil)
	done.End(ir.OpReturn, nil)
	if err := ir.Verify(f); err != nil {
		log.Fatal(err)
	}
	return &ir.Module{Base: pipeline.Prelude(), Funcs: []*ir.Func{f}}
}
