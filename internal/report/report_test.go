package report

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mattn/go-runewidth"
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
	rep, err := newReport(r, r.Config.Weights)
	if err != nil {
		return nil, err
	}
	files, err := rep.files()
	byPath := map[string][]byte{}
	for _, f := range files {
		byPath[f.path] = f.data
	}
	return byPath, err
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
	for _, name := range []string{"trade-off", "probes", "totals-default", "ratios-no-cloning", "passes-default", "corpus-default", "hazards", "peer", "scaling"} {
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
	cell := `">&lt;script&gt;alert(1)&lt;/script&gt;|&quot;it's&quot; *a* ` + "`b` [c](d) $(e)  [31m</a></td>\n<td>realistic</td>"
	if !strings.Contains(html.String(), cell) {
		t.Errorf("no table has the cells %s", cell)
	}
	if first := strings.Index(html.String(), "<h2>"); !strings.HasPrefix(html.String()[first:], "<h2>What should I adopt") {
		t.Error("the recommendation does not come first")
	}
	links := regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(html.String(), -1)
	if len(links) == 0 {
		t.Error("nothing is linked")
	}
	for _, link := range links {
		if !strings.Contains(html.String(), `<a name="`+link[1]+`">`) {
			t.Errorf("the link to %s leads nowhere", link[1])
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

func TestTerminalIsOnePlainScreen(t *testing.T) {
	r := resultstest.Everything(resultstest.Hostile)
	var out strings.Builder
	if err := Terminal(&out, "out", r, r.Config.Weights); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	if len(lines) > 45 || strings.Contains(out.String(), "\x1b") || !strings.HasPrefix(lines[0], "Adopt second") {
		t.Errorf("want at most 45 lines, with no escapes and the recommendation first:\n%s", &out)
	}
	for _, line := range lines {
		if runewidth.StringWidth(line) > page.Width {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestOtherWeightsGiveAnotherVerdict(t *testing.T) {
	r := resultstest.Everything("w")
	var out strings.Builder
	if err := Terminal(&out, "out", r, spec.Weights{CodeSize: 1}); err != nil || !strings.HasPrefix(out.String(), "Adopt first") {
		t.Errorf("%v\n%s", err, &out)
	}
	if err := Terminal(&out, "out", r, spec.Weights{}); err == nil {
		t.Error("weights that are all zero were accepted")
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

func TestIncompleteRuns(t *testing.T) {
	eachCell := func(change func(*results.Cell)) func(*results.Results) {
		return func(r *results.Results) {
			for _, w := range r.Workloads {
				for i := range w.Cells {
					change(&w.Cells[i])
				}
			}
		}
	}
	for want, spoil := range map[string]func(*results.Results){
		"The run stopped early":       func(r *results.Results) { r.Workloads, r.Partial = nil, true },
		"a is the only encoding":      func(r *results.Results) { r.Config.Encodings = r.Config.Encodings[:1] },
		"no encoding is correct":      eachCell(func(c *results.Cell) { *c = results.Cell{Arm: c.Arm, Status: results.Crash} }),
		"| run time | not measured |": eachCell(func(c *results.Cell) { c.Status, c.RunNs, c.Dynamic = results.Skipped, nil, nil }),
		"only 1 of the 5 samples":     eachCell(func(c *results.Cell) { c.RunNs = c.RunNs[:1] }),
		"Adopt b: it is the only":     func(r *results.Results) { r.Workloads[0].Cells[0].Status = results.Wrong },
		"nothing that has a weight":   func(r *results.Results) { r.Workloads[0].Cells = r.Workloads[0].Cells[1:] },
		"0 methods with handlers":     func(r *results.Results) { r.Corpus = &results.Corpus{} },
	} {
		r := resultstest.Simulation{Contestants: []resultstest.Contestant{{Name: "a"}, {Name: "b"}}, Workloads: 1, Samples: 6, Noise: 0.01}.Run()
		spoil(r)
		dir := t.TempDir()
		if err := errors.Join(Write(dir, r, r.Config.Weights), Terminal(io.Discard, dir, r, r.Config.Weights)); err != nil {
			t.Fatalf("%s: %v", want, err)
		}
		if text, _ := os.ReadFile(filepath.Join(dir, MarkdownFile)); !bytes.Contains(text, []byte(want)) {
			t.Errorf("the report lacks %q:\n%s", want, text)
		}
	}
}

func TestEachEncodingIsDrawnAndDescribed(t *testing.T) {
	contestants := []resultstest.Contestant{{Name: "plug-in"}, {Name: "unknown"}}
	for _, encoding := range reprs.All() {
		contestants = append(contestants, resultstest.Contestant{Name: encoding.Name()})
	}
	r := resultstest.Simulation{Contestants: contestants, Workloads: 1, Samples: 1}.Run()
	r.Encodings = []results.Encoding{{Name: "plug-in", Safeguards: []string{"mine"}, Specimen: specimen.Encoded(reprs.All()[0])}}
	rep, err := newReport(r, r.Config.Weights)
	if err != nil {
		t.Fatal(err)
	}
	shown := rep.encodings()
	for _, card := range shown[len(shown)-1].(page.Cards) {
		if drawn := bytes.Contains(card.Figure.SVG, []byte("close()")); drawn != (card.Title != "unknown") {
			t.Errorf("%s is drawn: %v", card.Title, drawn)
		}
		want := cmp.Or(map[string]string{"plug-in": "safeguards mine.", "unknown": "no safeguard."}[card.Title], "A finally is left")
		if !strings.Contains(card.Lines[0], want) {
			t.Errorf("%s is described as %q", card.Title, card.Lines)
		}
	}
}

func TestMarkdownSaysWhyCodeDiffers(t *testing.T) {
	r := resultstest.Everything("w")
	r.Corpus = nil
	r.Config.File = "results/reference/exp.yaml"
	rep, err := newReport(r, r.Config.Weights)
	if err != nil {
		t.Fatal(err)
	}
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

func TestProbeMatrixFitsATerminal(t *testing.T) {
	var out strings.Builder
	if err := Probes(&out, sevenEncodings().Probes); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`probe0 +silent 10% +loud 10% +right 50 `).MatchString(out.String()) {
		t.Errorf("the first row is not as simulated:\n%s", &out)
	}
	for line := range strings.Lines(out.String()) {
		if strings.Contains(line, "…") {
			t.Errorf("cut short: %s", line)
		}
	}
}

func sevenEncodings() *results.Results {
	return resultstest.EverythingOf("w", []resultstest.Contestant{
		{Name: "implicit", Probes: "ssssl"},
		{Name: "backedge", Probes: "lsss", Size: 0.002},
		{Name: "explicitexit", Probes: "-ss", Run: 0.04},
		{Name: "resumetargets", Probes: "-sss", Run: -0.3},
		{Name: "dualedge", Probes: "-sss", Compile: 0.5},
		{Name: "factored", Probes: "-s", Size: 0.01},
		{Name: "unwindedge", Probes: "-", Size: 0.02, Compile: 0.1},
	})
}

func TestSmallPassesArePlottedAsOne(t *testing.T) {
	names, times := mergeSmall([]string{"tiny", "large", "large once", "small"}, [][]float64{{1, 996, 1, 2}, {3, 900, 92, 5}})
	if !slices.Equal(names, []string{"large", "large once", "all others"}) || !reflect.DeepEqual(times, [][]float64{{996, 1, 3}, {900, 92, 8}}) {
		t.Errorf("got %q with %v", names, times)
	}
}
