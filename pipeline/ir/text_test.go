package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"ehlab/internal/base/filetest"
	"ehlab/pipeline/ir"
)

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse("in.ehir", []byte(text), nil)
	require.NoError(t, err, text)
	return m
}

func TestPrintingKeepsEveryInstruction(t *testing.T) {
	text := filetest.Read(t, "testdata/everything.ehir")
	printed := parse(t, text).String()
	respelled := strings.NewReplacer("0xffffffffff", "1099511627775", "0xffffffff", "-1", "pad: 0, try: %b", "try: %b, pad: 0")
	for line := range strings.Lines(respelled.Replace(text)) {
		assert.Contains(t, printed, strings.TrimSpace(line))
	}
	assert.Equal(t, printed, parse(t, printed).String())
}

func TestCloneIsEqualAndApart(t *testing.T) {
	for _, f := range parse(t, filetest.Read(t, "testdata/everything.ehir")).Funcs {
		before, clone := f.String(), f.Clone()
		require.NoError(t, ir.Verify(clone))
		assert.Equal(t, before, clone.String())
		for _, b := range clone.Blocks {
			b.Reopen()
		}
		assert.Equal(t, before, f.String(), "changing the clone changed the original")
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	text := filetest.Read(t, "testdata/everything.ehir")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for name, saved := range map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\ufeff" + text, "UTF-16": wide,
		"tabs": strings.ReplaceAll(text, "  ", "\t"), "no last newline": strings.TrimSpace(text),
		"capitals": strings.NewReplacer("func", "FUNC", "i32", "I32", "leave", "Leave").Replace(text),
	} {
		assert.Equal(t, parse(t, text).String(), parse(t, saved).String(), name)
	}
}

// invalidCases maps the name of each case in invalid.txt and invalid_throws.txt to its module.
func invalidCases(t testing.TB) map[string]string {
	cases := map[string]string{}
	sections := func(file string) []string { return strings.Split(filetest.Read(t, "testdata/"+file), "\n-- ")[1:] }
	for _, section := range append(sections("invalid.txt"), sections("invalid_throws.txt")...) {
		name, body, _ := strings.Cut(section, "\n")
		form, _, _ := strings.Cut(name, ":")
		if form != "encoded" {
			form = ""
		}
		cases[name] = "func @f(%a i32, %p ptr) " + form + " {\n" + body + "\n}\n"
	}
	return cases
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for name, text := range invalidCases(t) {
		before, after, _ := strings.Cut(text, "; error: ")
		cause, _, _ := strings.Cut(after, "\n")
		place := fmt.Sprintf("in.ehir:%d:", strings.Count(before, "\n")+1)
		_, err := ir.Parse("in.ehir", []byte(text), nil)
		if cause == "" || err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %s ... %s", name, err, place, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(filetest.Read(f, "testdata/everything.ehir"))
	f.Add(filetest.Read(f, "testdata/guardless.ehir"))
	for _, text := range invalidCases(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ir.Parse("in.ehir", []byte(text), nil)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "in.ehir:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		printed := m.String()
		assert.Equal(t, printed, parse(t, printed).String())
	})
}

func TestEdgesAndPredecessorsMustAgree(t *testing.T) {
	for name, damage := range map[string]func(entry, join *ir.Block){
		"lost":     func(_, join *ir.Block) { join.Preds = join.Preds[:1] },
		"extra":    func(entry, join *ir.Block) { join.Preds = append(join.Preds, entry) },
		"replaced": func(entry, join *ir.Block) { join.Preds[0], join.Preds[1] = entry, entry },
	} {
		f := parse(t, "func @f(%a i32) {\nbranch %a, side, join\nside:\njump join\njoin:\nreturn\n}").Funcs[0]
		damage(f.Entry(), f.Blocks[2])
		assert.ErrorContains(t, ir.Verify(f), "predecessor", name)
	}
}
