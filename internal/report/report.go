// Package report words and draws a run: one terminal screen, report.md, report.html, the
// plots, and summary.json for the paper.
//
// It measures nothing and computes no statistic of its own. The same results and weights
// always give the same bytes.
package report

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/page"
	"ehlab/internal/report/plots"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// The files that Write writes.
const (
	MarkdownFile = "report.md"
	HTMLFile     = "report.html"
	SummaryFile  = "summary.json"
	PlotsDir     = "plots"
)

// Write writes the reports and plots of a run into dir, ranking by the given weights.
// Each file is replaced in one step.
func Write(dir string, r *results.Results, weights spec.Weights) error {
	rep, err := newReport(r, weights)
	if err != nil {
		return err
	}
	files, err := rep.files()
	if err != nil {
		return fmt.Errorf("making the report: %w", err)
	}
	for _, f := range files {
		if err := results.WriteFile(filepath.Join(dir, filepath.FromSlash(f.path)), f.data); err != nil {
			return err
		}
	}
	return nil
}

// Miscompiled reports whether the run disqualifies an encoding: it failed with all safeguards on.
func Miscompiled(r *results.Results) bool { return decision.Miscompiled(summary.Of(r)) }

type report struct {
	raw      *results.Results
	weights  spec.Weights
	summary  *summary.Summary
	verdicts []decision.Verdict // one for each of summary.Variants

	plotFiles []file
	plotErr   error
}

type file struct {
	path string
	data []byte
}

type blocks = []page.Block

func newReport(r *results.Results, weights spec.Weights) (*report, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if err := weights.Validate(); err != nil {
		return nil, err
	}
	s := summary.Of(r)
	return &report{raw: r, weights: weights, summary: s, verdicts: decision.Decide(s, weights)}, nil
}

func (r *report) files() ([]file, error) {
	doc := page.Page{Title: "eh-lab report", Blocks: r.blocks()}
	if r.plotErr != nil {
		return nil, r.plotErr
	}
	var err error
	if doc.Listings, err = r.raw.Listings.MarshalJSON(); err != nil {
		return nil, err
	}
	html, err := doc.HTML()
	if err != nil {
		return nil, err
	}
	figures, err := json.Marshal(r.digest())
	if err != nil {
		return nil, err
	}
	return append(r.plotFiles, file{SummaryFile, append(figures, '\n')}, file{MarkdownFile, doc.Markdown()}, file{HTMLFile, html}), nil
}

func (r *report) blocks() blocks {
	all := section("verdict", "Verdict", r.verdict())
	for i, v := range r.summary.Variants {
		all = append(all, section(fmt.Sprint("variant-", i+1), "Variant: "+v.Name, variantReport{r, v, i}.blocks())...)
	}
	return slices.Concat(all,
		section("effects", "What the variants change", r.effects()),
		section("correctness", "Correctness", r.correctness()),
		section("hazards", "Hazards", r.hazards()),
		section("peers", "Against .NET", r.peers()),
		section("scaling", "Scaling", r.scaling()),
		section("noise", "Noise", r.noise()),
		section("run", "This run", r.about()))
}

// section puts a heading over a body, unless it is empty.
func section(id, title string, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return append(blocks{page.Heading{Level: 2, Text: title, ID: id}}, body...)
}

func subsection(title string, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return append(blocks{page.Heading{Level: 3, Text: title}}, body...)
}

// figure renders a picture into the plots folder, and returns the block that shows it.
func (r *report) figure(name, caption string, picture plots.Picture) page.Figure {
	svg, png, err := picture.Render()
	if err != nil {
		r.plotErr = fmt.Errorf("plot %s: %w", name, err)
	}
	path := PlotsDir + "/" + name
	r.plotFiles = append(r.plotFiles, file{path + ".svg", svg}, file{path + ".png", png})
	return page.Figure{Path: path + ".svg", Caption: caption, SVG: svg}
}

func (r *report) series(encodings ...string) []plots.Series {
	var series []plots.Series
	for _, encoding := range encodings {
		series = append(series, plots.Series{Name: encoding, Index: max(0, slices.Index(r.summary.Encodings, encoding))})
	}
	return series
}
