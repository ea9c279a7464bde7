package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/input/specimen"
	"ehlab/internal/report/graph"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

func encodingID(index int) string { return fmt.Sprint("encoding-", index+1) }

// describe says in a line what an encoding is, in its own words.
func (r *Report) describe(encoding string) string {
	return cmp.Or(r.stored(encoding).Description, "It gives no description of itself.")
}

// stored is what the run kept of an encoding. Where it kept no graph or description, today's built-in encoding of that name supplies it.
func (r *Report) stored(name string) results.Encoding {
	e := results.Encoding{Name: name}
	if i := slices.IndexFunc(r.raw.Encodings, func(e results.Encoding) bool { return e.Name == name }); i >= 0 {
		e = r.raw.Encodings[i]
	}
	for _, builtIn := range reprs.All() {
		if builtIn.Name() != name {
			continue
		}
		e.Description = cmp.Or(e.Description, eh.Description(builtIn))
		if e.Specimen == "" {
			e.Specimen = specimen.Encoded(builtIn)
		}
	}
	return e
}

const graphKey = "The code is " + specimen.Source + " The guard is the block at the top of a try, " +
	"and a block called next is a continuation. A thin arrow is a jump, a thick one an unwind edge, and a dashed one a virtual edge."

// encodings has a card for each, with the graph that it built for the specimen.
func (r *Report) encodings() blocks {
	var cards page.Cards
	for i, encoding := range r.summary.Encodings {
		cards = append(cards, page.Card{ID: encodingID(i), Title: encoding, Lines: []string{r.describe(encoding)},
			Figure: r.specimen(encoding)})
	}
	return blocks{page.Paragraph("All share one optimizer and one backend. Each picture is the graph that one builds. " + graphKey), cards}
}

// specimen draws an encoding's graph. The figure is empty if there is none.
func (r *Report) specimen(encoding string) page.Figure {
	return r.drawGraph(encoding, r.stored(encoding).Specimen, "", "The graph under "+encoding)
}

func (r *Report) laterSpecimen(encoding string) page.Figure {
	return r.drawGraph(encoding, r.stored(encoding).LaterSpecimen, "-later", "Later in the pipeline")
}

func (r *Report) drawGraph(encoding, text, suffix, caption string) page.Figure {
	f, err := specimen.Parse(text)
	if err != nil || f.IsExternal() {
		return page.Figure{}
	}
	g := graph.Sketch(f)
	path := PlotsDir + "/encoding" + fileSuffix(encoding, slices.Index(r.summary.Encodings, encoding)) + suffix + ".svg"
	r.made[path], err = g.File()
	r.errs = append(r.errs, err)
	blocks, edges := g.Size()
	return page.Figure{Path: path, Caption: fmt.Sprintf("%s: %d blocks and %d edges.", caption, blocks, edges),
		SVG: r.made[path], Small: true}
}

func (r *Report) variants() blocks {
	return blocks{page.Heading{Level: 3, Text: "Variants"}, page.Definitions(r.variantTerms())}
}

func (r *Report) variantTerms() []page.Term {
	var terms []page.Term
	for i, v := range r.summary.Variants {
		forms := []string{"variant " + v.Name}
		terms = append(terms, page.Term{ID: variantID(i) + "-line", Name: v.Name, Meaning: describeVariant(v.Variant), Forms: forms})
	}
	return terms
}

// skipEffects says what it means to skip those passes that are a choice beside the encoding.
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
	if v.Regions == spec.Recomputed {
		sentences = append(sentences, "A block's region is found from the graph when a pass needs it, and not stored.")
	}
	if v.Unwinder == spec.Clobbers {
		sentences = append(sentences, "The unwinder restores no register, so all that a handler needs crosses in memory.")
	}
	if v.Blind {
		sentences = append(sentences, "The blind build: no pass asks a safeguard, and an encoding's defences alone keep the code right.")
	}
	if len(sentences) == 0 {
		return "The whole pipeline, with cloning of small finallys."
	}
	return strings.Join(sentences, " ")
}
