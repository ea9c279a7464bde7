package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// peerCaveat goes beside every comparison with .NET.
const peerCaveat = "The runtimes differ in eh-lab's favour: it has one thread and no garbage collector, and captures no stack trace."

func (r *report) effects() blocks {
	t := r.wide("variant", "metric", "measured on")
	for _, e := range r.summary.Effects {
		m := e.Metric.Metric()
		t.Add(r.across(func(encoding string) page.Cell { return cells.Change(e.Figures[encoding], m.Unit) },
			page.Text(e.Variant), page.Text(m.Title), page.Text(e.Over))...)
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return blocks{page.Paragraph("Each encoding against itself under the variant " + r.summary.Variants[0].Name + "."), t}
}

func (r *report) peers() blocks {
	var all blocks
	for i, p := range r.summary.Peers {
		all = append(all, r.peer(i, p)...)
	}
	failed := page.Table{Columns: page.Columns([]string{"workload", "peer", "status", "detail"})}
	for _, w := range r.raw.Workloads {
		for _, p := range w.Peers {
			if p.Status != results.OK {
				failed.Add(page.Text(w.Name), page.Text(p.Name), statusCell(p.Status), page.Text(p.Detail))
			}
		}
	}
	all = slices.Concat(all, listed("Workloads that the peer did not run", failed), r.races())
	if len(all) == 0 {
		return nil
	}
	return append(blocks{page.Paragraph(peerCaveat)}, all...)
}

func (r *report) peer(index int, p summary.Peer) blocks {
	columns := page.Columns([]string{"run time", "group"}, append([]string{p.Name}, r.summary.Encodings...)...)
	groups, workloads := page.Table{Columns: columns}, page.Table{Columns: columns}
	var rows []plots.RatioRow
	add := func(t *page.Table, name string, row summary.PeerRow) {
		t.Add(r.across(func(encoding string) page.Cell { return cells.Factor(row.Ours[encoding]) },
			page.Text(name), page.Text(row.Group), cells.Value(row.Peer, summary.Nanoseconds))...)
		rows = append(rows, plots.RatioRow{Label: name, Total: t == &groups, Ratios: [][]*plots.Interval{intervals(row.Ours, r.summary.Encodings)}})
	}
	for _, g := range p.Groups {
		for _, w := range p.Workloads {
			if w.Group == g.Name {
				add(&workloads, w.Name, w)
			}
		}
		add(&groups, "all "+g.Name, g)
	}
	name := "peer"
	if index > 0 {
		name += fmt.Sprint("-", index+1)
	}
	caption := fmt.Sprintf("Run time under the variant %s as a ratio to %s's, without start-up and JIT time, with 95%% intervals.", r.summary.Variants[0].Name, p.Name)
	return blocks{groups, r.figure(name, caption, plots.Ratios([]string{"run time against " + p.Name}, r.series(r.summary.Encodings...), rows)),
		page.Fold{Title: "By workload", Blocks: blocks{workloads}}}
}

func (r *report) races() blocks {
	t := page.Table{Columns: append(page.Columns([]string{"task", "encoding"}, "work", "eh-lab", "peer", "speed-up"), page.Column{Title: "command"})}
	for _, race := range r.summary.Races {
		work := cells.None
		if race.Work > 0 {
			work = page.Cell{Text: page.Count(race.Work) + " " + race.WorkUnit, Order: race.Work}
		}
		t.Add(page.Text(strings.Join(nonEmpty([]string{race.Name, race.Summary}), ": ")), page.Text(race.Encoding), work,
			cells.Amount(race.OursNs, summary.Nanoseconds), cells.Amount(race.PeerNs, summary.Nanoseconds),
			cells.Factor(&summary.Figure{Ratio: race.Speedup}), page.Cell{Text: race.Command, Code: true})
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return blocks{t}
}

func (r *report) scaling() blocks {
	if len(r.summary.Scaling) == 0 {
		return nil
	}
	t := page.Table{Columns: page.Columns([]string{"growing", "encoding", "variant"}, "from", "to", "time at the end", "time grows", "memory grows")}
	growth := func(factor float64) page.Cell {
		if factor == 0 {
			return cells.None
		}
		return page.Cell{Text: page.Times(factor), Order: factor}
	}
	for _, s := range r.summary.Scaling {
		t.Add(page.Text(s.Dimension), page.Text(s.Encoding), page.Text(s.Variant), cells.Count(s.From), cells.Count(s.To),
			cells.Amount(s.Points[len(s.Points)-1].Ns, summary.Nanoseconds), growth(s.TimeGrowth), growth(s.MemoryGrowth))
	}
	variant := r.summary.Scaling[0].Variant
	caption := "Compiling one generated function under the variant " + variant + ", on logarithmic axes. The dashed line is linear growth."
	return blocks{r.figure("scaling", caption, plots.Curves(r.series(r.summary.Encodings...), r.scalingPanels(variant))), t}
}

func (r *report) scalingPanels(variant string) [][]plots.CurvePanel {
	var times, memories []plots.CurvePanel
	for _, s := range r.summary.Scaling {
		if s.Variant != variant {
			continue
		}
		i := slices.IndexFunc(times, func(p plots.CurvePanel) bool { return p.XAxis == s.Dimension })
		if i < 0 {
			i = len(times)
			times = append(times, plots.CurvePanel{XAxis: s.Dimension, YAxis: "compile time (ms)"})
			memories = append(memories, plots.CurvePanel{XAxis: s.Dimension, YAxis: "allocated (MB)"})
		}
		elapsed := plots.Curve{Series: r.series(s.Encoding)[0]}
		memory := elapsed
		for _, p := range s.Points {
			elapsed.X, elapsed.Y = append(elapsed.X, float64(p.Size)), append(elapsed.Y, p.Ns/1e6)
			if p.AllocBytes > 0 {
				memory.X, memory.Y = append(memory.X, float64(p.Size)), append(memory.Y, p.AllocBytes/1e6)
			}
		}
		times[i].Curves = append(times[i].Curves, elapsed)
		if len(memory.X) > 0 {
			memories[i].Curves = append(memories[i].Curves, memory)
		}
	}
	return [][]plots.CurvePanel{times, memories}
}

func (r *report) noise() blocks {
	t := page.Table{Columns: page.Columns([]string{"metric", "measured on"}, "difference in total", "median in one", "largest in one")}
	for _, n := range r.summary.Noise {
		t.Add(page.Text(n.Metric.Metric().Title), page.Text(n.Over), cells.Change(n.Total, summary.Nanoseconds), shareCell(n.Typical), shareCell(n.Largest))
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return blocks{page.Paragraph("The A/A control: " + r.summary.Encodings[0] + " was sampled a second time, as if it were another encoding. " +
		"Every difference here is noise, and a lead in score must be larger."), t}
}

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
	return blocks{encodings, t}
}
