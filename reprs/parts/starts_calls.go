package parts

import (
	"fmt"
	"slices"

	"ehlab/pipeline/ir"
)

// EachCall gives an unwind edge only to a call, an allocation or a throw. A check in a try becomes a branch,
// whose failing arm raises the fault. Just before selection the branches become checks again, as in LLVM's
// pass for implicit null checks, so that the machine can trap.
type EachCall struct{ EachThrow }

func (EachCall) String() string { return "each call and throw, a check being a branch" }

// Draw implements Start.
func (start EachCall) Draw(f *ir.Func) {
	for _, b := range f.Blocks {
		if b.Scope.Try() != nil {
			branchOnEachCheck(b)
		}
	}
	start.EachThrow.Draw(f)
}

// branchOnEachCheck cuts b up from its end. Arithmetic stays behind its branch, where it cannot fault.
func branchOnEachCheck(b *ir.Block) {
	for i, check := range slices.Backward(b.Values) {
		if !check.IsCheck() {
			continue
		}
		rest := b.Split(i)
		arm := b.Func.NewBlock(b.Scope)
		arm.EndRaise(check)
		b.End(ir.OpBranch, b.Failure(check), arm, rest)
		if check.Type == ir.Void {
			rest.Values = rest.Values[1:]
		} else {
			check.NoFault = true
		}
	}
}

// Verify implements Start.
func (start EachCall) Verify(f *ir.Func) error {
	for _, b := range f.Blocks {
		if site := b.Site(); site != nil && site.IsCheck() {
			return fmt.Errorf("the check in block %d has an unwind edge", b.ID)
		}
	}
	return start.EachThrow.Verify(f)
}

// restoreChecks turns the branches to each failing arm back into checks. The arm then lies on their unwind edges.
func restoreChecks(f *ir.Func) {
	for _, arm := range f.Blocks {
		if arm.Term().Op != ir.OpRaise {
			continue
		}
		checks := checksBefore(arm)
		if checks == nil {
			continue // the backend can take the branches as they are
		}
		for i, from := range slices.Clone(arm.Preds) {
			restoreCheck(from, checks[i])
		}
		if arm.Landing() != nil {
			passOn(arm)
		}
	}
	f.Sweep()
}

// checksBefore has a check for each edge into arm. It is nil unless each is from a branch that stands for one.
func checksBefore(arm *ir.Block) (checks []*ir.Value) {
	for _, from := range arm.Preds {
		if from.FailingArm() != arm || from.AsCheck() == nil {
			return nil
		}
		checks = append(checks, from.AsCheck())
	}
	return checks
}

// restoreCheck ends b with check, in the scope of b's failing arm.
func restoreCheck(b *ir.Block, check *ir.Value) {
	arm := b.FailingArm()
	if b.Scope != arm.Scope {
		tail := b.Split(len(b.Values) - 1)
		b.End(ir.OpJump, nil, tail)
		tail.Scope = arm.Scope
		b = tail
	}
	b.Append(check)
	reuseResult(check, b.Succs[1])
	if check.Type != ir.Void && len(b.Succs[1].Preds) > 1 {
		b.SplitEdge(1)
	}
	var carried []*ir.Value
	for _, phi := range arm.Phis() {
		carried = append(carried, phi.Args[b.Out(0).PredIndex()])
	}
	b.RemoveEdge(0)
	b.Term().Reset(ir.OpJump)
	if arm.Landing() == nil {
		return
	}
	b.AddThrowEdge(arm, ir.EdgeUnwind)
	for i, phi := range arm.Phis() {
		phi.Args = append(phi.Args, carried[i])
	}
}

// reuseResult lets check stand in for the arithmetic that followed its branch.
func reuseResult(check *ir.Value, next *ir.Block) {
	isSame := func(v *ir.Value) bool {
		return v.NoFault && v.Op == check.Op && slices.EqualFunc(v.Args, check.Args, func(x, y *ir.Value) bool {
			return x.Resolve() == y.Resolve()
		})
	}
	if i := slices.IndexFunc(next.Values, isSame); i >= 0 && len(next.Preds) == 1 {
		next.Values[i].Forward(check)
	}
}

// passOn makes arm jump to where it would have thrown.
func passOn(arm *ir.Block) {
	e := arm.ThrowEdge()
	landing := e.To()
	for _, phi := range landing.Phis() {
		phi.Args = append(phi.Args, phi.Args[e.PredIndex()])
	}
	arm.AddEdge(landing)
	arm.ThrowEdge().Remove()
	arm.Term().Reset(ir.OpJump)
	arm.Scope = landing.Scope
}
