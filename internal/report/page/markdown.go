package page

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"ehlab/internal/base/lists"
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

func (c Claim) markdown(w *markdownWriter) {
	names := lists.Map(c.Evidence, func(link Link) string { return link.Text })
	w.paragraph(escapeLine(c.Text + " " + strings.Join(names, ", ")))
}

// A code block's fence is a run of backticks longer than any in it.
func (c Code) markdown(w *markdownWriter) {
	fence := "```"
	for strings.Contains(string(c), fence) {
		fence += "`"
	}
	fmt.Fprintf(w, "%s\n%s\n%[1]s\n\n", fence, strings.TrimRight(string(c), "\n"))
}

func (c Command) markdown(w *markdownWriter) { Code(c).markdown(w) }

func (f Figure) markdown(w *markdownWriter) {
	w.paragraph(fmt.Sprintf("![%s](%s)", strings.TrimSuffix(path.Base(f.Path), ".svg"), f.Path))
	Paragraph(f.Caption).markdown(w)
}

func (s Split) markdown(w *markdownWriter) {
	w.blocks(s.Left)
	w.blocks(s.Right)
}

// Markdown leaves out what only the HTML page has.
func (Tabs) markdown(*markdownWriter)        {}
func (Fold) markdown(*markdownWriter)        {}
func (Cards) markdown(*markdownWriter)       {}
func (Definitions) markdown(*markdownWriter) {}
func (Widget) markdown(*markdownWriter)      {}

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
		line(lists.Map(row, Cell.markdown))
	}
	w.WriteString("\n")
}

func (c Cell) markdown() string {
	if c.Detail == "" {
		return escape(c.Text)
	}
	return escape(c.Text) + "<br>" + escape(c.Detail)
}
