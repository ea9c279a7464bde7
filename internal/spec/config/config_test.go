package config

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/spec"
	"ehlab/reprs"
)

var names = Names{
	Encodings: []string{"implicit", "explicitexit", "backedge", "resumetargets", "dualedge",
		"factored", "unwindedge", "lateunwind", "calledge", "mine"},
	Passes:     []string{"inline", "clone-finally"},
	Safeguards: []string{"finally-liveness"},
	With:       []string{"sink"},
}

func mustParse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := parse("exp.yaml", []byte(text), names)
	require.NoError(t, err)
	return c
}

func difference(want, got *Config) string {
	return cmp.Diff(want, got, cmpopts.IgnoreUnexported(Config{}), cmpopts.EquateEmpty())
}

func TestRepositoryFileIsTheDefault(t *testing.T) {
	if text, err := os.ReadFile("../../../exp.yaml"); err != nil || string(text) != Default {
		t.Errorf("exp.yaml differs from the embedded copy; run go generate ./internal/spec/config (%v)", err)
	}
}

func TestTheDefaultComparesEveryEncoding(t *testing.T) {
	var want []string
	for _, e := range reprs.All() {
		want = append(want, e.Name())
	}
	assert.Equal(t, want, mustParse(t, "").Encodings)
}

func TestEveryKeyIsOptional(t *testing.T) {
	want := mustParse(t, Default)
	for _, text := range []string{"", "# nothing\n", "---\n", "samples:\nweights:\n", "limits: {}\n"} {
		if diff := difference(want, mustParse(t, text)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestKeysOverrideDefaults(t *testing.T) {
	want := mustParse(t, "")
	want.Encodings, want.Workloads, want.Corpus = []string{"backedge"}, nil, []string{"lib, old/"}
	want.Variants = []spec.Variant{{Name: "7", Skip: []string{"inline"}, Without: []string{"finally-liveness"}, Regions: spec.Recomputed}}
	want.Weights.CodeSize, want.Limits.Time, want.Hazards, want.Seed = 0.5, 2*time.Minute, false, 1<<64-1

	const text = `encodings: [backedge]
workloads: []
corpus: lib, old/
variants:
  - {name: 7, skip: inline, without: [finally-liveness], regions: recomputed}
weights: {code_size: 0.5}
limits: {time: 2m}
hazards: no
seed: 18446744073709551615
`
	for form, text := range map[string]string{
		"clean":        text,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"capitals":     strings.NewReplacer("encodings", "Encodings", "backedge", "BackEdge", "skip", "SKIP", "no\n", "No\n").Replace(text),
		"quoted":       strings.NewReplacer("0.5", `"0.5"`, "no\n", "'false'\n").Replace(text),
	} {
		if diff := difference(want, mustParse(t, text)); diff != "" {
			t.Errorf("%s: %s", form, diff)
		}
	}
}

func TestNamesAndArgumentsStayAsTheyWereTyped(t *testing.T) {
	c := mustParse(t, `variants: [{name: 1.10}, {name: 010}, {name: true}, {name: null}, {name: 2024-01-01}]
workloads: [1e3, {path: a.cs, args: [007, 1.50, no, "", `+"a\u00a0b], stdin: in.txt}]")
	var got []string
	for _, v := range c.Variants {
		got = append(got, v.Name)
	}
	assert.Equal(t, []string{"1.10", "010", "true", "null", "2024-01-01"}, got)
	want := []Workload{{Path: "1e3"}, {Path: "a.cs", Args: []string{"007", "1.50", "no", "", "a\u00a0b"}, Stdin: "in.txt"}}
	assert.Equal(t, want, c.Workloads)
}

func TestMergeTakesOwnKeysAndThenTheFirstMappingsKeys(t *testing.T) {
	got := mustParse(t, `variants:
- &a {name: a, clone_limit: ALL, skip: inline}
- &b {name: b, clone_limit: 040, handler_locals: Memory, with: sink}
- {<<: [*a, *b], name: both}`).Variants
	want := spec.Variant{Name: "both", Skip: []string{"inline"}, With: []string{"sink"},
		HandlerLocals: spec.InMemory, CloneLimit: spec.CloneAll, Regions: spec.Stored}
	assert.Equal(t, want, got[2])
	assert.Equal(t, "40", got[1].CloneLimit)
	assert.Equal(t, "--skip inline --with sink --handler-locals memory --clone-limit all", strings.Join(got[2].Flags(), " "))
}

func TestAddedEncodingsJoinUnlessTheFileChooses(t *testing.T) {
	withMine := names
	withMine.Added = []string{"mine"}
	for text, want := range map[string]string{"": "implicit explicitexit backedge resumetargets dualedge factored " +
		"unwindedge lateunwind calledge mine", "encodings: [backedge]": "backedge"} {
		c, err := parse("exp.yaml", []byte(text), withMine)
		require.NoError(t, err, text)
		assert.Equal(t, want, strings.Join(c.Encodings, " "), text)
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"seed: 1\nsampels: 3":          `exp.yaml:2: unknown key "sampels"; did you mean "samples"?`,
		"weights:\n  runtime: 1":       `exp.yaml:2: unknown key "runtime"; did you mean "run_time"?`,
		"variants:\n- name: a\n  skp:": `exp.yaml:3: unknown key "skp"; did you mean "skip"?`,
		"variants:\n- name: a\n  handler_locals: mem": `exp.yaml:3: variants[0].handler_locals: unknown value "mem"` +
			`; did you mean "memory"?`,
		"variants:\n- name: a\n  clone_limit: 0":   `exp.yaml:3: variants[0].clone_limit: "0" is neither all nor a size`,
		"variants:\n- name: a\n  clone_limit: 2.5": `exp.yaml:3: variants[0].clone_limit: "2.5" is neither`,
		"variants:\n- name: a\n  with: [snk]": `exp.yaml:3: variants[0].with[0]: unknown pass "snk"` +
			`; did you mean "sink"?`,
		"variants: [{name: a, clone_limit: all, skip: clone-finally}]": "a limit would have no effect",
		"workloads:\n- {args: [1]}":                                    "exp.yaml:2: workloads[0]: the workload needs a path",
		"workloads:\n- {path: a, arg: 1}":                              `exp.yaml:2: unknown key "arg"; did you mean "args"?`,
		"seed: 1\nsamples:\u00a02":                                     "exp.yaml:2: column 9 holds a no-break space (U+00A0)",
		"limits:\n\u00a0\u00a0time: 2s":                                "exp.yaml:2: column 1 holds a no-break space (U+00A0)",
		"encodings: [implicit,\u00a0backedge]":                         "exp.yaml:1: column 22 holds a no-break space (U+00A0)",
		"encodings:\n- implicit\n- backedges": `exp.yaml:3: encodings[1]: unknown encoding "backedges"` +
			`; did you mean "backedge"?`,
		"variants:\n- name: a\n  skip: [clone]": `exp.yaml:3: variants[0].skip[0]: unknown pass "clone"` +
			`; did you mean "clone-finally"?`,
		"variants: [{name: a, without: liveness}]":  `unknown safeguard "liveness"; did you mean "finally-liveness"?`,
		"variants: [{name: a, regions: recompute}]": `did you mean "recomputed"?`,
		"variants: [{name: a}, {name: a}]":          `two variants are named "a"`,
		"variants: [{skip: [inline]}]":              "variants[0]: the variant needs a name",
		"variants: [default]":                       "variants[0]: expected keys and values, with keys among name, skip",
		"encodings: []":                             "exp.yaml:1: encodings: name at least one",
		"encodings: [implicit, Implicit]":           "listed twice",
		"workloads:\n- a\n-\n":                      "workloads[1]: the item is empty",
		"peers: [mono]":                             `unknown peer "mono"`,
		"samples: 2.5":                              `exp.yaml:1: samples: "2.5" is not a whole number`,
		"samples: 0":                                "samples: must be from 1 to",
		"samples: [1]":                              "samples: expected a single value",
		"samples: 1\nSamples: 2":                    "exp.yaml:2: samples: the key is given twice",
		"seed: -1":                                  "zero or more",
		"hazards: maybe":                            `"maybe" is not true or false`,
		"limits: {time: 10}":                        `limits.time: "10" is not a time with a unit`,
		"margin: -1":                                "exp.yaml:1: margin: -1 is not",
		"weights: {run_time: -1}":                   "exp.yaml:1: weights: -1 is not",
		"seed: 1\n---\nseed: 2":                     "exp.yaml:3: a second YAML document",
		"```yaml\nseed: 1\n```":                     "exp.yaml:1: ``` is Markdown's fence",
		"limits: {heap_bytes: 100}":                 "exp.yaml:1: limits.heap_bytes: must be from 4194304",
		"just words":                                "exp.yaml:1: expected keys and values",
		"seed: 1\n\tsamples: 2":                     "exp.yaml:2: column 1 holds a tab",
		"variants: &v [*v]":                         "contains itself",
	} {
		_, err := parse("exp.yaml", []byte(text), names)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Default)
	f.Add("variants:\n- &a {name: a, skip: inline}\n- {<<: *a, name: b}\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parse("exp.yaml", []byte(text), names)
		if err != nil && !strings.HasPrefix(err.Error(), "exp.yaml") {
			t.Errorf("the error names no file: %v", err)
		}
		if err == nil && (len(c.Encodings) == 0 || len(c.Variants) == 0 || c.Samples < 1) {
			t.Errorf("accepted an experiment that measures nothing: %+v", c)
		}
	})
}

func TestRetiredWeightsAreDroppedWithANote(t *testing.T) {
	for text, want := range map[string]spec.Weights{
		"weights: {run_time: 1, Blind_Passes: 3, special_cases: 0}":              {RunTime: 1, CodeSize: 2, CompileTime: 2},
		"weights: {run_time: 0, code_size: 0, compile_time: 0, blind_passes: 1}": spec.DefaultPreferences.Weights,
	} {
		if c := mustParse(t, text); c.Weights != want || len(c.Notes) != 1 {
			t.Errorf("%s gives %+v and %q", text, c.Weights, c.Notes)
		}
	}
	if c := mustParse(t, ""); (spec.Preferences{Weights: c.Weights, Margin: c.Margin}) != spec.DefaultPreferences || c.Notes != nil {
		t.Errorf("the defaults are %+v and %v, with the notes %q", c.Weights, c.Margin, c.Notes)
	}
}
