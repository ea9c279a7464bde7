// Package lateunwind is explicitexit until the checks have been eliminated and hoisted, and unwindedge from then on.
//
//	     guard ·········> pad                   call ═══════════╗
//	       │               │                      │             ║
//	  call; call           │                    call ═════════> pad
//	     ╱   ╲             │                    ╱   ╲            │
//	leave     leave        │       =>      leave     leave       │
//	     ╲      │      ╱───┘                    ╲      │      ╱──┘
//	         finally                                finally
//	            │                                      │
//	        dispatch                               dispatch
//	      ╱     │     ╲                          ╱     │     ╲
//	 next1    next2    unwind               next1    next2    unwind ══>
//
// Most checks are removed, and never get an edge, and the allocator sees every way to a handler. In
// return, the passes before the change must know what they must under a guard.
package lateunwind
