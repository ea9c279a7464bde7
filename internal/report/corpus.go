package report

import (
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
)

func (r variantReport) corpus() blocks {
	c := r.v.Corpus
	if c == nil {
		return nil
	}
	all := blocks{page.Paragraph(fmt.Sprintf("%s methods with handlers, holding %s of IL, compile under every encoding. "+
		"Only those are counted here; the section on correctness lists any others. "+
		"Compile time is that of %s of them.", page.Count(float64(c.Members)), page.Bytes(float64(c.ILBytes)),
		page.Count(float64(c.TimedMethods))))}
	if len(c.Rivals) == 0 {
		return all
	}
	byKind := tallyTable("handlers", c, func(rival summary.Rival) []summary.Tally { return rival.ByKind })
	byExits := tallyTable("most exits from one region", c, func(rival summary.Rival) []summary.Tally { return rival.ByExits })
	return append(all,
		tallyTable("methods", c, func(rival summary.Rival) []summary.Tally { return []summary.Tally{rival.Tally} }),
		r.distribution(c),
		page.Fold{Title: "By handler kind", Blocks: blocks{byKind}},
		page.Fold{Title: "By number of exits", Blocks: blocks{byExits}})
}

func tallyTable(split string, c *summary.Corpus, of func(summary.Rival) []summary.Tally) page.Table {
	t := page.Table{Columns: page.Columns([]string{"encoding", split}, "smaller", "larger", "same size",
		"of those, identical", "code size")}
	for _, rival := range c.Rivals {
		for _, tally := range of(rival) {
			size := summary.Counted(float64(tally.Bytes)).Against(summary.Counted(float64(tally.BaseBytes)))
			t.Add(page.Text(rival.Encoding), page.Text(tally.Name), cells.Count(tally.Better), cells.Count(tally.Worse),
				cells.Count(tally.Same), cells.Count(tally.Identical), cells.Change(size, summary.Bytes))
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
	return r.figure("corpus"+r.plotSuffix(),
		"The corpus's methods by their change in code size. Those whose size does not change are left out.",
		plots.Bars("change in code size against "+page.OneLine(r.v.Baseline)+" (%)", "methods", names, r.series(encodings...), counts))
}
