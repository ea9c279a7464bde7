// Package specimen holds one small try/finally, and gives the graph that an encoding builds for it.
// A run stores that graph, so that its report can draw any encoding, a plug-in's too.
package specimen

import (
	_ "embed"

	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

//go:embed specimen.ehir
var source string

// callees may throw.
const callees = "\nfunc @work()\nfunc @close()\n"

// Source is what the specimen does, as C# would say it.
const Source = "try { /* two things that may throw */ if (c) return 1; } finally { close(); } return 2;"

// Encoded is the specimen as text IR, just after the encoding has rewired it. It is empty if
// the encoding does not get that far.
func Encoded(encoding eh.Encoding) string {
	m, err := ir.Parse("specimen.ehir", []byte(source+callees), pipeline.Prelude())
	if err != nil {
		panic(err)
	}
	text := ""
	observe := func(s pipeline.Snapshot) {
		if s.Pass == "encode" {
			text = s.Text()
		}
	}
	// A failure in a later pass leaves the graph as good to draw, and is the run's to report.
	_, _ = pipeline.CompileFunc(m.Funcs[0], pipeline.Options{Encoding: encoding, Skip: []string{"clone-finally", "inline"}, Observe: observe})
	return text
}

// Later is the specimen after those of the encoding's later acts that some pass follows. It is empty if there are none.
func Later(encoding eh.Encoding) (text string) {
	f, err := Parse(Encoded(encoding))
	if err != nil || f.IsExternal() {
		return ""
	}
	defer func() { _ = recover() }() // a plug-in's panic is the run's to report
	for _, stage := range eh.Stages(encoding) {
		if stage.After != "" {
			stage.Rewrite(f)
			text = f.String()
		}
	}
	return text
}

// Parse reads what Encoded wrote.
func Parse(encoded string) (*ir.Func, error) {
	m, err := ir.Parse("specimen.ehir", []byte(encoded+callees), pipeline.Prelude())
	if err != nil {
		return nil, err
	}
	return m.Funcs[0], nil
}
