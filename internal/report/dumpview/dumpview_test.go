package dumpview

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ehlab/internal/report/browsertest"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

const hostile = `<script>"a\b"&lt;`

const source = `
func @f(%n i32) i32 {
entry:
  guard try, finally cleanup
try:
  leave done
cleanup:
  resume
done:
  return %s
}`

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse("test.ehir", []byte(text), pipeline.Prelude())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func snapshot(pass string, f *ir.Func) pipeline.Snapshot {
	return pipeline.Snapshot{Pass: pass, IR: f, Text: f.String}
}

// traces makes two traces in which "idle" changes nothing, and "fold" changes only the second.
func traces(t *testing.T) []*Trace {
	before := parse(t, strings.Replace(source, "%s", "%n", 1)).Funcs[0]
	after := parse(t, strings.Replace(source, "%s", "7", 1)).Funcs[0]
	first, second := &Trace{Encoding: "first"}, &Trace{Encoding: hostile}
	for _, pass := range []string{"start", "idle", "fold", "idle"} {
		first.Observe(snapshot(pass, before))
	}
	second.Observe(snapshot("start", before))
	second.Observe(snapshot("idle", before))
	second.Observe(snapshot("fold", after))
	second.Fail(errors.New(hostile))
	return []*Trace{first, second}
}

func TestPageInABrowser(t *testing.T) {
	var page bytes.Buffer
	if err := HTML(&page, hostile, traces(t)); err != nil {
		t.Fatal(err)
	}
	b := browsertest.Open(t, page.Bytes())
	for selector, want := range map[string][]string{
		"h1, h2":                        {hostile, "first", hostile},
		"details[open] > summary":       {"start", "fold", "error"},
		"details:not([open]) > summary": {"idle unchanged", "idle unchanged"},
		"pre mark":                      {"  return 7"},
		"details:first-of-type section:first-child .scope":        {"try", "finally"},
		"details:first-of-type section:first-child .edge.virtual": {""},
	} {
		if got := b.Texts(selector); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
	b.Click(`section:nth-child(2) .block[data-name="done"]`)
	// The label and the leave name it, in each of the two passes that are shown.
	if len(b.Texts(".followed")) != 2 || !b.Holds(`CSS.highlights.get("followed").size === 4`) {
		t.Error("the clicked block is not followed through its column")
	}
}

func TestDOT(t *testing.T) {
	var out strings.Builder
	if err := DOT(&out, "f", traces(t)); err != nil {
		t.Fatal(err)
	}
	for part, times := range map[string]int{
		`label="<script>\"a\\b\"&amp;lt; after fold";`: 1, `label="finally";`: 2, `[label="done:\lreturn 7\l"];`: 1, " -> ": 6, "style=dashed": 2,
	} {
		if strings.Count(out.String(), part) != times {
			t.Errorf("want %s %d times in\n%s", part, times, &out)
		}
	}
}

func (b box) holds(inner box) bool {
	return b.x < inner.x && inner.x+inner.width < b.x+b.width && b.y < inner.y && inner.y+inner.height < b.y+b.height
}

func (b box) touches(other box) bool {
	return b.x <= other.x+other.width && other.x <= b.x+b.width && b.y <= other.y+other.height && other.y <= b.y+b.height
}

// misdrawn says what is wrong with a layout: a block must lie in just the scopes that hold
// it, clear of other blocks and of lanes, and a forward edge must lead down.
func misdrawn(g *graph) (problem string) {
	newLayout(g)
	for i, n := range g.nodes {
		g.root.walk(func(s *scope) {
			if s.encloses(n.scope) && !s.holds(n.box) || !s.encloses(n.scope) && s.touches(n.box) {
				problem = fmt.Sprintf("%s is on the wrong side of a %s's border", n.label, s.kind)
			}
		})
		if slices.ContainsFunc(g.nodes[:i], func(other *node) bool { return other.touches(n.box) }) {
			return n.label + " touches another block"
		}
		for _, e := range g.edges {
			if e.lane != nil && e.lane.touches(n.box) || !e.isBack() && e.to.y <= e.from.y {
				return fmt.Sprintf("the edge from %s to %s leads up, or through %s", e.from.label, e.to.label, n.label)
			}
		}
	}
	return problem
}

func TestLayoutOfGeneratedFunctions(t *testing.T) {
	for seed := range uint64(2) {
		for _, f := range parse(t, gen.Generate(seed).Text).Funcs {
			for _, encoding := range reprs.All() {
				check := func(s pipeline.Snapshot) {
					if s.Pass != pipeline.InputStage && s.Pass != "encode" {
						return
					}
					if problem := misdrawn(newGraph(s.IR)); problem != "" {
						t.Errorf("seed %d, %s under %s after %s: %s", seed, f.Name, encoding.Name(), s.Pass, problem)
					}
				}
				if _, err := pipeline.CompileFunc(f, pipeline.Options{Encoding: encoding, Observe: check}); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
