package main

import (
	"time"

	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
)

// faulty holds passes that go wrong in each way that is not silent.
var faulty = []pass.Pass{
	{Name: "panics", Run: func(*pass.Context, *ir.Func) { panic("out of ideas") }},
	{Name: "breaks", Run: func(_ *pass.Context, f *ir.Func) { f.Entry().Reopen() }},
	{Name: "hangs", Limit: 200 * time.Millisecond, Run: func(c *pass.Context, _ *ir.Func) {
		for {
			c.Dominators()
		}
	}},
}
