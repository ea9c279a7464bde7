package dumpview

import (
	"fmt"
	"io"
	"strings"
)

// DOT writes, for Graphviz, the last graph that each trace recorded, side by side. Scopes are
// clusters, and virtual edges are dashed.
func DOT(w io.Writer, function string, traces []*Trace) error {
	d := &dotWriter{}
	d.printf("digraph %s {\n  node [shape=box, fontname=monospace, fontsize=10];\n  graph [fontname=sans, labeljust=l];\n", dotString(function))
	for i, t := range traces {
		var last step
		for _, s := range t.steps {
			if s.graph != nil {
				last = s
			}
		}
		if last.graph != nil {
			d.prefix = fmt.Sprintf("g%d_", i)
			d.graph(last.graph, t.Encoding+" after "+last.pass)
		}
	}
	d.printf("}\n")
	_, err := io.WriteString(w, d.String())
	return err
}

type dotWriter struct {
	strings.Builder
	prefix   string
	clusters int
}

func (d *dotWriter) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *dotWriter) graph(g *graph, title string) {
	d.scope(g.root, title, "  ")
	for _, e := range g.edges {
		style := ""
		if e.virtual {
			style = ` [style=dashed, color="#D55E00"]`
		}
		d.printf("  %s%d -> %[1]s%[3]d%s;\n", d.prefix, e.from.index, e.to.index, style)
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
