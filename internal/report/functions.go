package report

import (
	"cmp"
	"fmt"
	"slices"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/cells"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
)

// A function is one function of a workload, by encoding.
type function struct {
	name     string
	versions map[string]results.Function
}

// functions has a fold for each workload: the target of its rows' links.
func (r variantReport) functions() blocks {
	var all blocks
	for i, w := range r.v.Workloads {
		file, differing := cmp.Or(w.Raw.File, w.Name), r.differing(w.Raw)
		fold := page.Fold{ID: r.workloadID(i), Title: w.Name + ": " + r.difference(w, len(differing))}
		if w.Raw.Summary != "" {
			fold.Blocks = append(fold.Blocks, page.Paragraph(w.Raw.Summary))
		}
		fold.Blocks = append(fold.Blocks, page.Code(runCommand(r.raw.Config, w.Name)))
		t := r.wide("function: size, spills + reloads")
		t.Columns = append(t.Columns, page.Column{Title: "command"})
		var listings blocks
		for _, f := range differing {
			command := dumpCommand(file, f.name, r.summary.Encodings, r.v.Variant)
			t.Add(append(r.across(func(encoding string) page.Cell { return f.cell(encoding, r.v.Baseline) }, page.Text(f.name)), page.Cell{Text: command, Code: true})...)
			listings = append(listings, r.listings(f.name, func(encoding string) results.ListingID { return f.versions[encoding].Listing })...)
		}
		fold.Blocks = slices.Concat(fold.Blocks, blocks{t}, listings)
		all = append(all, fold)
	}
	return all
}

func (r variantReport) difference(w *summary.Workload, differing int) string {
	hashes := map[string]bool{}
	for _, encoding := range r.summary.Encodings {
		if c := w.Raw.Cell(r.v.Arm(encoding)); c != nil {
			hashes[c.CodeHash] = true
		}
	}
	switch {
	case differing == 1:
		return "1 function differs"
	case differing > 1:
		return fmt.Sprint(differing, " functions differ")
	case len(hashes) == 1 && !hashes[""]:
		return "identical code"
	}
	return "no functions recorded"
}

// differing lists the functions whose code is not the same under all the encodings that compiled the workload.
func (r variantReport) differing(w *results.Workload) []function {
	var all []function
	index, compiled := map[string]int{}, 0
	for _, encoding := range r.summary.Encodings {
		c := w.Cell(r.v.Arm(encoding))
		if c == nil || len(c.Functions) == 0 {
			continue
		}
		compiled++
		for _, f := range c.Functions {
			if _, seen := index[f.Name]; !seen {
				index[f.Name], all = len(all), append(all, function{f.Name, map[string]results.Function{}})
			}
			all[index[f.Name]].versions[encoding] = f
		}
	}
	return slices.DeleteFunc(all, func(f function) bool {
		hashes := map[string]bool{}
		for _, version := range f.versions {
			hashes[version.CodeHash] = true
		}
		return len(hashes) == 1 && len(f.versions) == compiled
	})
}

func (f function) cell(encoding, baseline string) page.Cell {
	version, ok := f.versions[encoding]
	if !ok {
		return cells.None
	}
	size := summary.Counted(float64(version.Static.Size()))
	if base, ok := f.versions[baseline]; ok && encoding != baseline {
		size = size.Against(summary.Counted(float64(base.Static.Size())))
	}
	cell := cells.Value(size, summary.Bytes)
	cell.Text += fmt.Sprintf(", %d + %d", version.Static.Spills, version.Static.Reloads)
	return cell
}

// listings folds a function's code side by side, if any was kept. Encodings with the same
// listing share a column.
func (r variantReport) listings(title string, of func(encoding string) results.ListingID) blocks {
	var sides page.SideBySide
	for _, encoding := range append([]string{r.v.Baseline}, r.rivals()...) {
		listing := of(encoding)
		if i := slices.IndexFunc(sides, func(l page.Listing) bool { return l.ID == int(listing) }); i >= 0 {
			sides[i].Title += ", " + encoding
		} else if r.raw.Listings.Text(listing) != "" {
			sides = append(sides, page.Listing{Title: encoding, ID: int(listing)})
		}
	}
	if len(sides) == 0 {
		return nil
	}
	return blocks{page.Fold{Title: "Code of " + title, HTMLOnly: true, Blocks: blocks{sides}}}
}
