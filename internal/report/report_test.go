package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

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
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestEveryPlotIsValid(t *testing.T) {
	files := hostileFiles(t)
	for _, name := range []string{"trade-off", "probes", "totals-default", "ratios-no-cloning",
		"passes-default", "corpus-default", "hazards", "peer", "scaling"} {
		if _, err := png.Decode(bytes.NewReader(files["plots/"+name+".png"])); err != nil {
			t.Errorf("%s.png: %v", name, err)
		}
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
		if !errors.Is(err, io.EOF) || texts == 0 {
			t.Errorf("%s.svg: %v after %d labels", name, err, texts)
		}
	}
}

func TestEveryFileThatIsWrittenIsKnownAsOurs(t *testing.T) {
	dir := t.TempDir()
	for path, data := range hostileFiles(t) {
		if err := results.WriteFile(filepath.Join(dir, path), data); err != nil {
			t.Fatal(err)
		}
	}
	if ours, err := Inventory(dir); err != nil || len(ours) != len(hostileFiles(t)) {
		t.Errorf("of %d files, only %q: %v", len(hostileFiles(t)), ours, err)
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	var html bytes.Buffer
	host := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := host.Convert(hostileFiles(t)[MarkdownFile], &html); err != nil {
		t.Fatal(err)
	}
	for _, markup := range []string{"<script", "<em>", "<code>b</code>", `href="d"`} {
		if strings.Contains(html.String(), markup) {
			t.Errorf("a name became %s", markup)
		}
	}
	const name = `&lt;script&gt;alert(1)&lt;/script&gt;|&quot;it's&quot; *a* ` + "`b` [c](d) $(e)  [31m"
	if !strings.Contains(html.String(), "<li>"+name+"</li>") {
		t.Errorf("no note reads %s", name)
	}
	// A stored run may keep only its plots beside report.md.
	targets := regexp.MustCompile(`<[^>]* (?:href|src)="([^"]*)"`).FindAllStringSubmatch(html.String(), -1)
	if len(targets) == 0 {
		t.Error("it shows no plot")
	}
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
	if err != nil || string(out) != want {
		t.Errorf("%s gives the words %q (%v)", command, out, err)
	}
}

func TestSameResultsGiveTheSameBytes(t *testing.T) {
	again, err := render(resultstest.Everything(resultstest.Hostile))
	if err != nil {
		t.Fatal(err)
	}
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
		if !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
	if strings.Contains(text, "reads promoted") {
		t.Errorf("a count that is the same under all is flagged in\n%s", text)
	}
}

func TestSmallPassesArePlottedAsOne(t *testing.T) {
	names, times := mergeSmall([]string{"tiny", "large", "large once", "small"}, [][]float64{{1, 996, 1, 2}, {3, 900, 92, 5}})
	if !slices.Equal(names, []string{"large", "large once", "all others"}) ||
		!reflect.DeepEqual(times, [][]float64{{996, 1, 3}, {900, 92, 8}}) {
		t.Errorf("got %q with %v", names, times)
	}
}

func newReport(t *testing.T, r *results.Results) *Report {
	t.Helper()
	rep, err := New(r, r.Config.Preferences)
	require.NoError(t, err)
	return rep
}
