package dumpview

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/report/browsertest"
	"ehlab/internal/report/graph"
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

func snapshot(pass string, f *ir.Func) pipeline.Snapshot {
	return pipeline.Snapshot{Pass: pass, IR: f, Text: f.String}
}

// traces makes two traces in which "idle" changes nothing, and "fold" changes only the second.
func traces(t *testing.T) []*Trace {
	before := irtest.Parse(t, strings.Replace(source, "%s", "%n", 1)).Funcs[0]
	after := irtest.Parse(t, strings.Replace(source, "%s", "7", 1)).Funcs[0]
	first, second := &Trace{Encoding: "first"}, &Trace{Encoding: hostile}
	for _, pass := range []string{"start", "idle", "fold", "idle"} {
		first.Observe(snapshot(pass, before))
	}
	second.Observe(snapshot("start", before))
	second.Observe(snapshot("idle", before))
	second.Observe(snapshot("fold", after))
	second.Finish(nil, errors.New(hostile))
	return []*Trace{first, second}
}

func open(t *testing.T, function string, traces []*Trace) browsertest.Browser {
	var page bytes.Buffer
	require.NoError(t, HTML(&page, function, "--skip clone-finally", traces))
	b := browsertest.Open(t, page.Bytes(), "")
	b.WaitFor(".strip")
	return b
}

func TestPageInABrowser(t *testing.T) {
	b := open(t, hostile, traces(t))
	b.Expect("h1", hostile)
	b.Expect("#flags", "Compiled with --skip clone-finally.")
	b.Expect("#findings > li:first-child", "The encodings first differ after fold, which leaves 2 versions.")
	b.Expect("nav a", "start", "fold ×2", "error")
	b.Expect("details[open] > summary", "fold 2 versions", "error under "+hostile)
	b.Expect("#row-1 .text h2", "first (unchanged)", hostile)
	b.Expect("#row-1 pre .changed", "  return %n", "  return 7")
	b.Expect("#row-1 pre .new", "  return 7")
	b.Expect("#row-1 section:first-child .scope", "try", "finally")
	b.Expect("#row-1 section:first-child .edge.virtual", "")

	b.Click(`nav a[href="#row-0"]`)
	b.Expect("#row-0 .text h2", "first, "+hostile)

	b.Click(`#row-1 section:nth-child(2) .block[data-name="done"]`)
	// The label and the leave name it, in each of the two rows.
	b.Expect("mark", "done", "done", "done", "done")

	b.Run(`window.natural = document.querySelector(".graph").getBoundingClientRect().width`)
	b.Set("#zoom", "200")
	if !b.Holds(`Math.abs(document.querySelector(".graph").getBoundingClientRect().width - 2 * natural) < 2`) {
		t.Error("the graph does not zoom")
	}
	b.Click(`[data-encoding="0"]`)
	b.Expect("#row-1 .text h2", hostile)
	b.Expect("#row-1 pre .changed")
}

// compile traces the first function of a text under every encoding, without cloning.
func compile(t *testing.T, text string) []*Trace {
	t.Helper()
	var traces []*Trace
	for _, encoding := range reprs.All() {
		trace := &Trace{Encoding: encoding.Name()}
		compiled, err := pipeline.CompileFunc(irtest.Parse(t, text).Funcs[0],
			pipeline.Options{Encoding: encoding, Skip: []string{"clone-finally"}, Observe: trace.Observe})
		require.NoError(t, err)
		trace.Finish(compiled, nil)
		traces = append(traces, trace)
	}
	return traces
}

func TestAFunctionWithoutRegionsHasOneColumn(t *testing.T) {
	traces := compile(t, "func @f(%n i32) i32 {\n%m = add i32 %n, 0\nreturn %m\n}")
	var page strings.Builder
	require.NoError(t, HTML(&page, "f", "", traces))
	if !strings.Contains(page.String(), fmt.Sprintf("The function is the same under all %d encodings", len(traces))) {
		t.Error("the page does not say that nothing differs")
	}
	assert.Equal(t, 1, strings.Count(page.String(), " open><summary>"))
}

func TestOtherNumbersAreNoDifference(t *testing.T) {
	irStep := func(text string) *step { return &step{text: text, graph: &graph.Graph{}} }
	one := irStep(`b1: %v4 = call @"T.b7"(%v2) jump b1`)
	other := irStep(`b9: %v2 = call @"T.b7"(%v5) jump b9`)
	r := &row{cells: []cell{{step: one}, {step: other}, {step: irStep(`b1: %v4 = call @"T.b8"(%v2) jump b1`)},
		{step: irStep(`b1: %v4 = call @"T.b7"(%v4) jump b1`)}}}
	r.compare()
	require.Len(t, r.Versions, 3)
	assert.Equal(t, []int{0, 1}, r.Versions[0].members)
	assert.Equal(t, map[string]string{"b9": "b1", "%v2": "%v4", "%v5": "%v2"}, renaming(other, one))
}

