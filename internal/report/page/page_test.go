package page

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

// places puts a text in each place of a page that can hold a user's name.
var places = map[string]func(string) Block{
	"heading":    func(s string) Block { return Heading{Level: 3, Text: s} },
	"paragraph":  func(s string) Block { return Paragraph(s) },
	"note":       func(s string) Block { return Note(s) },
	"lead":       func(s string) Block { return Lead("a " + s + " z") },
	"warning":    func(s string) Block { return Warning(s) },
	"list":       func(s string) Block { return List{s} },
	"steps":      func(s string) Block { return Steps{s} },
	"item":       func(s string) Block { return Checklist{{Title: "a " + s + " z", Text: s, Code: s, Note: s}} },
	"tab":        func(s string) Block { return Tabs{Tabs: []Tab{{Title: s, Blocks: []Block{Paragraph(s)}}}} },
	"link":       func(s string) Block { return Claim{Evidence: []Link{{Text: s, To: Query("method", s)}}} },
	"code":       func(s string) Block { return Code(s) },
	"fold":       func(s string) Block { return Fold{Title: s} },
	"card":       func(s string) Block { return Cards{{Title: "a " + s + " z", Lines: []string{s}}} },
	"definition": func(s string) Block { return Definitions{{ID: "id", Name: "a " + s + " z", Meaning: s}} },
	"column":     func(s string) Block { return Table{Columns: Columns([]string{s}), Rows: [][]Cell{{Text("x")}}} },
	"cell":       func(s string) Block { return oneCell(Cell{Text: s}) },
	"detail":     func(s string) Block { return oneCell(Cell{Text: "x", Detail: s}) },
	"code cell":  func(s string) Block { return oneCell(Cell{Text: s, Code: true}) },
}

func oneCell(c Cell) Table { return Table{Columns: Columns([]string{"title"}), Rows: [][]Cell{{c}}} }

// markup makes texts out of what means something in HTML or Markdown.
func markup(count int) []string {
	pieces := strings.Fields("<b> </td> <script> <!-- --> &amp; &#60; \" ' ` ``` \\ \\| | * ** _ __ ~~ # [a](b) ![a](b) [a]: $x$ - + 1. " +
		"2) = > a")
	random := rand.New(rand.NewPCG(1, 1))
	texts := slices.Clone(pieces)
	for range count {
		text := ""
		for range 2 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))] + []string{"", " "}[random.IntN(2)]
		}
		texts = append(texts, strings.TrimSpace(text))
	}
	return texts
}

// parse gives a document's elements in order, and its text.
func parse(t *testing.T, document []byte) (elements []string, text string) {
	root, err := html.Parse(bytes.NewReader(document))
	require.NoError(t, err)
	for node := range root.Descendants() {
		switch {
		case node.Type == html.ElementNode:
			elements = append(elements, node.Data)
		case node.Type == html.TextNode && node.Parent.Data != "script" && node.Parent.Data != "style":
			text += node.Data
		}
	}
	return elements, text
}

func TestTextStaysText(t *testing.T) {
	codeHost := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	renderers := map[string]func(Page) ([]byte, error){
		"HTML": Page.HTML,
		"Markdown": func(p Page) ([]byte, error) {
			var out bytes.Buffer
			err := codeHost.Convert(p.Markdown(), &out)
			return out.Bytes(), err
		},
	}
	texts := markup(150)
	for format, render := range renderers {
		for place, put := range places {
			if format == "Markdown" && slices.Contains([]string{"tab", "fold", "card", "definition"}, place) {
				continue
			}
			// A page of markup must have the elements of a page of plain words, and show each text whole.
			var plain, marked Page
			for _, text := range texts {
				plain.Blocks = append(plain.Blocks, put("word"), Paragraph("between"))
				marked.Blocks = append(marked.Blocks, put(text), Paragraph("between"))
			}
			plainDocument, errPlain := render(plain)
			document, err := render(marked)
			require.NoError(t, err)
			require.NoError(t, errPlain)
			want, _ := parse(t, plainDocument)
			elements, shown := parse(t, document)
			assert.Equal(t, want, elements, "%s, %s", format, place)
			for i, part := range strings.Split(shown, "between")[:len(texts)] {
				assert.Contains(t, part, texts[i], "%s, %s", format, place)
			}
		}
	}
}

func TestTermsAreLinkedOnceAndOnlyAsWords(t *testing.T) {
	p := Page{
		Terms: []Term{{ID: "g", Forms: []string{"guard"}}, {ID: "u", Forms: []string{"unwind"}},
			{ID: "e", Forms: []string{"unwind edge"}}},
		Blocks: []Block{Paragraph("A safeguard, System.Guard, a Guard, a guard and an unwind edge.")},
	}
	const want = `A safeguard, System.Guard, a <a class="term" href="#g" title="">Guard</a>, a guard and an <a class="term" href="#e"`
	if got, err := p.HTML(); err != nil || !bytes.Contains(got, []byte(want)) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAScreenFitsAndCannotBeSteered(t *testing.T) {
	long := strings.Repeat("界", Width)
	var out strings.Builder
	screen := NewScreen(&out)
	screen.Say(Bad, "\x1b[2J\r"+strings.Repeat("word ", Width))
	screen.Table(Table{Columns: Columns([]string{"name"}, "n"), Rows: [][]Cell{{Text("\x1b[31m\n" + long), Number("42", 42)}}})
	wide := Table{Columns: Columns([]string{"name"}, slices.Repeat([]string{"a wide column"}, 20)...), Matrix: true}
	wide.Add(append([]Cell{Text("row")}, slices.Repeat([]Cell{Text("cell")}, 20)...)...)
	screen.Table(wide)
	require.NoError(t, screen.Flush())
	if strings.ContainsAny(out.String(), "\x1b\r") || strings.Count(out.String(), "word") != Width ||
		strings.Count(out.String(), "cell") != 20 {
		t.Errorf("got %q", &out)
	}
	for line := range strings.Lines(out.String()) {
		if runewidth.StringWidth(line) > Width {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestNumbers(t *testing.T) {
	for want, got := range map[string]string{
		"999": Count(999.4), "1,000": Count(999.5), "-1,234": Count(-1234), "1.00M": Count(999999.5), "2.50G": Count(2.5e9),
		"99,999 B": Bytes(99999), "100 kB": Bytes(1e5), "1.00 MB": Bytes(999.5e3),
		"999 ns": Duration(999), "1.00 µs": Duration(999.6), "90.0 s": Duration(9e10),
		"+0.0%": Change(1), "+<0.01%": Change(1.000001), "-0.05%": Change(0.9995), "+100%": Change(2), "0.72x": Times(0.72),
	} {
		assert.Equal(t, want, got)
	}
}
