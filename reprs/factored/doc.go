// Package factored is the factored control flow graph of Jikes RVM (Choi, Grove, Hind and Sarkar,
// 1999). There are no guards. Each block of a try that may throw has one virtual edge to the
// region's landing, which stands for all of its instructions that may.
//
//	  call; call ········┐
//	       │             v
//	  call; call ·····> pad
//	     ╱   ╲           │
//	leave     leave      │
//	     ╲      │      ╱─┘
//	         finally
//	            │
//	         resume
//	            │
//	        dispatch
//	      ╱     │     ╲
//	 next1    next2    unwind ··> the next region out        ── real edge   ··· virtual edge
//
// Blocks stay whole, and the edges alone make liveness and loops right. But an edge leaves its block
// in the middle and can carry no copy. So a local that differs from one throw to the next is written
// through, and the stores of a block that throws may or may not have happened.
package factored
