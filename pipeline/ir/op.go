package ir

// Op is an opcode. docs/ir.md gives the meaning of each.
type Op uint8

// The opcodes. Comments give the arguments, and the other fields of Value that are used.
const (
	OpDeleted Op = iota // dropped by Sweep
	OpForward           // x: replaced by x at the next Sweep

	OpConst     // Imm: sign-extended for I32, the IEEE bits for floats
	OpUndef     // encoded form: a value that no path that can run reads
	OpGlobal    // the address of Sym
	OpAddr      // the address of Local
	OpParam     // Imm: the index; only in the entry block
	OpException // the object being filtered or caught; only in a handler's entry block
	OpPhi       // one argument for each predecessor

	OpGet // Local
	OpSet // x; Local

	OpAdd // x, y; like all arithmetic, integers wrap
	OpSub
	OpMul
	OpDiv // integers fault on zero and on min / -1
	OpUDiv
	OpRem // integers only
	OpURem
	OpAnd
	OpOr
	OpXor
	OpShl // x, count: an I32, taken modulo the width
	OpShr
	OpUShr
	OpRotl
	OpAddOvf // x, y; these six fault on overflow
	OpSubOvf
	OpMulOvf
	OpUAddOvf
	OpUSubOvf
	OpUMulOvf
	OpNeg // x
	OpPopCount
	OpLeadingZeros // the width, for zero
	OpNot
	OpSqrt
	OpAbs
	OpFloor
	OpCeil
	OpRoundZero
	OpRoundEven
	OpCmp    // x, y; Cond; yields 0 or 1
	OpSelect // c, x, y: x if c is not zero

	OpNarrow     // x, cut to Mem and widened again
	OpSExt       // I32 to word
	OpZExt       // I32 to word
	OpTrunc      // word to I32
	OpIntToFloat // signed
	OpFloatToInt // signed and saturating; NaN gives 0
	OpFloatCast  // between F32 and F64
	OpBitcast    // between a float and the integer of its size

	OpLoad   // address; Mem, Imm (offset), Alias. Never faults: checks are instructions.
	OpStore  // address, x; Mem, Imm, Alias
	OpCopy   // to, from; Imm bytes. The two are the same or do not overlap.
	OpZero   // to; Imm bytes
	OpAlloca // size: zeroed bytes that live until the function returns

	OpNullCheck   // x
	OpBoundsCheck // index, length: faults unless index < length, unsigned
	OpCheck       // c; raises the Fault in Imm if c is not zero
	OpFaults      // encoded form: x, y; yields 1 if the division or checked arithmetic in Imm would fault on them

	OpNew      // Sym: a zeroed object of the class
	OpNewArray // length (I32); Sym. A negative length overflows.
	OpLength   // array, not null
	OpIsInst   // object; Sym. Null is an instance of nothing.
	OpMethod   // object, not null: its function for the selector in Sym

	OpCall         // arguments; Sym
	OpCallIndirect // function, arguments

	// The dialects, in functions that have Dialects set.
	OpNewException // the value, or a struct's address; Sym. Yields an exception that must be thrown.
	OpBeginCatch   // Sym: the class of the catch that it starts. Yields a token.
	OpCatchPtr     // token: a pointer to the caught value, whatever its type
	OpCatchCopy    // a local's address, a catch_ptr: catches by value
	OpRethrow      // token: the same exception, to be thrown again
	OpEndCatch     // token
	OpNewOwned     // Sym
	OpCopyValue    // an owned value or a borrow: another owner of the object
	OpBeginBorrow  // an owned value
	OpEndBorrow    // a borrow
	OpDestroy      // an owned value
	OpGive         // an owned value: a plain reference that carries the ownership
	OpTake         // a reference that was given: an owned value again

	OpJump
	OpBranch // c: to Succs[0] if c is not zero, else Succs[1]
	OpSwitch // x: to Succs[1+x] if there is one, else Succs[0]
	OpReturn // the result, if any; never inside a region
	OpThrow  // object, not null
	OpUnreachable
	OpGuard    // opens Block.Region: Succs[0] is the try, and a virtual edge leads to each handler
	OpLeave    // crosses one region, out of its try or a catch
	OpResume   // ends a finally or fault; with a verdict as its argument, a filter
	OpDispatch // encoded form: goes to the continuation pending in Block.Region, else to Succs[0]
	OpUnwind   // encoded form: goes on with the exception in flight in Block.Region
	OpPick     // encoded form: goes to the catch of Block.Region that takes the exception, or passes it on
	OpRaise    // encoded form: the number of a Fault, which it throws

	opCount
)

// shape groups the opcodes that are written and type-checked alike.
type shape uint8

const (
	special   shape = iota
	numeric2        // two operands of the result's type
	integer2        // the same, integers only
	shift           // an integer and an I32
	numeric1        // one operand of the result's type
	integer1        // the same, integers only
	float1          // the same, floats only
	converter       // one operand of another type
)

type opFlags uint8

const (
	pure opFlags = 1 << iota
	commutes
	throws
	effect
)

