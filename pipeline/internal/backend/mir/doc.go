// Package mir is the machine IR in which instruction selection, the register allocator, its
// checker and the emitter meet. It knows no encoding.
//
// Selection makes it in SSA form over virtual registers, with the graph that the encoding built.
// The allocator gives every operand a Loc and inserts Move instructions, and keeps the virtual
// registers and the phis as its claim of which value each operand is.
//
// What an allocated instruction does, in order:
//
//  1. It reads each of Src that is used, and each of its Args unless it is Enter.
//  2. It destroys Op.Clobbers, and may throw if MayThrow. No Src of an instruction that is not a
//     call may be in a clobbered register.
//  3. It writes Dst, and Enter writes its Args. A source for which Op.ReadsLate holds is read
//     after that, so it may share Dst's place only if Src[0] does too.
//
// A Move copies the contents of Src[0].Loc to Dst.Loc and defines nothing. A constant or an Undef
// may be made any number of times, and straight into a slot. A phi is no code: at
// the end of a predecessor, the place that holds the phi's argument comes to hold its Dst.
//
// A block ends by going to one of its Targets. Leave goes to the body of its region's finally,
// and Dispatch then goes to the Continuation of the Leave that was taken, or to Targets[0] if the
// finally was entered at its pad. Unwind goes on with the second pass from its block's scope.
//
// An exception from a block that Unwinds goes to its Landing, and from there by Jumps and Picks to
// a pad. Any other goes straight to Func.Pads. Func.LostAtLanding is destroyed on entry to each
// block that IsLanding, and before the copies of a call's unwind edge too. On entry to a filter all
// registers are. Spill slots stay intact.
package mir
