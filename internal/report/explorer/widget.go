package explorer

import (
	"bytes"

	"ehlab/internal/base/lists"

	_ "embed"
	"errors"
	"html/template"
	"slices"

	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

var (
	//go:embed explorer.html
	explorerHTML string
	//go:embed explorer.css
	explorerCSS string
	//go:embed data.js
	dataJS string
	//go:embed method.js
	methodJS string
	//go:embed table.js
	tableJS string
)

// Variant is what the page needs to know of one of the run's variants.
type Variant struct {
	Name     string `json:"name"`
	Baseline string `json:"baseline"`
	// Flags end the command that dumps a function under it.
	Flags string `json:"flags"`
}

// A figure is one number that the page shows for a version.
type figure struct {
	Title string `json:"title"`
	Unit  string `json:"unit"`
	read  func(*Version) int
}

// figures begins with the size, which the table sorts by.
var figures = []figure{
	{"code size", " B", func(v *Version) int { return v.Size() }},
	{"hot code", " B", func(v *Version) int { return v.HotBytes }},
	{"cold code", " B", func(v *Version) int { return v.ColdBytes }},
	{"tables", " B", func(v *Version) int { return v.TableBytes }},
	{"frame size", " B", func(v *Version) int { return v.FrameBytes }},
	{"blocks", "", func(v *Version) int { return v.Blocks }},
	{"edges", "", func(v *Version) int { return v.Edges }},
	{"phis", "", func(v *Version) int { return v.Phis }},
	{"spills", "", func(v *Version) int { return v.Spills }},
	{"reloads", "", func(v *Version) int { return v.Reloads }},
	{"locals in memory", "", func(v *Version) int { return v.MemoryLocals }},
	{"finallys left after cloning", "", func(v *Version) int { return v.FinallysAfter }},
}

// The page unpacks a tableData when it opens. It unpacks the details and the listings with the first
// method that it shows.
type tableData struct {
	Encodings []string     `json:"encodings"`
	Variants  []Variant    `json:"variants"`
	Sources   []sourceData `json:"sources"`
	Methods   []methodData `json:"methods"`
}

type sourceData struct {
	Name       string `json:"name"`
	IsWorkload bool   `json:"isWorkload"`
	Command    string `json:"command"` // up to the function's name
}

type methodData struct {
	Name   string `json:"name"`
	Source int    `json:"source"`
	// Sizes has an entry for each distinct version, and Codes numbers their distinct code.
	Sizes []int `json:"sizes"`
	Codes []int `json:"codes"`
	// Arms indexes the distinct versions, variant by variant. It is -1 where there is none.
	Arms []int `json:"arms"`
}

type detailsData struct {
	Figures []figure          `json:"figures"`
	Causes  map[string]string `json:"causes"`
	Methods []detailData      `json:"methods"`
}

type detailData struct {
	Facts    string   `json:"facts,omitempty"`
	Problems []string `json:"problems,omitempty"`
	// Figures and Listings have an entry for each distinct version. The figures of all but the first
	// are differences from the first's, which pack better.
	Figures  [][]int             `json:"figures"`
	Listings []results.ListingID `json:"listings"`
	// Gaps is keyed by the index of a variant, where the passes' counts were kept.
	Gaps map[int]gapsData `json:"gaps,omitempty"`
}

type gapsData struct {
	Encodings []string  `json:"encodings"`
	Gaps      []gapData `json:"gaps"`
}

type gapData struct {
	Step int    `json:"step"`
	Pass string `json:"pass"`
	What string `json:"what"`
	N    []int  `json:"n"` // by gapsData.Encodings
}

// Widget packs the index into a block of the page. There is a Variant for each of the run's, and
// command gives the start of the command that dumps a function of a file. Causes says, by pass, why
// encodings can differ there.
func (x *Index) Widget(variants []Variant, command func(file string) string, causes map[string]string) (page.Widget, error) {
	table := tableData{Encodings: x.encodings, Variants: variants}
	for _, s := range x.Sources {
		table.Sources = append(table.Sources, sourceData{s.Name, s.IsWorkload, command(s.File)})
	}
	details := detailsData{Figures: figures, Causes: causes}
	for _, f := range x.Functions {
		method, detail := x.describe(f)
		table.Methods = append(table.Methods, method)
		details.Methods = append(details.Methods, detail)
	}
	packedTable, errTable := page.Pack("table", table)
	packedDetails, errDetails := page.Pack("details", details)
	listings, errListings := x.raw.Listings.MarshalJSON()
	html := template.HTML(explorerHTML) + packedTable + packedDetails + page.Packed("listings", bytes.Trim(listings, `"`))
	err := errors.Join(errTable, errDetails, errListings)
	return page.Widget{HTML: html, CSS: template.CSS(explorerCSS), JS: template.JS(dataJS + methodJS + tableJS)}, err
}

func (x *Index) describe(f *Function) (methodData, detailData) {
	method := methodData{Name: f.Name, Source: f.Source}
	detail := detailData{Facts: f.Facts, Problems: f.Problems, Gaps: x.gapsByVariant(f)}
	var distinct []Version
	for _, v := range f.versions {
		if v == nil {
			method.Arms = append(method.Arms, -1)
			continue
		}
		if !slices.Contains(distinct, *v) {
			distinct = append(distinct, *v)
		}
		method.Arms = append(method.Arms, slices.Index(distinct, *v))
	}
	for i, v := range distinct {
		method.Sizes = append(method.Sizes, v.Size())
		method.Codes = append(method.Codes, slices.IndexFunc(distinct, func(other Version) bool { return other.Code == v.Code }))
		var numbers []int
		for _, shown := range figures {
			n := shown.read(&v)
			if i > 0 {
				n -= shown.read(&distinct[0])
			}
			numbers = append(numbers, n)
		}
		detail.Figures = append(detail.Figures, numbers)
		detail.Listings = append(detail.Listings, v.Listing)
	}
	return method, detail
}

func (x *Index) gapsByVariant(f *Function) map[int]gapsData {
	byVariant := map[int]gapsData{}
	for i, variant := range x.raw.Config.Variants {
		counted := lists.Filter(x.encodings, func(encoding string) bool {
			v := x.Version(f, spec.Arm{Encoding: encoding, Variant: variant.Name})
			return v != nil && v.Turns != 0
		})
		if len(counted) < 2 {
			continue
		}
		data := gapsData{Encodings: counted, Gaps: []gapData{}}
		gaps, _ := x.Gaps(f, variant.Name, counted)
		for _, g := range gaps {
			data.Gaps = append(data.Gaps, gapData{g.Step, g.Pass, g.What, g.N})
		}
		byVariant[i] = data
	}
	return byVariant
}
