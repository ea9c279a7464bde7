package report

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
)

// peerCaveat goes beside every comparison with .NET.
const peerCaveat = "The runtimes differ in eh-lab's favour: it compiles a closed world whose threads take turns on one processor, " +
	"keeps no stack maps for a collector, and records no stack trace unless the program can read one."

func (r *Report) peers() blocks {
	var all blocks
	for i, p := range r.summary.Peers {
		all = append(all, subsection(peerTitle(p.Name), r.peer(i, p))...)
	}
	failed := page.Table{Columns: page.Columns([]string{"workload", "peer", "status", "detail"})}
	for _, w := range r.raw.Workloads {
		for _, p := range w.Peers {
			if p.Status != results.OK {
				failed.Add(page.Text(w.Name), page.Text(p.Name), statusCell(p.Status), page.Text(p.Detail))
			}
		}
	}
	all = slices.Concat(all, listed("Workloads that the peer did not run", failed),
		subsection("Races", r.races()))
	if len(all) == 0 {
		return nil
	}
	return append(blocks{page.Paragraph(peerCaveat)}, all...)
}

func peerTitle(peer string) string {
	if peer == results.TieredPeer {
		return "Run time against " + peer + ": warmed up, with tiered compilation and PGO, as users run it"
	}
	return "Run time against " + peer
}

func (r *Report) peer(index int, p summary.Peer) blocks {
	columns := page.Columns([]string{"run time", "group"}, append([]string{p.Name}, r.summary.Encodings...)...)
	groups, workloads := page.Table{Columns: columns}, page.Table{Columns: columns}
	var rows []plots.RatioRow
	add := func(t *page.Table, name string, row summary.PeerRow) {
		t.Add(r.across(func(encoding string) page.Cell { return cells.Factor(row.Ours[encoding]) },
			page.Text(name), page.Text(row.Group), cells.Value(row.Peer, summary.Nanoseconds))...)
		rows = append(rows, plots.RatioRow{Label: name, Total: t == &groups,
			Ratios: [][]*plots.Interval{intervals(row.Ours, r.summary.Encodings)}})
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
	caption := fmt.Sprintf("Run time under the variant %s as a ratio to %s's, without start-up and JIT time, with 95%% intervals.",
		r.summary.Variants[0].Name, p.Name)
	figure := r.figure(name, caption, plots.Ratios([]string{"run time against " + p.Name}, r.series(r.summary.Encodings...), rows))
	return blocks{groups, page.Fold{Title: "By workload", Blocks: blocks{figure, workloads}}}
}
