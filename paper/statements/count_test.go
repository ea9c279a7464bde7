package main

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCount(t *testing.T) {
	// Each block's size is a power of two, so a total names its blocks.
	var (
		common   = block{file: "ehlab/pipeline/internal/opt/a.go", statements: 1}
		steady   = block{file: "ehlab/pipeline/internal/opt/b.go", statements: 2}
		lucky    = block{file: "ehlab/pipeline/flow/c.go", statements: 4}
		judge    = block{file: "ehlab/pipeline/internal/judges/check/d.go", statements: 8}
		ownOfA   = block{file: "ehlab/reprs/a/a.go", statements: 16}
		helper   = block{file: "ehlab/reprs/internal/h/h.go", statements: 32}
		borrowed = block{file: throwsFile, line: 1, statements: 64}
		toolkit  = block{file: throwsFile, line: 2, statements: 128}
	)
	ran := func(blocks ...block) profile {
		p := profile{}
		for _, b := range []block{common, steady, lucky, judge, ownOfA, helper, borrowed, toolkit} {
			p[b] = slices.Contains(blocks, b)
		}
		return p
	}
	got := count([]subject{
		{"a", []string{"ehlab/pipeline/flow", "ehlab/reprs/a"}, []profile{ran(common, steady, lucky, judge, borrowed), ran(common, steady)}},
		{"b", []string{"ehlab/reprs/internal/h"}, []profile{ran(common), ran(toolkit)}},
	})
	want := counts{Common: 1, Encodings: map[string]tally{
		"a": {Own: 16, Shared: 2 + 4, Steady: 2, ByPackage: map[string]int{"opt": 2}},
		"b": {Own: 32 + 64 + 128, ByPackage: map[string]int{}},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
