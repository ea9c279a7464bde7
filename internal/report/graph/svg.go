package graph

import (
	_ "embed"
	"html/template"
	"strings"
)

var (
	// CSS styles what Inline and Key give.
	//go:embed graph.css
	CSS string
	//go:embed graph.svg.tmpl
	svgText string

	svgTemplate = template.Must(template.New("picture").Parse(svgText))
)

// Inline draws the graph for a page that has CSS and Key. It gives nothing for a graph with too many
// blocks to be of use.
func (g *Graph) Inline() (template.HTML, error) {
	p := g.draw()
	if p == nil {
		return "", nil
	}
	return execute("picture", p)
}

// File draws the graph as an SVG file, like Inline.
func (g *Graph) File() ([]byte, error) {
	p := g.draw()
	if p == nil {
		return nil, nil
	}
	styled := *p
	styled.Style = template.CSS(CSS)
	svg, err := execute("picture", &styled)
	return []byte(svg), err
}

// Key explains the kinds of edge, and defines their arrowheads for the whole page.
func Key() (template.HTML, error) { return execute("key", nil) }

func execute(name string, p *picture) (template.HTML, error) {
	var out strings.Builder
	err := svgTemplate.ExecuteTemplate(&out, name, p)
	return template.HTML(out.String()), err
}
