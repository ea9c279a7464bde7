package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ehlab/internal/report/page"
)

func (r *Report) settings() page.Table {
	m, c := r.raw.Machine, r.raw.Config
	t := page.Table{Columns: page.Columns([]string{"setting", "value"})}
	add := func(name, value string) {
		if value != "" {
			t.AddText(name, value)
		}
	}
	add("eh-lab", r.raw.LabVersion)
	add("started", r.raw.Started.UTC().Format(time.DateTime)+" UTC")
	add("took", page.Duration(r.raw.ElapsedNs))
	add("machine", strings.Join(nonEmpty([]string{m.CPU, fmt.Sprint(m.Cores, " cores"), m.OS + "/" + m.Arch, m.Kernel}), ", "))
	add("Go", m.Go)
	add(".NET", m.DotNet)
	add("configuration", c.File)
	add("corpus", strings.Join(c.Corpus, ", "))
	add("samples", fmt.Sprint(c.Samples))
	add("seed", fmt.Sprint(c.Seed))
	for _, key := range slices.Sorted(maps.Keys(c.Settings)) {
		add(key, c.Settings[key])
	}
	if r.preferences != c.Preferences {
		add("weights and margin", "not those of the run's configuration")
	}
	return t
}

func (r *Report) about() blocks {
	c := r.raw.Config
	workloads := page.Table{Columns: page.Columns([]string{"workload", "what it does", "to measure it again"})}
	for _, w := range r.raw.Workloads {
		workloads.Add(page.Text(w.Name), page.Text(w.Summary), page.Cell{Text: runCommand(c, w.Name), Code: true})
	}
	return append(blocks{r.settings(), page.Paragraph(whereToRun(c))}, listed("The workloads", workloads)...)
}
