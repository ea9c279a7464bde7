package report

import (
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/input/specimen"
	"ehlab/internal/report/graph"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/reprs"
)

// A design is the two choices that make an encoding, and who else made them.
type design struct{ edgeFrom, finallyExit, asIn string }

const (
	fromGuard  = "the top of the try"
	byDispatch = "through one exit block, which switches"
)

var builtInDesigns = map[string]design{
	"implicit":      {fromGuard, "by no edge at all", "DistIL, at first"},
	"backedge":      {fromGuard, "by an edge back to the top of the try", "a proposal for DistIL"},
	"explicitexit":  {fromGuard, byDispatch, "a proposal for DistIL"},
	"resumetargets": {fromGuard, "by edges to the continuations; the leave enters it", "RyuJIT"},
	"dualedge":      {fromGuard, "by edges to the continuations, and the leave keeps its own", "DistIL, as shipped"},
	"factored":      {"each block of the try that may throw", byDispatch, "Jikes RVM"},
	"unwindedge":    {"each instruction of the try that may throw", byDispatch, "LLVM and Cranelift"},
}

func encodingID(index int) string { return fmt.Sprint("encoding-", index+1) }

// describe says in a line what an encoding is.
func (r *report) describe(encoding string) string {
	if d, ok := builtInDesigns[encoding]; ok {
		return fmt.Sprintf("An exception's edge starts at %s. A finally is left %s. As in %s.", d.edgeFrom, d.finallyExit, d.asIn)
	}
	if safeguards := r.contestant(encoding).Safeguards; len(safeguards) > 0 {
		return "A plug-in. It declares the safeguards " + strings.Join(safeguards, ", ") + "."
	}
	return "A plug-in. It declares no safeguard."
}

// introduce says what a built-in encoding is, in a sentence that names it.
func introduce(encoding string) string {
	d, ok := builtInDesigns[encoding]
	if !ok {
		return ""
	}
	return fmt.Sprintf("Under %s, as in %s, an exception's edge starts at %s, and a finally is left %s.", encoding, d.asIn, d.edgeFrom, d.finallyExit)
}

// outline is introduce for an encoding that has just been named.
func outline(encoding string) string {
	d, ok := builtInDesigns[encoding]
	if !ok {
		return ""
	}
	return fmt.Sprintf("Its exception edges start at %s, and a finally is left %s.", d.edgeFrom, d.finallyExit)
}

func (r *report) contestant(encoding string) results.Encoding {
	i := slices.IndexFunc(r.raw.Encodings, func(e results.Encoding) bool { return e.Name == encoding })
	if i < 0 {
		return results.Encoding{Name: encoding}
	}
	return r.raw.Encodings[i]
}

// encodings has a card for each, with the graph that it built for the specimen.
func (r *report) encodings() blocks {
	var cards page.Cards
	for i, encoding := range r.summary.Encodings {
		card := page.Card{ID: encodingID(i), Title: encoding, Lines: []string{r.describe(encoding)}}
		if g := r.specimenGraph(encoding); g != nil {
			svg, err := g.File()
			r.errs = append(r.errs, err)
			blocks, edges := g.Size()
			path := PlotsDir + "/encoding" + fileSuffix(encoding, i) + ".svg"
			r.plotFiles = append(r.plotFiles, file{path, svg})
			card.Figure = page.Figure{Path: path, Caption: fmt.Sprintf("The graph under %s: %d blocks and %d edges.", encoding, blocks, edges), SVG: svg}
		}
		cards = append(cards, card)
	}
	return blocks{
		page.Paragraph("All share one optimizer and one backend. Each picture is the graph that the encoding builds for this code, in which every call may throw. " +
			"The guard is the block at the top of a try. A thin arrow is a jump, a thick one an unwind edge, and a dashed one a virtual edge. A block called next is a continuation."),
		page.Code(specimen.Source),
		cards,
	}
}

// specimenGraph is the one that the run stored. For a run that stored none, a built-in encoding builds it now.
func (r *report) specimenGraph(name string) *graph.Graph {
	text := r.contestant(name).Specimen
	for _, encoding := range reprs.All() {
		if text == "" && encoding.Name() == name {
			text = specimen.Encoded(encoding)
		}
	}
	f, err := specimen.Parse(text)
	if err != nil || f.IsExternal() {
		return nil
	}
	return graph.Sketch(f)
}

// variants has a line on each: what it sets, and whether it agrees with the recommendation.
func (r *report) variants() blocks {
	all := blocks{page.Heading{Level: 3, Text: "Variants"}}
	lead := r.leadVariant()
	terms := r.variantTerms()
	agreements := r.advice.Variants
	for i := range terms {
		switch {
		case i == lead:
			terms[i].Meaning += " The recommendation rests on it."
		case len(agreements) > 0:
			terms[i].Meaning += " " + agreements[0]
			agreements = agreements[1:]
		}
	}
	return append(all, page.Definitions(terms))
}

func (r *report) variantTerms() []page.Term {
	var terms []page.Term
	for i, v := range r.summary.Variants {
		terms = append(terms, page.Term{ID: variantID(i) + "-line", Name: v.Name, Meaning: describeVariant(v.Variant), Forms: []string{"variant " + v.Name}})
	}
	return terms
}

// skipEffects says what it means to skip those passes that are a choice of design.
var skipEffects = map[string]string{
	"clone-finally": "No cloning: every finally reaches the encoding.",
	"split-ranges":  "A value keeps one register or slot for life.",
	"exact-paths":   "Liveness also follows the paths through a finally that cannot run.",
}

func describeVariant(v spec.Variant) string {
	var sentences, otherSkips []string
	for _, pass := range v.Skip {
		if skipEffects[pass] != "" {
			sentences = append(sentences, skipEffects[pass])
		} else {
			otherSkips = append(otherSkips, pass)
		}
	}
	list := func(title string, names []string) {
		if len(names) > 0 {
			sentences = append(sentences, title+": "+strings.Join(names, ", ")+".")
		}
	}
	list("Passes skipped", otherSkips)
	list("Passes added", v.With)
	list("Safeguards off", v.Without)
	switch v.CloneLimit {
	case "":
	case spec.CloneAll:
		sentences = append(sentences, "Cloning has no limit of size, as in javac.")
	default:
		sentences = append(sentences, "Cloning stops at a size of "+v.CloneLimit+".")
	}
	if v.HandlerLocals == spec.InMemory {
		sentences = append(sentences, "A local that a handler touches stays wholly in memory, as in Mono.")
	}
	if v.Regions == "recomputed" {
		sentences = append(sentences, "A block's region is found from the graph when a pass needs it, and not stored.")
	}
	if len(sentences) == 0 {
		return "The whole pipeline, with cloning of small finallys."
	}
	return strings.Join(sentences, " ")
}