var ops = [opCount]struct {
	name  string
	shape shape
	flags opFlags
}{
	OpDeleted: {"deleted", special, 0}, OpForward: {"forward", special, 0},
	OpConst: {"const", special, pure}, OpUndef: {"undef", special, pure},
	OpGlobal: {"global", special, pure}, OpAddr: {"addr", special, pure},
	OpParam: {"param", special, 0}, OpException: {"exception", special, 0}, OpPhi: {"phi", special, 0},
	OpGet: {"get", special, 0}, OpSet: {"set", special, effect},

	OpAdd: {"add", numeric2, pure | commutes}, OpSub: {"sub", numeric2, pure},
	OpMul: {"mul", numeric2, pure | commutes}, OpDiv: {"div", numeric2, pure | throws},
	OpUDiv: {"udiv", integer2, pure | throws}, OpRem: {"rem", integer2, pure | throws},
	OpURem: {"urem", integer2, pure | throws}, OpAnd: {"and", integer2, pure | commutes},
	OpOr: {"or", integer2, pure | commutes}, OpXor: {"xor", integer2, pure | commutes},
	OpShl: {"shl", shift, pure}, OpShr: {"shr", shift, pure},
	OpUShr: {"ushr", shift, pure}, OpRotl: {"rotl", shift, pure},
	OpAddOvf: {"add.ovf", integer2, pure | commutes | throws}, OpSubOvf: {"sub.ovf", integer2, pure | throws},
	OpMulOvf:  {"mul.ovf", integer2, pure | commutes | throws},
	OpUAddOvf: {"uadd.ovf", integer2, pure | commutes | throws}, OpUSubOvf: {"usub.ovf", integer2, pure | throws},
	OpUMulOvf: {"umul.ovf", integer2, pure | commutes | throws},
	OpNeg:     {"neg", numeric1, pure}, OpNot: {"not", integer1, pure},
	OpPopCount: {"popcount", integer1, pure}, OpLeadingZeros: {"clz", integer1, pure},
	OpSqrt: {"sqrt", float1, pure}, OpAbs: {"abs", float1, pure},
	OpFloor: {"floor", float1, pure}, OpCeil: {"ceil", float1, pure},
	OpRoundZero: {"roundzero", float1, pure}, OpRoundEven: {"roundeven", float1, pure},
	OpCmp: {"cmp", special, pure}, OpSelect: {"select", special, pure},

	OpNarrow: {"narrow", special, pure}, OpSExt: {"sext", converter, pure}, OpZExt: {"zext", converter, pure},
	OpTrunc: {"trunc", converter, pure}, OpIntToFloat: {"itof", converter, pure},
	OpFloatToInt: {"ftoi", converter, pure}, OpFloatCast: {"fcast", converter, pure},
	OpBitcast: {"bitcast", converter, pure},

	OpLoad: {"load", special, 0}, OpStore: {"store", special, effect}, OpCopy: {"copy", special, effect},
	OpZero: {"zero", special, effect}, OpAlloca: {"alloca", special, 0},

	OpNullCheck: {"nullcheck", special, pure | throws}, OpBoundsCheck: {"boundscheck", special, pure | throws},
	OpCheck: {"check", special, pure | throws}, OpFaults: {"faults", special, pure},

	OpNew: {"new", special, 0}, OpNewArray: {"newarray", special, throws}, OpLength: {"length", special, pure},
	OpIsInst: {"isinst", special, pure}, OpMethod: {"method", special, pure},
	OpCall: {"call", special, effect | throws}, OpCallIndirect: {"calli", special, effect | throws},

	OpNewException: {"new_exception", special, effect}, OpBeginCatch: {"begin_catch", special, effect},
	OpCatchPtr: {"catch_ptr", special, 0}, OpCatchCopy: {"catch_copy", special, effect},
	OpRethrow: {"rethrow", special, effect}, OpEndCatch: {"end_catch", special, effect},
	OpNewOwned: {"new_owned", special, effect}, OpCopyValue: {"copy_value", special, effect},
	OpBeginBorrow: {"begin_borrow", special, effect}, OpEndBorrow: {"end_borrow", special, effect},
	OpDestroy: {"destroy", special, effect}, OpGive: {"give", special, effect}, OpTake: {"take", special, effect},

	OpJump: {"jump", special, effect}, OpBranch: {"branch", special, effect}, OpSwitch: {"switch", special, effect},
	OpReturn: {"return", special, effect}, OpThrow: {"throw", special, effect | throws},
	OpUnreachable: {"unreachable", special, effect}, OpGuard: {"guard", special, effect},
	OpLeave: {"leave", special, effect}, OpResume: {"resume", special, effect},
	OpDispatch: {"dispatch", special, effect}, OpUnwind: {"unwind", special, effect},
	OpPick: {"pick", special, effect}, OpRaise: {"raise", special, effect | throws},
}

func (op Op) String() string { return ops[op].name }

func opNames() (names []string) {
	for op := range opCount {
		names = append(names, op.String())
	}
	return names
}

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return op >= OpJump }

// IsPure reports whether op's result, or its fault, depends on its operands alone. A pure
// instruction may still need a check before it: OpLength and OpMethod read through their operand.
func (op Op) IsPure() bool { return ops[op].flags&pure != 0 }

// Commutes reports whether op's two operands may be swapped.
func (op Op) Commutes() bool { return ops[op].flags&commutes != 0 }

// IsLiteral reports whether op is a constant or an address: it has no operands, and is written in place.
func (op Op) IsLiteral() bool { return op >= OpConst && op <= OpAddr }
