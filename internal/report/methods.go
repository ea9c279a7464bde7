package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/explorer"
	"ehlab/internal/report/page"
)

// methods is the table of every method. Only the HTML page can hold it.
func (r *Report) methods(functions *explorer.Index) blocks {
	if len(functions.Functions) == 0 {
		return nil
	}
	var variants []explorer.Variant
	for _, v := range r.summary.Variants {
		variants = append(variants, explorer.Variant{Name: v.Name, Baseline: v.Baseline, Flags: dumpFlags(v.Variant)})
	}
	widget, err := functions.Widget(variants, dumpStart, causesByPass())
	r.errs = append(r.errs, err)
	intro := fmt.Sprintf("The code size of %s: all of the corpus, and those of the workloads whose code differs most. "+
		"Each encoding is set against the baseline; = is identical code, 0 B other code of the same size, "+
		"and the spread is from the smallest to the largest.", countOf(len(functions.Functions), "methods"))
	return blocks{page.Paragraph(intro), widget}
}

// differences says, variant by variant, which methods move most and which passes fire differently.
// The first variant that has any is in the open.
func (r *Report) differences(functions *explorer.Index) blocks {
	var all blocks
	for i, v := range r.summary.Variants {
		variant := variantReport{r, v, i}
		movers := subsection("The largest movers", variant.movers(functions))
		gaps := subsection("Passes whose counts differ", variant.passGaps())
		body := slices.Concat(movers, gaps)
		switch {
		case len(body) == 0:
		case len(all) == 0:
			all = slices.Concat(blocks{page.Paragraph("Under the variant " + v.Name + ".")}, movers,
				subsection("How the edges reach a pass", causes()), gaps)
		default:
			all = append(all, page.Fold{Title: "The same under the variant " + v.Name, Blocks: body})
		}
	}
	return all
}

// shownMovers is how many of an encoding's largest gains, and of its largest losses, are listed.
const shownMovers = 2

// A mover is a function whose size under a rival is not the baseline's.
type mover struct {
	*explorer.Function
	rival     string
	base, own *explorer.Version
	change    int // in size
}

// parts says where the bytes went.
func (m mover) parts() string {
	base, own := m.base, m.own
	parts := fmt.Sprintf("hot code %+d B, cold %+d B, tables %+d B", own.HotBytes-base.HotBytes,
		own.ColdBytes-base.ColdBytes, own.TableBytes-base.TableBytes)
	count := func(what string, from, to int) {
		if from != to {
			parts += fmt.Sprintf("; %s %d → %d", what, from, to)
		}
	}
	count("spills", base.Spills, own.Spills)
	count("reloads", base.Reloads, own.Reloads)
	count("phis", base.Phis, own.Phis)
	return parts
}

func (r variantReport) largestMovers(functions *explorer.Index, rival string) []mover {
	var movers []mover
	for _, f := range functions.Functions {
		base := functions.Version(f, r.v.Arm(r.v.Baseline))
		own := functions.Version(f, r.v.Arm(rival))
		if base != nil && own != nil && own.Size() != base.Size() {
			movers = append(movers, mover{f, rival, base, own, own.Size() - base.Size()})
		}
	}
	slices.SortStableFunc(movers, func(a, b mover) int { return cmp.Compare(b.change, a.change) })
	var largest []mover
	for i, m := range movers {
		if m.change > 0 && i < shownMovers || m.change < 0 && i >= len(movers)-shownMovers {
			largest = append(largest, m)
		}
	}
	return largest
}

func (r variantReport) movers(functions *explorer.Index) blocks {
	var movers []mover
	for _, rival := range r.rivals() {
		movers = append(movers, r.largestMovers(functions, rival)...)
	}
	if len(movers) == 0 {
		return nil
	}
	slices.SortStableFunc(movers, func(a, b mover) int { return cmp.Compare(max(b.change, -b.change), max(a.change, -a.change)) })
	t := page.Table{Columns: slices.Concat(
		page.Columns([]string{"method", "encoding"}, r.v.Baseline, "change"),
		page.Columns([]string{"where it went", "first pass that differs"}))}
	for _, m := range movers {
		source := functions.Sources[m.Source]
		name := page.Cell{Text: m.Name, Detail: source.File,
			Link: page.Query("method", m.Name, "in", source.Name, "variant", r.v.Name, "encoding", m.rival)}
		t.Add(name, page.Text(m.rival), cells.Amount(float64(m.base.Size()), summary.Bytes),
			cells.Difference(m.change, summary.Bytes), page.Text(m.parts()), r.firstGap(functions, m))
	}
	first := movers[0]
	return blocks{
		page.Paragraph("Each encoding's largest losses and gains against " + r.v.Baseline +
			". A name leads to the details, and to the code side by side."),
		t,
		page.Paragraph("This follows the first of them pass by pass. " + whereToRun(r.raw.Config)),
		page.Command(dumpCommand(functions.Sources[first.Source].File, first.Name, []string{r.v.Baseline, first.rival}, r.v.Variant)),
	}
}

func (r variantReport) firstGap(functions *explorer.Index, m mover) page.Cell {
	pair := []string{r.v.Baseline, m.rival}
	gaps, kept := functions.Gaps(m.Function, r.v.Name, pair)
	if !kept {
		return page.Cell{Text: "not stored; dump finds it", Tone: page.Quiet}
	}
	if len(gaps) == 0 {
		return page.Cell{Text: "none", Detail: "every pass counts the same, spills and reloads too"}
	}
	var counts, later []string
	for _, gap := range gaps {
		switch {
		case gap.Step == gaps[0].Step:
			counts = append(counts, gap.Words(pair))
		case gap.Pass != gaps[0].Pass && !slices.Contains(later, gap.Pass):
			later = append(later, gap.Pass)
		}
	}
	if len(later) > 0 {
		counts = append(counts, "Then: "+strings.Join(later, ", "))
	}
	return page.Cell{Text: gaps[0].Pass, Detail: strings.Join(counts, ". ")}
}

// wideGap is the share of a count from which a gap in it stands out.
const wideGap = 0.05

func (r variantReport) passGaps() blocks {
	if len(r.v.PassGaps) == 0 {
		return nil
	}
	t := r.wide("pass", "what it did")
	t.Columns = append(t.Columns, page.Column{Title: "gap", Numeric: true})
	for _, gap := range r.v.PassGaps {
		counts := slices.Sorted(maps.Values(gap.Counts))
		most := counts[len(counts)-1]
		width := cells.Share(float64(most-counts[0]) / float64(max(1, most)))
		if width.Order >= wideGap {
			width.Tone = page.Bad
		}
		row := r.across(func(encoding string) page.Cell {
			n, ok := gap.Counts[encoding]
			if !ok {
				return cells.None
			}
			cell := cells.Count(n)
			if encoding != r.v.Baseline && n == gap.Counts[r.v.Baseline] {
				cell.Tone = page.Quiet
			}
			return cell
		}, page.Text(gap.Pass), page.Text(gap.Counter))
		t.Add(append(row, width)...)
	}
	intro := fmt.Sprintf("Summed over %s. A pass that fires less often under one encoding either lacks a fact that its graph withholds, "+
		"has less to do, or has a bug. "+
		"The gap runs from the least count to the greatest, and stands out from %.0f%%. "+
		"Passes that are not listed count the same under all.", r.effortsOver(), 100*wideGap)
	return blocks{page.Paragraph(intro), t}
}
