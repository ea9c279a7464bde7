// Package report words and draws a run: one terminal screen, report.md, report.html, the
// plots, and summary.json for the paper.
//
// It measures nothing and computes no statistic of its own. The same results and weights
// always give the same bytes.
package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/analysis/summary"
	"ehlab/internal/report/explorer"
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
	return rep.write(dir)
}

// Publish is Write and Terminal for the price of one analysis, and calls written between them. It also
// reports whether an encoding failed with all safeguards on.
func Publish(w io.Writer, dir string, r *results.Results, written func()) (miscompiled bool, err error) {
	rep, err := newReport(r, r.Config.Weights)
	if err == nil {
		err = rep.write(dir)
	}
	written()
	if err != nil {
		return false, fmt.Errorf("the results are in %s, but the reports are not complete: %w", dir, err)
	}
	return decision.Miscompiled(rep.summary), rep.terminal(w, dir)
}

func (r *report) write(dir string) error {
	files, err := r.files()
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

type report struct {
	raw      *results.Results
	weights  spec.Weights
	summary  *summary.Summary
	verdicts []decision.Verdict // one for each of summary.Variants
	advice   decision.Recommendation

	plotFiles []file
	errs      []error // met while the blocks were made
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
	verdicts := decision.Decide(s, weights)
	return &report{raw: r, weights: weights, summary: s, verdicts: verdicts, advice: decision.Recommend(s, verdicts)}, nil
}

func (r *report) files() ([]file, error) {
	doc := page.Page{Title: "eh-lab report", Subtitle: r.subtitle(), Blocks: r.blocks(), Terms: r.terms(), HTMLFile: HTMLFile}
	if err := errors.Join(r.errs...); err != nil {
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

// blocks answers the reader's three questions first, and then gives the rest of the evidence.
func (r *report) blocks() blocks {
	functions := explorer.NewIndex(r.raw, r.summary.Encodings)
	return slices.Concat(
		section("recommendation", "Recommendation", "What should I adopt, and why?", r.recommendation()),
		section("encodings", "Encodings", "The encodings and the variants", append(r.encodings(), r.variants()...)),
		section("verdict", "Verdict", "The trade-off and the score", r.verdict()),
		section("probes", "Probes", "Which textbook passes go wrong?", r.probes()),
		section("methods", "Methods", "What happens to my method?", r.methods(functions)),
		section("differences", "Differences", "Why does the code differ?", r.differences(functions)),
		section("measurements", "", "Measurements", r.measurements()),
		section("noise", "Power", "What could the timings have shown?", append(r.power(), subsection("Noise", r.noise())...)),
		section("hazards", "", "Hazards", r.hazards()),
		section("correctness", "", "Correctness", r.correctness()),
		section("peers", "", "Against .NET", r.peers()),
		section("scaling", "", "Scaling", r.scaling()),
		section("terms", "", "Terms", blocks{glossary()}),
		section("run", "", "This run", r.about()),
		section("witnesses", "", "Witnesses", r.witnesses()))
}

// section puts a heading over a body, unless it is empty. The navigation has the short title, if there is one.
func section(id, short, title string, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return append(blocks{page.Heading{Level: 2, Text: title, Short: short, ID: id}}, body...)
}

func subsection(title string, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return append(blocks{page.Heading{Level: 3, Text: title}}, body...)
}

// plot renders a picture into the plots folder, and returns its SVG.
func (r *report) plot(name string, picture plots.Picture) file {
	svg, png := r.render(name, picture)
	path := PlotsDir + "/" + name
	r.plotFiles = append(r.plotFiles, file{path + ".svg", svg}, file{path + ".png", png})
	return file{path + ".svg", svg}
}

func (r *report) render(name string, picture plots.Picture) (svg, png []byte) {
	svg, png, err := picture.Render()
	if err != nil {
		r.errs = append(r.errs, fmt.Errorf("plot %s: %w", name, err))
	}
	return svg, png
}

// figure is a plot that the page shows.
func (r *report) figure(name, caption string, picture plots.Picture) page.Figure {
	svg := r.plot(name, picture)
	return page.Figure{Path: svg.path, Caption: caption, SVG: svg.data}
}

func (r *report) series(encodings ...string) []plots.Series {
	var series []plots.Series
	for _, encoding := range encodings {
		series = append(series, plots.Series{Name: encoding, Index: max(0, slices.Index(r.summary.Encodings, encoding))})
	}
	return series
}
