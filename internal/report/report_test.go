package report

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"ehlab/internal/base/lists"

	goldhtml "github.com/yuin/goldmark/renderer/html"

	"ehlab/internal/input/specimen"
	"ehlab/internal/report/explorer"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
	"ehlab/reprs"
)

func render(r *results.Results) (map[string][]byte, error) {
	rep, err := New(r, r.Config.Preferences)
	if err != nil {
		return nil, err
	}
	return rep.files()
}

var renderHostile = sync.OnceValues(func() (map[string][]byte, error) { return render(resultstest.Everything(resultstest.Hostile)) })

func hostileFiles(t *testing.T) map[string][]byte {
	t.Helper()
	files, err := renderHostile()
	require.NoError(t, err)
	return files
}

func TestEveryPlotIsValid(t *testing.T) {
	files := hostileFiles(t)
	for _, name := range []string{"trade-off", "probes", "totals-default", "ratios-no-cloning",
		"passes-default", "corpus-default", "hazards", "peer", "scaling"} {
		_, err := png.Decode(bytes.NewReader(files["plots/"+name+".png"]))
		assert.NoError(t, err, name)
		texts := 0
		decoder := xml.NewDecoder(bytes.NewReader(files["plots/"+name+".svg"]))
		token, err := decoder.Token()
		for ; err == nil; token, err = decoder.Token() {
			if element, ok := token.(xml.StartElement); ok && element.Name.Local == "script" {
				t.Errorf("%s.svg holds a script", name)
			} else if ok && element.Name.Local == "text" {
				texts++
			}
		}
		assert.ErrorIs(t, err, io.EOF, name)
		assert.NotZero(t, texts, name)
	}
}

func TestEveryFileThatIsWrittenIsKnownAsOurs(t *testing.T) {
	dir := t.TempDir()
	for path, data := range hostileFiles(t) {
		require.NoError(t, results.WriteFile(filepath.Join(dir, path), data))
	}
	ours, err := Inventory(dir)
	require.NoError(t, err)
	assert.Len(t, ours, len(hostileFiles(t)))
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	var html bytes.Buffer
	host := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	require.NoError(t, host.Convert(hostileFiles(t)[MarkdownFile], &html))
	for _, markup := range []string{"<script", "<em>", "<code>b</code>", `href="d"`} {
		assert.NotContains(t, html.String(), markup)
	}
	const name = `&lt;script&gt;alert(1)&lt;/script&gt;|&quot;it's&quot; *a* ` + "`b` [c](d) $(e)  [31m"
	assert.Contains(t, html.String(), "<li>"+name+"</li>")
	// A stored run may keep only its plots beside report.md.
	targets := regexp.MustCompile(`<[^>]* (?:href|src)="([^"]*)"`).FindAllStringSubmatch(html.String(), -1)
	assert.NotEmpty(t, targets, "it shows no plot")
	for _, target := range targets {
		if !strings.HasPrefix(target[1], PlotsDir+"/") || hostileFiles(t)[target[1]] == nil {
			t.Errorf("it needs %s", target[1])
		}
	}
}

func TestCommandsKeepNamesWhole(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no POSIX shell")
	}
	command := dumpCommand("-My Lib.dll", resultstest.Hostile, []string{"a", "b"}, spec.Variant{Skip: []string{"gvn"}})
	out, err := exec.Command("sh", "-c", "printf '%s\\n' "+command).Output()
	want := "eh-lab\ndump\n./-My Lib.dll\n--func\n" + resultstest.Hostile + "\n--encoding\na,b\n--skip\ngvn\n--html\n-o\ndump.html\n"
	require.NoError(t, err, command)
	assert.Equal(t, want, string(out), command)
}

func TestSameResultsGiveTheSameBytes(t *testing.T) {
	again, err := render(resultstest.Everything(resultstest.Hostile))
	require.NoError(t, err)
	for path, data := range hostileFiles(t) {
		if !bytes.Equal(data, again[path]) {
			t.Errorf("%s differs", path)
		}
	}
}

func TestEachEncodingIsDrawnAndDescribed(t *testing.T) {
	encodings := []resultstest.Encoding{{Name: "plug-in"}, {Name: "unknown"}}
	for _, encoding := range reprs.All() {
		encodings = append(encodings, resultstest.Encoding{Name: encoding.Name()})
	}
	r := resultstest.Simulation{Encodings: encodings, Workloads: 1, Samples: 1}.Run()
	r.Encodings = []results.Encoding{{Name: "plug-in", Description: "In its own words.", Specimen: specimen.Encoded(reprs.All()[0])}}
	rep := newReport(t, r)
	shown := rep.encodings()
	for _, card := range shown[len(shown)-1].(page.Cards) {
		if drawn := bytes.Contains(card.Figure.SVG, []byte("close()")); drawn != (card.Title != "unknown") {
			t.Errorf("%s is drawn: %v", card.Title, drawn)
		}
		if described := card.Lines[0] == "In its own words."; described != (card.Title == "plug-in") {
			t.Errorf("%s is described as %q", card.Title, card.Lines)
		}
	}
}

func TestTheReportSaysWhyCodeDiffers(t *testing.T) {
	r := resultstest.Everything("w")
	r.Corpus = nil
	r.Config.File = "results/reference/exp.yaml"
	rep := newReport(t, r)
	text := string(page.Page{Blocks: rep.differences(explorer.NewIndex(r, r.Config.Encodings))}.Markdown())
	for _, want := range []string{
		"| gvn<br>loads forwarded: 1 under first; 2 under second |",
		"| all | loads forwarded | 60 | 66 | 72 | 16.7% |",
		"the repository's root",
	} {
		assert.Contains(t, text, want)
	}
	assert.NotContains(t, text, "reads promoted")
}

func TestTheLargestLossesComeFirstAndTheLargestGainsLast(t *testing.T) {
	r := resultstest.Everything("w")
	r.Workloads, r.Corpus.Methods = nil, nil
	for _, change := range []int{-1, 5, 0, -10, 50, 1, -3} {
		rows := slices.Repeat(results.Rows{{Static: results.Static{HotBytes: 100}}}, len(r.Corpus.Arms))
		rows[1] = &results.Row{Static: results.Static{HotBytes: 100 + change}}
		r.Corpus.Methods = append(r.Corpus.Methods, results.Method{Name: fmt.Sprintf("%+d", change), Rows: rows})
	}
	rep := newReport(t, r)
	first := variantReport{Report: rep, v: rep.summary.Variants[0]}
	movers := first.largestMovers(explorer.NewIndex(r, r.Config.Encodings), r.Corpus.Arms[1].Encoding)
	assert.Equal(t, []string{"+50", "+5", "-3", "-10"}, lists.Map(movers, func(m mover) string { return m.Name }))
	assert.Equal(t, []int{50, 5, -3, -10}, lists.Map(movers, func(m mover) int { return m.change }))
}

func TestSmallPassesArePlottedAsOne(t *testing.T) {
	names, times := mergeSmall([]string{"tiny", "large", "large once", "small"}, [][]float64{{1, 996, 1, 2}, {3, 900, 92, 5}})
	assert.Equal(t, []string{"large", "large once", "all others"}, names)
	assert.Equal(t, [][]float64{{996, 1, 3}, {900, 92, 8}}, times)
}

func newReport(t *testing.T, r *results.Results) *Report {
	t.Helper()
	rep, err := New(r, r.Config.Preferences)
	require.NoError(t, err)
	return rep
}
