package ir_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/base/filetest"
	"ehlab/pipeline/internal/frontend/runtime"
	"ehlab/pipeline/ir"
)

const dialectHeader = `class @Int holds i32
class @IntPtr holds ptr @Int
class @Pair holds struct 16
func @risk()
func @f(%c i32, %q0 ptr) {
local $word ptr
entry:
`

func parseDialect(text string) (*ir.Module, error) {
	return ir.Parse("in.ehir", []byte(text), runtime.Prelude())
}

// invalidDialects maps the name of each case in invalid_dialects.txt to its module.
func invalidDialects(t testing.TB) map[string]string {
	cases := map[string]string{}
	for _, section := range strings.Split(filetest.Read(t, "testdata/invalid_dialects.txt"), "\n-- ")[1:] {
		name, body, _ := strings.Cut(section, "\n")
		if first, rest, _ := strings.Cut(body, "\n"); strings.HasPrefix(first, "catch @") {
			body = fmt.Sprintf("guard try, %s caught\ntry:\ncall @risk()\nunreachable\ncaught:\n%%t = begin_%[1]s\n"+
				"%%p = catch_ptr %%t\n%s\nleave out\nout:", first, rest)
		}
		cases[name] = dialectHeader + body + "\nreturn\n}\n"
	}
	return cases
}

func TestInvalidDialects(t *testing.T) {
	mark := regexp.MustCompile(`; error( at the end)?: (.*)`)
	for name, text := range invalidDialects(t) {
		want, line := mark.FindStringSubmatch(text), 1+strings.Count(text[:mark.FindStringIndex(text)[0]], "\n")
		if want[1] != "" {
			line = strings.Count(text, "\n") - 1
		}
		_, err := parseDialect(text)
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("in.ehir:%d:", line)) || !strings.Contains(err.Error(), want[2]) {
			t.Errorf("%s: got %v, want %q on line %d", name, err, want[2], line)
		}
	}
}

func TestInvalidCaughtTypes(t *testing.T) {
	for text, want := range map[string]string{
		"class @P holds ptr @Exception":                          "holds no value",
		"class @P holds ptr":                                     "the class of what it points to",
		"class @A holds i32\nclass @B : @A holds i32":            "only a struct has a base",
		"class @B : @A holds struct 8\nclass @A holds struct 16": "no larger",
		"class @A : @Exception holds struct 8":                   "only a struct has a base",
		"class @A holds i32\nclass @B : @A":                      "must hold a struct too",
		"class @A holds i32\nclass @B holds i64 is @A":           "cannot also be",
		"class @A holds i32\nclass @B is @A":                     "cannot also be",
		"class @B is @Thrown":                                    "cannot also be",
		"func @d()\nclass @A : @Owned method @deinit = @d":       "must take the object",
	} {
		_, err := parseDialect(text)
		assert.ErrorContains(t, err, want, text)
	}
}

// A finally goes back to where it came from, so the ways through it may differ in what is live.
func TestWaysThroughAFinallyStayApart(t *testing.T) {
	if _, err := parseDialect(dialectHeader + `%o = new_owned @Owned
		guard try, finally cleanup
	try:
		branch %c, early, late
	early:
		destroy %o
		leave done
	late:
		leave last
	cleanup:
		call @print(1)
		resume
	last:
		destroy %o
		jump done
	done:
		return
	}`); err != nil {
		t.Error(err)
	}
}

func FuzzDialects(f *testing.F) {
	for _, text := range invalidDialects(f) {
		f.Add(text)
	}
	for _, path := range filetest.Glob(f, "../testdata/*.ehir") {
		f.Add(filetest.Read(f, path))
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseDialect(text)
		if err != nil {
			return
		}
		_, err = parseDialect(m.String())
		assert.NoError(t, err, m)
	})
}
