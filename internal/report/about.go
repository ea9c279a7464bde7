package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ehlab/internal/report/page"
)

func (r *report) about() blocks {
	m, c := r.raw.Machine, r.raw.Config
	t := page.Table{Columns: page.Columns([]string{"setting", "value"})}
	add := func(name, value string) {
		if value != "" {
			t.Add(page.Text(name), page.Text(value))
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
	if r.weights != c.Weights {
		add("weights", "not those of the run's configuration")
	}
	encodings := page.Table{Columns: page.Columns([]string{"encoding", "safeguards that it declares"})}
	for _, e := range r.raw.Encodings {
		encodings.Add(page.Text(e.Name), page.Text(strings.Join(e.Safeguards, ", ")))
	}
	workloads := page.Table{Columns: page.Columns([]string{"workload", "what it does", "to measure it again"})}
	for _, w := range r.raw.Workloads {
		workloads.Add(page.Text(w.Name), page.Text(w.Summary), page.Cell{Text: runCommand(c, w.Name), Code: true})
	}
	return slices.Concat(blocks{t, page.Paragraph(whereToRun(c))}, listed("The workloads", workloads), listed("Each encoding's safeguards", encodings))
}
