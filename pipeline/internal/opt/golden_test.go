package opt_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/flow"
	"ehlab/pipeline/internal/opt"
	"ehlab/pipeline/internal/opt/analysis/facts"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

var update = flag.Bool("update", false, "rewrite the .golden files")

// testdata/PASS.ehir tests one pass. Its comments name the passes that run before and after it,
// and state what must hold of the function that follows them:
//
//	; expect unchanged [if TRAIT | unless TRAIT]...
//	; expect COUNT OPCODE [in loops] [if TRAIT | unless TRAIT]... [without SAFEGUARD]
//
// "if" and "unless" choose encodings by their name, by a safeguard that they declare, or by having
// "guards"; "without" switches a safeguard off. These expectations come from reasoning.
// PASS.golden holds the whole result, so that any
// change to it is seen.
var (
	passesLine  = regexp.MustCompile(`(?m)^; (before|after): (.*)$`)
	subject     = regexp.MustCompile(`(?m)((?:^; expect .*\n)+)func @([\w.]+)`)
	expectation = regexp.MustCompile(`^; expect (?:unchanged|(\d+) ([a-z._]+)( in loops)?)((?: (?:if|unless) \S+)*)(?: without (\S+))?$`)
)

type passTest struct {
	module        *ir.Module
	facts         *facts.Program
	before, after []opt.Pass
	pass          opt.Pass
}

func passesNamed(t *testing.T, names ...string) (passes []opt.Pass) {
	all := opt.Passes()
	for _, name := range names {
		i := slices.IndexFunc(all, func(p opt.Pass) bool { return p.Name == name })
		if i < 0 {
			t.Fatalf("there is no pass %q", name)
		}
		passes = append(passes, all[i])
	}
	return passes
}

func TestEachPass(t *testing.T) {
	var names []string
	for _, pass := range opt.Passes() {
		names = append(names, pass.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		t.Run(name, func(t *testing.T) { testPass(t, name) })
	}
}

func testPass(t *testing.T, name string) {
	path := filepath.Join("testdata", name+".ehir")
	text := filetest.Read(t, path)
	p := passTest{module: irtest.Parse(t, text), pass: passesNamed(t, name)[0]}
	p.facts = facts.Study(p.module)
	for _, line := range passesLine.FindAllStringSubmatch(text, -1) {
		if passes := passesNamed(t, strings.Fields(line[2])...); line[1] == "before" {
			p.before = passes
		} else {
			p.after = passes
		}
	}
	var golden strings.Builder
	for _, match := range subject.FindAllStringSubmatch(text, -1) {
		f := p.module.Func(match[2])
		for line := range strings.Lines(match[1]) {
			for _, e := range reprs.All() {
				p.expect(t, f, e, strings.TrimSpace(line))
			}
		}
		p.describe(t, &golden, f)
	}
	compareWithFile(t, filepath.Join("testdata", name+".golden"), golden.String())
}

func (p passTest) run(t *testing.T, source *ir.Func, e eh.Encoding, without ...eh.Safeguard) (f *ir.Func, changed bool) {
	c := newOptimizer(e, p.facts, without...)
	f = optimize(t, c, source, p.before)
	input := f.String()
	runVerified(t, c, f, p.pass)
	changed = f.String() != input
	for _, pass := range p.after {
		runVerified(t, c, f, pass)
	}
	return f, changed
}

func (p passTest) expect(t *testing.T, source *ir.Func, e eh.Encoding, line string) {
	parts := expectation.FindStringSubmatch(line)
	if parts == nil {
		t.Fatalf("@%s: cannot read %q", source.Name, line)
	}
	count, op, inLoops, without := parts[1], parts[2], parts[3] != "", parts[5]
	for condition := range slices.Chunk(strings.Fields(parts[4]), 2) {
		if hasTrait(e, condition[1]) != (condition[0] == "if") {
			return
		}
	}
	f, changed := p.run(t, source, e, eh.Safeguard(without))
	if count == "" && changed {
		t.Errorf("%s: the pass must not fire, but gave\n%s", e.Name(), f)
	} else if got := strconv.Itoa(countOps(f, e, op, inLoops)); count != "" && got != count {
		t.Errorf("%s: %q, but there are %s in\n%s", e.Name(), line, got, f)
	}
}

func hasTrait(e eh.Encoding, trait string) bool {
	if trait == "guards" {
		trait = string(eh.HandlerLoops) // only an edge from a guard needs it
	}
	return e.Name() == trait || slices.Contains(e.Safeguards(), eh.Safeguard(trait))
}

// countOps takes a branch that stands for a check as that check.
func countOps(f *ir.Func, e eh.Encoding, op string, inLoops bool) (n int) {
	loops := flow.FindLoops(f, eh.NewLedger(e, nil, false))
	for _, b := range f.Blocks {
		if inLoops && loops.Depth(b) == 0 {
			continue
		}
		for _, v := range b.Values {
			if v.Op.String() == op {
				n++
			}
		}
		if check := b.AsCheck(); check != nil && check.Type == ir.Void && check.Op.String() == op {
			n++
		}
	}
	return n
}

// describe writes each different result once, under the names of the encodings that give it.
func (p passTest) describe(t *testing.T, out *strings.Builder, source *ir.Func) {
	var texts []string
	names := map[string][]string{}
	for _, e := range reprs.All() {
		f, _ := p.run(t, source, e)
		if names[f.String()] == nil {
			texts = append(texts, f.String())
		}
		names[f.String()] = append(names[f.String()], e.Name())
	}
	for _, text := range texts {
		fmt.Fprintf(out, "; %s\n%s\n", strings.Join(names[text], ", "), text)
	}
}

func compareWithFile(t *testing.T, path, got string) {
	if *update {
		filetest.Write(t, path, got)
	}
	if diff := cmp.Diff(filetest.Read(t, path), got); diff != "" {
		t.Errorf("%s differs; if that is intended, run the test with -update (-want +got):\n%s", path, diff)
	}
}
