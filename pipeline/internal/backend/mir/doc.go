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
// A Move copies the contents of Src[0].Loc to Dst.Loc and defines nothing. A phi is no code: at
// the end of a predecessor, the place that holds the phi's argument comes to hold its Dst.
//
// A block ends by going to one of its Targets. Leave goes to the body of its region's finally,
// and Dispatch then goes to the Continuation of the Leave that was taken, or to Targets[0] if the
// finally was entered at its pad. Unwind goes on with the second pass from its block's scope.
// A handler or filter starts at Func.Pads with every register destroyed, and spill slots intact.
package mir
