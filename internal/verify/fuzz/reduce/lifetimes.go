package reduce

import "ehlab/pipeline/ir"

// dropLifetimes removes an owned value with all that copies, borrows or ends it. The verifier lets
// none of them go alone.
var dropLifetimes = eachValue(func(_ *module, v *ir.Value) edit {
	if v.Op != ir.OpNewOwned && v.Op != ir.OpCopyValue && v.Op != ir.OpBeginBorrow {
		return nil
	}
	return func() { dropWithUsers(v) }
})

func dropWithUsers(v *ir.Value) {
	becomeConstant(v, 0)
	for _, b := range v.Block.Func.Blocks {
		for _, user := range b.Values {
			if len(user.Args) == 0 || user.Args[0] != v {
				continue
			}
			if user.Op.IsDialect() || user.Op == ir.OpLoad || user.Op == ir.OpStore {
				dropWithUsers(user)
			}
		}
	}
}
