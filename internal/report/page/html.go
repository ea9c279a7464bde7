package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"reflect"
	"slices"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string

	// ThemeCSS holds the colours, light and dark, and the type that all the lab's pages share.
	//go:embed theme.css
	ThemeCSS string
	//go:embed shared.js
	sharedJS string
	//go:embed diff.js
	diffJS string

	// SharedJS opens each page's script. It defines element, unpack, and pairLines, which lines up two listings.
	SharedJS = sharedJS + diffJS
)

// HTML renders the page as one file that loads nothing else.
func (p Page) HTML() ([]byte, error) {
	view := struct {
		Page
		Sections []Heading
		CSS      template.CSS
		JS       template.JS
	}{Page: p, CSS: template.CSS(ThemeCSS + pageCSS), JS: template.JS(SharedJS + pageJS)}
	for _, block := range p.Blocks {
		if heading, ok := block.(Heading); ok && heading.Level == 2 {
			view.Sections = append(view.Sections, heading)
		}
	}
	for _, widget := range widgets(p.Blocks) {
		view.CSS += widget.CSS
		view.JS += widget.JS
	}
	terms := newLinker(p.Terms)
	functions := template.FuncMap{
		"spans":   func(text string) []span { return terms.spans(text, "") },
		"spansOf": terms.spans,
		"named":   terms.named,
		"kind":    func(b Block) string { return reflect.TypeOf(b).Name() },
		"href":    func(to string) template.URL { return template.URL("#" + to) },
		"image":   imageURL,
	}
	var out bytes.Buffer
	err := template.Must(template.New("page").Funcs(functions).Parse(pageHTML)).Execute(&out, view)
	return out.Bytes(), err
}

func widgets(blocks []Block) []Widget {
	var found []Widget
	for _, block := range blocks {
		switch block := block.(type) {
		case Widget:
			found = append(found, block)
		case Split:
			found = slices.Concat(found, widgets(block.Left), widgets(block.Right))
		}
	}
	return found
}

// imageURL is a picture as a data URL. An SVG shown as an image can run no script.
func imageURL(svg []byte) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
}
