// Package dualedge is the encoding that DistIL shipped. Each leave keeps its edge past the finally,
// and the finally's resume has edges to the same continuations.
//
//	     guard ·········> pad
//	       │               │
//	      try           finally
//	     ╱   ╲             │
//	leave     leave     resume
//	  │         │       ╱    │
//	  │       next2 <──╯     │
//	next1 <──────────────────╯          ── real edge   ··· virtual edge
//
// What was born before the try is live in the finally by the edges alone, and what the finally
// writes reaches its continuations as a phi. The machine comes only by the resume's edge, so such a
// phi takes the resume's argument, unless that is undefined: then the finally has left the leave's alone.
//
// The finally still seems to be entered only from its guard. So it reads what the try wrote through
// memory, and a value that is born in the try and used after it needs finally-liveness.
package dualedge
