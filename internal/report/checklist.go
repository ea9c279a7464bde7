package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/shell"
	"ehlab/internal/input/witness"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/verify/hazards"
	"ehlab/pipeline/eh"
)

func (r *Report) checklistID(encoding string) string {
	return fmt.Sprint("checklist-", slices.Index(r.summary.Encodings, encoding)+1)
}

// checklists is the page that a team acts on, with the chosen encoding on show.
func (r *Report) checklists() blocks {
	tabs := page.Tabs{Label: "Encoding", Shown: slices.Index(r.summary.Encodings, r.chosenOrFirst())}
	for _, encoding := range r.summary.Encodings {
		tabs.Tabs = append(tabs.Tabs, page.Tab{Title: encoding, ID: r.checklistID(encoding), Blocks: r.checklist(encoding)})
	}
	return blocks{tabs}
}

// checklist gives an encoding's graph, and an item for each safeguard that it declares.
func (r *Report) checklist(encoding string) blocks {
	graph := blocks{page.Heading{Level: 3, Text: "The graph of " + encoding}, page.Paragraph(r.describe(encoding))}
	if figure := r.specimen(encoding); figure.SVG != nil {
		graph = append(graph, page.Note(graphKey), figure)
	}
	if figure := r.laterSpecimen(encoding); figure.SVG != nil {
		graph = append(graph, figure)
	}
	items := blocks{page.Heading{Level: 3, Text: "What its passes must know"}}
	list := page.Checklist(lists.Map(r.stored(encoding).Safeguards, func(s string) page.Item { return r.checklistItem(encoding, s) }))
	if len(list) == 0 {
		items = append(items, page.Paragraph("It declares no safeguard."))
	} else {
		items = append(items, list)
	}
	if r.raw.Hazards == nil || r.raw.Corpus == nil {
		items = append(items, page.Paragraph("This run did not count the real methods at stake. With the .NET SDK, this does:"),
			page.Command(shell.Lab("hazards", "--corpus", "dotnet", "--encoding", encoding)))
	}
	return blocks{page.Split{Left: slices.Concat(items, r.failingProbes(encoding)), Right: graph}}
}

func (r *Report) checklistItem(encoding, safeguard string) page.Item {
	item := page.Item{Title: safeguard, Text: hazards.Rule(eh.Safeguard(safeguard)),
		Code: witness.Sketch(encoding, eh.Safeguard(safeguard))}
	if r.raw.Hazards != nil {
		m := newMatrix("safeguard", r.raw.Hazards.Cells)
		if i := m.index(safeguard, encoding); i >= 0 {
			h := m.hazards[i]
			item.Text = cmp.Or(h.Rule, item.Text)
			item.Note = "Without it: " + string(h.Outcome) + "." + r.atStake(h)
			if h.Witness != nil {
				item.Link = page.Link{Text: "the run's witness", To: m.witnessID(i)}
			}
		}
	}
	if askers := r.askers(encoding, safeguard); len(askers) > 0 {
		item.Note = strings.TrimSpace(item.Note + " Asked by " + list(askers) + ".")
	}
	if item.Text != "" {
		item.Text = strings.TrimSuffix(item.Text, ".") + "."
	}
	return item
}

func (r *Report) atStake(h results.Hazard) string {
	if h.CorpusMethods == nil || r.raw.Corpus == nil {
		return ""
	}
	text := " At stake: "
	if h.CorpusAtMost {
		text += "at most "
	}
	text += page.Count(float64(*h.CorpusMethods)) + " of " + countOf(len(r.raw.Corpus.Methods), "real methods")
	if h.CorpusMethodsCloned != nil {
		text += ", or " + page.Count(float64(*h.CorpusMethodsCloned)) + " if finallys are cloned"
	}
	return text + "."
}

// askers lists the passes that asked a safeguard, under any variant.
func (r *Report) askers(encoding, safeguard string) []string {
	var passes []string
	for _, v := range r.summary.Variants {
		if effort := v.Efforts[encoding]; effort != nil {
			for _, s := range effort.Safeguards {
				if s.Name == safeguard {
					passes = append(passes, s.AskedBy...)
				}
			}
		}
	}
	slices.Sort(passes)
	return slices.Compact(passes)
}

// failingProbes names the textbook passes that a team cannot take as they are.
func (r *Report) failingProbes(encoding string) blocks {
	if r.raw.Probes == nil {
		return nil
	}
	m := r.bareMatrix()
	var all blocks
	for _, kind := range []struct {
		outcome results.ProbeOutcome
		text    string
	}{
		{results.ProbeSilent, "Written from the textbook, these miscompile and nothing complains:"},
		{results.ProbeLoud, "These go wrong too, but a verifier says so:"},
	} {
		claim := page.Claim{Text: kind.text}
		for _, c := range m.Cells {
			if c.Encoding == encoding && c.Outcome == kind.outcome {
				claim.Evidence = append(claim.Evidence, page.Link{Text: c.Pass, To: cmp.Or(m.linkedCell(c).Link, "probes")})
			}
		}
		if len(claim.Evidence) > 0 {
			all = append(all, claim)
		}
	}
	return all
}
