// Package unwindedge is the encoding of LLVM and Cranelift. There are no guards: an instruction that
// may throw in a try ends its block, with a real unwind edge to the region's landing.
//
//	     call ═══════════╗
//	       │             ║
//	     call ═════════> pad  (phis)
//	     ╱   ╲            │
//	leave     leave       │
//	     ╲      │      ╱──┘
//	         finally
//	            │
//	         resume
//	            │
//	        dispatch
//	      ╱     │     ╲
//	 next1    next2    unwind ══> the next region out       ── normal edge   ══ unwind edge
//
// A handler gets its values as any join does, and the copies and spills that only it needs are made
// on the unwind edges. In return a try has about twice the blocks, and the result of an instruction
// that may throw holds only along its normal edge.
//
// A filter runs in the first pass, where no edge leads, so what it shares stays in memory. That is
// all that it needs handler-locals for; handler-memory covers what filters write.
package unwindedge
