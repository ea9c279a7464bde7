package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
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
	for _, name := range []string{"totals-default", "ratios-no-cloning", "passes-default", "corpus-default", "hazards", "peer", "scaling"} {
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
	cell := `<td><a href="#v1-w1">&lt;script&gt;alert(1)&lt;/script&gt;|&quot;it's&quot; *a* ` + "`b` [c](d) $(e)  [31m</a></td>\n<td>realistic</td>"
	if !strings.Contains(html.String(), cell) {
		t.Errorf("no table has the cells %s", cell)
	}
	if first := strings.Index(html.String(), "<h2>"); !strings.HasPrefix(html.String()[first:], "<h2>Verdict") {
		t.Error("the verdict does not come first")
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
	if len(lines) > 45 || strings.Contains(out.String(), "\x1b") || !strings.HasPrefix(lines[0], "[default] second wins") {
		t.Errorf("want at most 45 lines, with no escapes and the verdict first:\n%s", &out)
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
	if err := Terminal(&out, "out", r, spec.Weights{CodeSize: 1}); err != nil || !strings.HasPrefix(out.String(), "[default] No winner") {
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
		"The run stopped early":     func(r *results.Results) { r.Workloads, r.Partial = nil, true },
		"a is the only encoding":    func(r *results.Results) { r.Config.Encodings = r.Config.Encodings[:1] },
		"no encoding is correct":    eachCell(func(c *results.Cell) { *c = results.Cell{Arm: c.Arm, Status: results.Crash} }),
		"Run time: not measured":    eachCell(func(c *results.Cell) { c.Status, c.RunNs, c.Dynamic = results.Skipped, nil, nil }),
		"only 1 of the 5 samples":   eachCell(func(c *results.Cell) { c.RunNs = c.RunNs[:1] }),
		"b wins: it is the only":    func(r *results.Results) { r.Workloads[0].Cells[0].Status = results.Wrong },
		"nothing that has a weight": func(r *results.Results) { r.Workloads[0].Cells = r.Workloads[0].Cells[1:] },
		"0 methods with handlers":   func(r *results.Results) { r.Corpus = &results.Corpus{} },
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
