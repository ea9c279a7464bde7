package dialects

import (
	"slices"

	"ehlab/pipeline/ir"
)

// The unsound versions of the dialects' passes. Each runs only when its safeguard is off.

// lowerWithTwoMeanings follows the Itanium C++ ABI too closely: for a caught pointer, the result of
// catch_ptr is that pointer, not its address. catch_copy knows, and so is still right. Any other
// user of the result, such as forward-catch, is one level too deep.
func (l *lowerer) lowerWithTwoMeanings(v *ir.Value) (done bool) {
	if v.Op != ir.OpCatchPtr && v.Op != ir.OpCatchCopy {
		return false
	}
	source := v.Args[len(v.Args)-1] // the token, or the catch_ptr
	l.caught[v] = l.caught[source]
	if l.caught[v].Type != ir.Ptr {
		return false
	}
	if v.Op == ir.OpCatchPtr {
		v.Forward(l.load(ir.Ptr, l.payload(source)))
	} else {
		l.store(ir.Ptr, v.Args[0], 0, source)
	}
	return true
}

// orderEndsByPhi is the order of a pass that takes the dead phis one at a time, and puts what ends
// each just before the terminator. A borrow may then end after its owner, and destroys change places.
func orderEndsByPhi(b *ir.Block, ends []*ir.Value) {
	phiPosition := func(end *ir.Value) int { return slices.Index(b.Values, end.Args[0]) }
	slices.SortFunc(ends, func(x, y *ir.Value) int { return phiPosition(x) - phiPosition(y) })
}
