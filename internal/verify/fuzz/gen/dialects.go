package gen

import (
	_ "embed"
	"slices"
)

//go:embed dialects.ehir
var dialectSupport string

// The shapes of typed catches and ownership.
const (
	CatchByValue     Shape = "typed catch by value"
	CatchByReference Shape = "typed catch by reference"
	CatchPointer     Shape = "typed catch of a pointer"
	CatchBase        Shape = "typed catch of a base class"
	TypedRethrow     Shape = "typed rethrow"
	OwnedCleanup     Shape = "destroy in a finally or fault"
	OwnedPhi         Shape = "owned phi"
	Reborrow         Shape = "reborrow phi"
	OwnedLoop        Shape = "owned phi in a loop"
)

var dialectShapes = []Shape{
	CatchByValue, CatchByReference, CatchPointer, CatchBase, TypedRethrow, OwnedCleanup, OwnedPhi, Reborrow, OwnedLoop,
}

// hasDialects holds for one seed in three. A function with a dialect is never inlined, so the
// other programs do without.
func hasDialects(seed uint64) bool { return seed%3 == 0 }

func (f *function) dialect() {
	if !f.dialects {
		f.assign()
		return
	}
	pick(f, f.typedCatch, f.typedCatch, f.typedCatch, f.ownedScope, f.ownedJoin, f.ownedJoin, f.ownedLoop)()
}

// protected writes statements that may do anything, and then ends, whichever way they go out.
func (f *function) protected(shape Shape, write, ends func()) {
	handler, after, finally := f.fresh("cleanup"), f.fresh("after"), f.chance(50)
	try := func() {
		write()
		f.emit("leave %s", after)
	}
	if finally {
		f.guard([]string{"finally " + handler}, context{finally: true}, try)
	} else {
		f.sealed(func() { f.guard([]string{"fault " + handler}, context{}, try) })
	}
	f.arm(handler, func() {
		f.mark(shape)
		ends()
		f.emit("resume")
	})
	if f.open(after); !finally {
		ends()
	}
}

// sealed writes statements that have no way out but an exception.
func (f *function) sealed(write func()) {
	open := f.contexts
	f.contexts = slices.Clone(open)
	for i := range f.contexts {
		f.contexts[i].target = ""
	}
	write()
	f.contexts = open
}
