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

func (r variantReport) corpus() blocks {
	c := r.v.Corpus
	if c == nil {
		return nil
	}
	all := blocks{page.Paragraph(fmt.Sprintf("%s methods with handlers, holding %s of IL, compile under every encoding. Only those are counted here; the section on correctness lists any others. "+
		"Compile time is that of %s of them.", page.Count(float64(c.Members)), page.Bytes(float64(c.ILBytes)), page.Count(float64(c.TimedMethods))))}
	if len(c.Rivals) == 0 {
		return all
	}
	all = append(all,
		tallyTable("methods", c, func(rival summary.Rival) []summary.Tally { return []summary.Tally{rival.Tally} }),
		r.distribution(c),
		page.Fold{Title: "By handler kind", Blocks: blocks{tallyTable("handlers", c, func(rival summary.Rival) []summary.Tally { return rival.ByKind })}},
		page.Fold{Title: "By number of exits", Blocks: blocks{tallyTable("most exits from one region", c, func(rival summary.Rival) []summary.Tally { return rival.ByExits })}})
	for _, rival := range c.Rivals {
		all = append(all, r.movers(rival)...)
	}
	return all
}

func tallyTable(split string, c *summary.Corpus, of func(summary.Rival) []summary.Tally) page.Table {
	t := page.Table{Columns: page.Columns([]string{"encoding", split}, "smaller", "larger", "same size", "of those, identical", "code size")}
	for _, rival := range c.Rivals {
		for _, tally := range of(rival) {
			size := summary.Counted(float64(tally.Bytes)).Against(summary.Counted(float64(tally.BaseBytes)))
			t.Add(page.Text(rival.Encoding), page.Text(tally.Name), cells.Count(tally.Better), cells.Count(tally.Worse),
				cells.Count(tally.Same), cells.Count(tally.Identical), cells.Both(size, summary.Bytes))
		}
	}
	return t
}

// sizeBins are the edges of the histogram, in percent.
var sizeBins = []float64{-20, -10, -5, -2, 0, 2, 5, 10, 20}

func (r variantReport) distribution(c *summary.Corpus) page.Figure {
	names := []string{fmt.Sprint("under ", sizeBins[0])}
	for i := range sizeBins[1:] {
		names = append(names, fmt.Sprint(sizeBins[i], " to ", sizeBins[i+1]))
	}
	names = append(names, fmt.Sprint("over ", sizeBins[len(sizeBins)-1]))
	var encodings []string
	var counts [][]float64
	for _, rival := range c.Rivals {
		bins := make([]float64, len(names))
		for _, ratio := range rival.Ratios {
			if bin, _ := slices.BinarySearch(sizeBins, 100*(ratio-1)); ratio != 1 {
				bins[bin]++
			}
		}
		encodings, counts = append(encodings, rival.Encoding), append(counts, bins)
	}
	return r.figure("corpus"+r.plotSuffix(), "The corpus's methods by their change in code size. Those whose size does not change are left out.",
		plots.Bars("change in code size against "+page.OneLine(r.v.Baseline)+" (%)", "methods", names, r.series(encodings...), counts))
}

func (r variantReport) movers(rival summary.Rival) blocks {
	t := page.Table{Columns: append(page.Columns([]string{"method"}, r.v.Baseline, rival.Encoding, "change", "spills + reloads", "phis"), page.Column{Title: "command"})}
	var listings blocks
	for _, m := range slices.Concat(rival.Losses, rival.Gains) {
		listings = append(listings, r.listings(m.Method, func(encoding string) results.ListingID { return m.Listings[encoding] })...)
		t.Add(page.Text(m.Method), cells.Amount(float64(m.Base.Size()), summary.Bytes), cells.Amount(float64(m.Static.Size()), summary.Bytes),
			difference(m.Delta()), difference(m.Static.Spills+m.Static.Reloads-m.Base.Spills-m.Base.Reloads), difference(m.Static.Phis-m.Base.Phis),
			page.Cell{Text: dumpCommand(m.Assembly.File, m.Method, r.summary.Encodings, r.v.Variant), Code: true})
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return blocks{page.Fold{Title: "Largest movers under " + rival.Encoding, Blocks: append(blocks{t}, listings...)}}
}

func difference(n int) page.Cell {
	cell := page.Cell{Text: fmt.Sprintf("%+d", n), Order: float64(n), Tone: page.Bad}
	if n < 0 {
		cell.Tone = page.Good
	} else if n == 0 {
		cell.Text, cell.Tone = "=", page.Quiet
	}
	return cell
}
