package graph

import (
	"fmt"
	"io"
	"strings"
)

// Titled is one of several graphs that are shown together.
type Titled struct {
	Title string
	Graph *Graph
}

// DOT writes graphs side by side for Graphviz. Scopes are clusters, and edges look as in SVG.
func DOT(w io.Writer, name string, graphs []Titled) error {
	d := &dotWriter{}
	d.printf("digraph %s {\n  node [shape=box, fontname=monospace, fontsize=10];\n  graph [fontname=sans, labeljust=l];\n", dotString(name))
	for i, g := range graphs {
		d.prefix = fmt.Sprintf("g%d_", i)
		d.graph(g.Graph, g.Title)
	}
	d.printf("}\n")
	_, err := io.WriteString(w, d.String())
	return err
}

var dotStyles = map[string]string{virtual: ` [style=dashed, color="#D55E00"]`, unwind: ` [style=bold, color="#8E44AD"]`}

type dotWriter struct {
	strings.Builder
	prefix   string
	clusters int
}

func (d *dotWriter) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *dotWriter) graph(g *Graph, title string) {
	d.scope(g.root, title, "  ")
	for _, e := range g.edges {
		d.printf("  %s%d -> %[1]s%[3]d%s;\n", d.prefix, e.from.index, e.to.index, dotStyles[e.kind])
	}
}

func (d *dotWriter) scope(s *scope, title, indent string) {
	d.clusters++
	d.printf("%ssubgraph cluster%d {\n%[1]s  label=%[3]s;\n", indent, d.clusters, dotString(title))
	for _, n := range s.nodes {
		d.printf("%s  %s%d [label=%s];\n", indent, d.prefix, n.index, dotString(n.label+":\n"+strings.Join(n.lines, "\n")+"\n"))
	}
	for _, child := range s.children {
		d.scope(child, child.kind, indent+"  ")
	}
	d.printf("%s}\n", indent)
}

// Graphviz reads backslash escapes and HTML entities in labels. "\l" ends a line that is set left.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\l`)

func dotString(s string) string { return `"` + dotEscaper.Replace(s) + `"` }
