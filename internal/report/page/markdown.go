package page

import (
	"fmt"
	"html"
	"regexp"
	"strings"
)

// Markdown renders the page as GitHub-flavoured Markdown.
func (p Page) Markdown() []byte {
	w := &markdownWriter{terms: newLinker(p.Terms), htmlFile: p.HTMLFile}
	Heading{Level: 1, Text: p.Title}.markdown(w)
	if p.Subtitle != "" {
		w.paragraph(escapeLine(p.Subtitle))
	}
	w.blocks(p.Blocks)
	return []byte(strings.TrimSuffix(w.String(), "\n"))
}

type markdownWriter struct {
	strings.Builder
	terms    linker
	htmlFile string
}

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

// prose escapes a line, and links its terms but for the one whose ID is own.
func (w *markdownWriter) prose(text, own string) string {
	markup := ""
	for _, s := range w.terms.spans(text, own) {
		if s.Term == nil {
			markup += escape(s.Text)
		} else {
			markup += w.link(escape(s.Text), s.Term.ID)
		}
	}
	return listMarker.ReplaceAllString(strings.TrimSpace(markup), `$1\$2`)
}

// link leads a query to the HTML page, since only its script can follow one.
func (w *markdownWriter) link(markup, to string) string {
	file := ""
	if strings.Contains(to, "=") {
		file = w.htmlFile
	}
	return fmt.Sprintf("[%s](%s#%s)", markup, file, to)
}

func anchor(id string) string {
	if id == "" {
		return ""
	}
	return fmt.Sprintf(`<a name="%s"></a>`, id)
}

func (h Heading) markdown(w *markdownWriter) {
	w.paragraph(strings.Repeat("#", h.Level) + " " + escape(h.Text) + anchor(h.ID))
}

func (p Paragraph) markdown(w *markdownWriter) { w.paragraph(w.prose(string(p), "")) }

func (s Statement) markdown(w *markdownWriter) { w.paragraph(escapeLine(string(s))) }

func (n Note) markdown(w *markdownWriter) { Paragraph(n).markdown(w) }

func (l Lead) markdown(w *markdownWriter) {
	w.paragraph("**" + strings.TrimSpace(escape(string(l))) + "**")
}

func (warning Warning) markdown(w *markdownWriter) {
	w.paragraph("> **Warning:** " + escape(string(warning)))
}

func (l List) markdown(w *markdownWriter) {
	for _, item := range l {
		fmt.Fprintf(w, "- %s\n", w.prose(item, ""))
	}
	if len(l) > 0 {
		w.WriteString("\n")
	}
}

func (c Claim) markdown(w *markdownWriter) {
	markup := w.prose(strings.TrimSpace(c.Text+" "+c.Aside), "")
	for _, link := range c.Evidence {
		markup += " → " + w.link(escape(link.Text), link.To)
	}
	w.paragraph(markup)
}

func (c Code) markdown(w *markdownWriter) {
	fmt.Fprintf(w, "%s\n%s\n%[1]s\n\n", fence(string(c), 3), strings.TrimRight(string(c), "\n"))
}

func (c Command) markdown(w *markdownWriter) { Code(c).markdown(w) }

func (f Figure) image() string { return fmt.Sprintf("![%s](%s)", escape(f.Caption), f.Path) }

func (f Figure) markdown(w *markdownWriter) {
	w.paragraph(f.image())
	Paragraph(f.Caption).markdown(w)
}

func (f Fold) markdown(w *markdownWriter) {
	w.paragraph("<details><summary>" + anchor(f.ID) + html.EscapeString(OneLine(f.Title)) + "</summary>")
	w.blocks(f.Blocks)
	w.paragraph("</details>")
}

func (s Split) markdown(w *markdownWriter) {
	w.blocks(s.Left)
	w.blocks(s.Right)
}

// Cards become the rows of a table.
func (cards Cards) markdown(w *markdownWriter) {
	w.WriteString("| | | |\n| --- | --- | --- |\n")
	for _, card := range cards {
		image := ""
		if card.Figure.Path != "" {
			image = card.Figure.image()
		}
		fmt.Fprintf(w, "| %s**%s** | %s | %s |\n", anchor(card.ID), escape(card.Title), w.prose(strings.Join(card.Lines, " "), card.ID), image)
	}
	w.WriteString("\n")
}

func (terms Definitions) markdown(w *markdownWriter) {
	for _, term := range terms {
		fmt.Fprintf(w, "- %s**%s**: %s\n", anchor(term.ID), escape(term.Name), w.prose(term.Meaning, term.ID))
	}
	w.WriteString("\n")
}

func (widget Widget) markdown(w *markdownWriter) { w.blocks(widget.Fallback) }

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
		title := escape(column.Title)
		if term := w.terms.named(column.Title); term != nil {
			title = w.link(title, term.ID)
		}
		titles = append(titles, title)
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
	if c.Link != "" {
		text = w.link(text, c.Link)
	}
	if c.Detail != "" {
		text += "<br>" + escape(c.Detail)
	}
	return text
}
