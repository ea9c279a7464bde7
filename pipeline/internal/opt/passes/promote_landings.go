package passes

import (
	"ehlab/pipeline/internal/opt/container"
	"ehlab/pipeline/ir"
)

// A phi at a landing has an argument for each instruction that may throw. So n locals that a try writes and its catch reads,
// across n calls, take n² arguments, and can take as many copies. A function gets a ration of those in proportion to its
// size. Once that is spent, only short-lived locals are promoted, and the others stay in memory.

const (
	freeLandingArguments     = 8192
	landingArgumentsPerBlock = 8
	// shortLife is the most blocks in which a short-lived local is live.
	shortLife = 32
)

// hasThrowIntoIt is true of a landing wherever that has phis, and takes no time.
func hasThrowIntoIt(b *ir.Block) bool { return len(b.Preds) > 1 && (b.IsPad() || b.In(0).IsThrow()) }

// landingRation is how many more arguments the phis at f's landings may have.
func landingRation(f *ir.Func) int {
	ration := freeLandingArguments + landingArgumentsPerBlock*len(f.Blocks)
	if !f.HasThrowEdges() {
		return ration
	}
	for _, b := range f.Blocks {
		if hasThrowIntoIt(b) {
			ration -= len(b.Phis()) * len(b.Preds)
		}
	}
	return ration
}

// isShortLived reports whether l is live in few blocks, and at no landing.
func (p *Promoter) isShortLived(l *ir.Local) bool {
	p.markWrites(l)
	p.unboundWalks()
	p.startWalk(l)
	for walked := 0; len(p.work) > 0; walked++ {
		b := container.Pop(&p.work)
		if walked == shortLife || hasThrowIntoIt(b) {
			p.work = p.work[:0]
			return false
		}
		p.reachPreds(b)
	}
	return true
}
