// Package controls is the part of report.html in which a reader tries other weights and another margin.
//
// The page holds the rule's evidence, and its script applies the rule again.
package controls

import (
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/shell"
	"ehlab/internal/report/page"
	"ehlab/internal/spec"
)

var (
	//go:embed controls.html
	controlsHTML string
	//go:embed controls.css
	controlsCSS string
	//go:embed rule.js
	ruleJS string
	//go:embed controls.js
	controlsJS string

	form = template.Must(template.New("controls").Parse(controlsHTML))
)

// A control is a number that the reader sets, with a slider that runs from zero to Most.
type control struct {
	Name, Title       string
	Value, Most, Step float64
	Disabled          bool
}

// Widget starts at the given preferences. Checklists holds the ID that each encoding's name links to.
func Widget(evidence decision.Evidence, p spec.Preferences, checklists map[string]string) (page.Widget, error) {
	view := struct {
		Command    string
		Controls   []control
		Evidence   decision.Evidence
		Checklists map[string]string
	}{Command: shell.Lab("report", "DIR"), Evidence: evidence, Checklists: checklists}
	most := max(10, p.Weights.RunTime, p.Weights.CodeSize, p.Weights.CompileTime)
	for _, key := range summary.CostMetrics {
		view.Controls = append(view.Controls, control{
			Name: string(key), Title: key.Metric().Title, Value: decision.WeightOf(p.Weights, key), Most: most, Step: 0.5,
			Disabled: !slices.Contains(evidence.Metrics, key),
		})
	}
	view.Controls = append(view.Controls, control{Name: "margin", Title: "margin, %", Value: p.Margin, Most: max(10, p.Margin), Step: 0.1})
	var html strings.Builder
	err := form.Execute(&html, view)
	return page.Widget{HTML: template.HTML(html.String()), CSS: template.CSS(controlsCSS), JS: template.JS(ruleJS + controlsJS)}, err
}
