package interp_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline/internal/judges/interp"
	"ehlab/pipeline/ir"
)

// The verifier rejects most of these programs, so each is made from a sound one after it is parsed.
func TestDialectTraps(t *testing.T) {
	const declarations = `class @Int holds i32
		class @Rude : @Owned method @deinit = @fail
		func @fail(ref) {
			check null 1
			return
		}
	`
	borrow := mainOf("%o = new_owned @Owned", "%b = begin_borrow %o", "end_borrow %b", "destroy %o")
	caught := mainOf("guard try, catch @Int caught", "try:", "%e = new_exception @Int, 1", "throw %e",
		"caught:", "%t = begin_catch @Int", "%p = catch_ptr %t", "end_catch %t", "leave done", "done:")
	delay := func(b *ir.Block, i int) { b.Values[i], b.Values[i+1] = b.Values[i+1], b.Values[i] }
	double := func(b *ir.Block, i int) { b.Insert(i, b.Values[i]) }
	for want, c := range map[string]struct {
		text  string
		op    ir.Op
		spoil func(*ir.Block, int)
	}{
		"a borrow of a @Owned outlives its owner":     {borrow, ir.OpEndBorrow, delay},
		"end_borrow of a @Owned that is not borrowed": {borrow, ir.OpEndBorrow, double},
		"destroy of a @Owned that has been released":  {borrow, ir.OpDestroy, double},
		"end_catch of a @Int that has been released":  {caught, ir.OpEndCatch, double},
		"catch_ptr of a @Int that has been released":  {caught, ir.OpCatchPtr, delay},
		"the deinit of @Rude throws":                  {text: mainOf("%o = new_owned @Rude", "destroy %o")},
		"call throws although it is marked as safe":   {text: mainOf("call @fail(null) nofault")},
		"take of a @Owned that was not given": {
			text: mainOf("%o = new_owned @Owned", "%r = give %o", "%a = take %r", "%b = take %r", "destroy %a", "destroy %b"),
		},
	} {
		m := irtest.Parse(t, declarations+c.text)
		if c.spoil != nil {
			_, err := interp.Run(t.Context(), m, interp.Options{})
			assert.NoError(t, err, want)
			for _, b := range m.Func(ir.MainFunc).Blocks {
				if i := slices.IndexFunc(b.Values, func(v *ir.Value) bool { return v.Op == c.op }); i >= 0 {
					c.spoil(b, i)
				}
			}
		}
		_, err := interp.Run(t.Context(), m, interp.Options{})
		assert.ErrorIs(t, err, interp.ErrTrap)
		assert.ErrorContains(t, err, want)
	}
}