func TestDOT(t *testing.T) {
	var out strings.Builder
	require.NoError(t, DOT(&out, "f", traces(t)))
	for part, times := range map[string]int{
		`label="<script>\"a\\b\"&amp;lt; after fold";`: 1, `label="finally";`: 2, `[label="done:\lreturn 7\l"];`: 1,
		" -> ": 6, "style=dashed": 2,
	} {
		assert.Equal(t, times, strings.Count(out.String(), part), part)
	}
}

const scaling = `
func @f(%n i32, %p ptr) i32 {
entry:
  %scaled = mul i32 %n, 12345
  jump open
open:
  guard try, finally cleanup
try:
  store i32 %p, %scaled
  call @work()
  leave done
cleanup:
  call @close()
  resume
done:
  %mixed = xor i32 %scaled, 77
  return %mixed
}
func @work()
func @close()`

func TestFollowingToTheAssemblyInABrowser(t *testing.T) {
	traces := compile(t, scaling)
	b := open(t, "f", traces)
	has := func(want, not string) {
		t.Helper()
		lines := strings.Join(b.Texts("details:last-of-type pre .followed"), "\n")
		assert.Contains(t, lines, want)
		assert.NotContains(t, lines, not)
	}
	if labels := b.Texts("pre .changed"); slices.ContainsFunc(labels, func(line string) bool { return strings.HasPrefix(line, "try:") }) {
		t.Errorf("the try's label is marked, though only its region's name differs: %q", labels)
	}
	b.Click(`nav a[href="#row-0"]`)
	b.ClickWord("#row-0 pre div", "%scaled")
	has("0x3039", "call")
	has("0x4d", "ret")
	if got := b.Texts("#following"); !strings.HasPrefix(got[0], "%scaled under "+traces[0].Encoding) ||
		!strings.HasSuffix(got[0], "lines of assembly") {
		t.Errorf("the status reads %q", got)
	}

	b.Click(`#row-0 .block[data-name="try"]`)
	has("call work", "call close")

	// And back, from a line of the assembly to the IR.
	b.ClickWord("details:last-of-type pre div", "0x4d")
	b.Expect("#row-0 mark", "%mixed", "%mixed")

	b.LayOutForPrint(browsertest.PaperWidth)
	assert.Empty(t, b.Overflowing("html, .strip, pre, table"))
}

func TestAnotherJumpTargetIsADifferenceInABrowser(t *testing.T) {
	const text = "func @f(%n i32) i32 {\nb1:\nbranch %n, b2, b3\nb2:\njump TARGET\nb3:\nbranch 1, b4, b5\nb4:\nreturn 4\nb5:\nreturn 5\n}"
	var traces []*Trace
	for _, target := range []string{"b4", "b5"} {
		trace := &Trace{Encoding: target}
		trace.Observe(snapshot("start", irtest.Parse(t, strings.Replace(text, "TARGET", target, 1)).Funcs[0]))
		traces = append(traces, trace)
	}
	b := open(t, "f", traces)
	b.Expect("pre .changed", "  jump b4", "  jump b5")
}

func TestALargeGraphPrintsLegibly(t *testing.T) {
	var body strings.Builder
	const trys = 12
	for i := range trys {
		fmt.Fprintf(&body, "open%d:\nguard try%[1]d, finally close%[1]d\ntry%[1]d:\ncall @work()\nleave open%d\n", i, i+1)
		fmt.Fprintf(&body, "close%d:\ncall @work()\nresume\n", i)
	}
	traces := compile(t, fmt.Sprintf("func @f() {\nentry:\njump open0\n%sopen%d:\nreturn\n}\nfunc @work()", &body, trys))[:2]
	b := open(t, "f", traces)
	sheets := b.Print()
	if word := browsertest.Smallest(sheets); word.Height() < browsertest.LeastHeight {
		t.Errorf("%q is %.1f points high", word.Text, word.Height())
	}
	var graphs, listings int
	for i, sheet := range sheets[1:] {
		text := sheet.Text()
		if strings.Contains(text, " down ") && strings.Contains(text, " finally ") {
			graphs++
		}
		if strings.Contains(text, "call @work()") || strings.Contains(text, "call work") {
			listings++
			if !strings.Contains(text, traces[0].Encoding) && !strings.Contains(text, traces[1].Encoding) {
				t.Errorf("page %d does not say whose code it shows", i+2)
			}
		}
	}
	if graphs < 2 || listings < 4 {
		t.Errorf("%d pages show part of a graph, and %d part of a listing", graphs, listings)
	}
}

func TestAMovedBlockIsNoDifferenceInABrowser(t *testing.T) {
	const diamond = "func @f(%%n i32) i32 {\nentry:\nbranch %%n, %s\nleft:\n%%a = mul i32 %%n, 3\nreturn %%a\n" +
		"right:\n%%b = add i32 %%n, 4\nreturn %%b\n}"
	var traces []*Trace
	for _, targets := range []string{"left, right", "right, left"} {
		trace := &Trace{Encoding: targets}
		trace.Observe(snapshot("start", irtest.Parse(t, fmt.Sprintf(diamond, targets)).Funcs[0]))
		traces = append(traces, trace)
	}
	b := open(t, "f", traces)
	b.Expect("pre .changed", "  branch %n, left, right", "  branch %n, right, left")
}
