package report

import (
	"cmp"
	"slices"
	"strings"

	"ehlab/internal/report/page"
	"ehlab/internal/results"
)

// witnesses are what the matrices' cells lead to. They come last, since on paper they are long.
func (r *Report) witnesses() blocks {
	var all blocks
	add := func(title, matrix string, folds blocks) {
		if len(folds) > 0 {
			back := page.Claim{Text: "Each is a small program that shows one cell of",
				Evidence: []page.Link{{Text: "the matrix", To: matrix}}}
			all = append(all, page.Fold{Title: title, Blocks: append(blocks{back}, folds...)})
		}
	}
	add("Of the probes", "probes", r.bareMatrix().witnesses())
	add("Of the probes in a blind build", "probes", r.blindMatrix().witnesses())
	if h := r.raw.Hazards; h != nil {
		add("Of the hazards", "hazards",
			append(newMatrix("safeguard", h.Cells).witnesses(), newMatrix("hazard", h.Pipeline).witnesses()...))
	}
	return all
}

func witnessFold(title, id string, w results.Witness) page.Fold {
	fold := page.Fold{Title: title, ID: id}
	if w.Expected != "" || w.Actual != "" {
		fold.Blocks = append(fold.Blocks, page.Code("expected: "+w.Expected+"\nactual:   "+w.Actual))
	}
	if w.Text != "" {
		fold.Blocks = append(fold.Blocks, page.Paragraph(cmp.Or(w.Name, "The program")+":"), page.Code(w.Text))
	}
	if w.Command != "" {
		repeat := "To repeat it:"
		if w.Text != "" && slices.Contains(strings.Fields(w.Command), w.Name) {
			repeat = "To repeat it, save the program under that name, and run:"
		}
		fold.Blocks = append(fold.Blocks, page.Paragraph(repeat), page.Command(w.Command))
	}
	return fold
}
