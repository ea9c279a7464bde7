// Package calledge is the encoding in which only a call or a throw has an unwind edge. A check in a try
// is a branch, whose failing arm raises the fault.
//
//	  branch ──> raise ══╗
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
// What a check proves is what any branch proves, so a check that failed no longer seems to have passed
// in its catch. In return each check costs two blocks, and the passes that remove and hoist checks
// must do so for branches. Just before selection each becomes a check again, so that a null check traps.
package calledge
