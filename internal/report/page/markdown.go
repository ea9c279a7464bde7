package page

import (
	"fmt"
	"html"
	"path"
	"regexp"
	"strings"
)

// Markdown renders the page as GitHub-flavoured Markdown. It has no links, since the HTML page may not be kept beside it.
func (p Page) Markdown() []byte {
	w := new(markdownWriter)
	Heading{Level: 1, Text: p.Title}.markdown(w)
	if p.Subtitle != "" {
		w.paragraph(escapeLine(p.Subtitle))
	}
	w.blocks(p.Blocks)
	return []byte(strings.TrimSuffix(w.String(), "\n"))
}

type markdownWriter struct{ strings.Builder }

var (
	// An underscore between letters or digits is never emphasis, and is left readable.
	inlineMarkup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~$#]|\\b_+|_+\\b")
	listMarker   = regexp.MustCompile(`^(\d*)([-+=.)])`)
	backticks    = regexp.MustCompile("`+")
)

func escape(s string) string {
	return inlineMarkup.ReplaceAllStringFunc(OneLine(s), func(markup string) string {
		return `\` + strings.Join(strings.Split(markup, ""), `\`)
	})
}

// escapeLine also keeps the start of a line from opening a list or a code block.
func escapeLine(s string) string {
	return listMarker.ReplaceAllString(strings.TrimSpace(escape(s)), `$1\$2`)
}

// fence is a run of backticks longer than any in the text.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func (w *markdownWriter) blocks(blocks []Block) {
	for _, block := range blocks {
		block.markdown(w)
	}
}

func (w *markdownWriter) paragraph(markup string) { w.WriteString(markup + "\n\n") }

func (h Heading) markdown(w *markdownWriter) {
	w.paragraph(strings.Repeat("#", h.Level) + " " + escape(h.Text))
}

func (p Paragraph) markdown(w *markdownWriter) { w.paragraph(escapeLine(string(p))) }

func (n Note) markdown(w *markdownWriter) { Paragraph(n).markdown(w) }

func (l Lead) markdown(w *markdownWriter) {
	w.paragraph("**" + strings.TrimSpace(escape(string(l))) + "**")
}

func (warning Warning) markdown(w *markdownWriter) {
	w.paragraph("> **Warning:** " + escape(string(warning)))
}

func (l List) markdown(w *markdownWriter) { w.list("-", l) }

func (s Steps) markdown(w *markdownWriter) { w.list("1.", s) }

func (w *markdownWriter) list(marker string, items []string) {
	for _, item := range items {
		fmt.Fprintf(w, "%s %s\n", marker, escapeLine(item))
	}
	if len(items) > 0 {
		w.WriteString("\n")
	}
}

func (list Checklist) markdown(w *markdownWriter) {
	for _, item := range list {
		w.paragraph(fmt.Sprintf("- [ ] **%s**: %s", strings.TrimSpace(escape(item.Title)), escape(item.Text+" "+item.Note)))
		if item.Code != "" {
			Code(item.Code).markdown(w)
		}
	}
}

func (t Tabs) markdown(w *markdownWriter) { w.blocks(t.Tabs[t.Shown].Blocks) }

func (c Claim) markdown(w *markdownWriter) {
	var names []string
	for _, link := range c.Evidence {
		names = append(names, link.Text)
	}
	w.paragraph(escapeLine(c.Text + " " + strings.Join(names, ", ")))
}

func (c Code) markdown(w *markdownWriter) {
	fmt.Fprintf(w, "%s\n%s\n%[1]s\n\n", fence(string(c), 3), strings.TrimRight(string(c), "\n"))
}

func (c Command) markdown(w *markdownWriter) { Code(c).markdown(w) }

func (f Figure) markdown(w *markdownWriter) {
	w.paragraph(fmt.Sprintf("![%s](%s)", strings.TrimSuffix(path.Base(f.Path), ".svg"), f.Path))
	Paragraph(f.Caption).markdown(w)
}

func (f Fold) markdown(w *markdownWriter) {
	w.paragraph("<details><summary>" + html.EscapeString(OneLine(f.Title)) + "</summary>")
	w.blocks(f.Blocks)
	w.paragraph("</details>")
}

func (s Split) markdown(w *markdownWriter) {
	w.blocks(s.Left)
	w.blocks(s.Right)
}

func (cards Cards) markdown(w *markdownWriter) {
	for _, card := range cards {
		Lead(card.Title).markdown(w)
		Paragraph(strings.Join(card.Lines, " ")).markdown(w)
		if card.Figure.Path != "" {
			card.Figure.markdown(w)
		}
	}
}

func (terms Definitions) markdown(w *markdownWriter) {
	var lines List
	for _, term := range terms {
		lines = append(lines, term.Name+": "+term.Meaning)
	}
	lines.markdown(w)
}

func (Widget) markdown(*markdownWriter) {}

func (t Table) markdown(w *markdownWriter) {
	if len(t.Rows) == 0 {
		return
	}
	var titles, rules []string
	for _, column := range t.Columns {
		rule := "---"
		if column.Numeric {
			rule = "--:"
		}
		titles = append(titles, escape(column.Title))
		rules = append(rules, rule)
	}
	line := func(cells []string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }
	line(titles)
	line(rules)
	for _, row := range t.Rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, w.cell(cell))
		}
		line(cells)
	}
	w.WriteString("\n")
}

func (w *markdownWriter) cell(c Cell) string {
	text := escape(c.Text)
	// A code span cannot hold a backslash before a bar inside a table, so such text stays plain.
	if c.Code && c.Text != "" && !strings.Contains(c.Text, `\|`) {
		text = fmt.Sprintf("%s %s %[1]s", fence(c.Text, 1), strings.ReplaceAll(OneLine(c.Text), "|", `\|`))
	}
	if c.Detail != "" {
		text += "<br>" + escape(c.Detail)
	}
	return text
}
