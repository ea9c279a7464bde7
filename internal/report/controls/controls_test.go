package controls_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/cli"
	"ehlab/internal/report"
	"ehlab/internal/report/browsertest"
	"ehlab/internal/results"
	"ehlab/internal/results/resultstest"
)

// rebuild runs eh-lab report, and gives the choice, its equals and the way up as the controls word them.
func rebuild(t *testing.T, args ...string) string {
	t.Helper()
	require.Zero(t, cli.Run(t.Context(), args, io.Discard, os.Stderr, nil, nil), args)
	text, err := os.ReadFile(filepath.Join(args[1], report.SummaryFile))
	require.NoError(t, err)
	var digest struct {
		Choice   string
		Verdicts []struct {
			EquallyGood []string                    `json:"equally_good"`
			WayUp       []struct{ Encoding string } `json:"way_up"`
		}
	}
	require.NoError(t, json.Unmarshal(text, &digest))
	words := "With these weights the choice is " + digest.Choice + "."
	if equals := digest.Verdicts[0].EquallyGood; len(equals) > 0 {
		words += " As good: " + strings.Join(equals, ", ") + "."
	}
	var steps []string
	for _, step := range digest.Verdicts[0].WayUp {
		steps = append(steps, step.Encoding)
	}
	if len(steps) > 0 {
		words += " The way up: " + strings.Join(steps, ", ") + "."
	}
	return words
}

func TestTheControlsAgreeWithTheCommand(t *testing.T) {
	dir := t.TempDir()
	run := resultstest.Simulation{Seed: 1, Workloads: 1, Samples: 10, Noise: 0.02, Encodings: []resultstest.Encoding{
		{Name: "a", Fragility: 0.6},
		{Name: "b", Size: 0.03, Fragility: 0.4},
		{Name: "c", Compile: 0.06, Fragility: 0.41},
		{Name: "d", Run: 0.08, Fragility: 0.3},
		{Name: "e", Compile: 0.25, Run: -0.03, Fragility: 0.1},
	}}.Run()
	require.NoError(t, results.Save(dir, run))
	atFirst := rebuild(t, "report", dir)
	html, err := os.ReadFile(filepath.Join(dir, report.HTMLFile))
	require.NoError(t, err)
	b := browsertest.Open(t, html, "")
	tried := func() string { return b.Texts("#tried")[0] }
	assert.Equal(t, atFirst, tried())

	random := rand.New(rand.NewPCG(1, 1))
	outcomes := map[string]bool{}
	for range 12 {
		b.Set("[name=run_time]", fmt.Sprint(random.IntN(4)))
		b.Set("[name=code_size]", fmt.Sprint(0.5+float64(random.IntN(4))))
		b.Set("[aria-label='compile time']", fmt.Sprint(random.IntN(4)))
		b.Set("[name=margin]", fmt.Sprint(float64(random.IntN(30))/10))
		command := strings.Fields(b.Texts("#tried-command")[0])
		command[2] = dir
		assert.Equal(t, rebuild(t, command[1:]...), tried(), command)
		outcomes[tried()] = true
	}
	if len(outcomes) < 4 {
		t.Errorf("the settings give only %v", outcomes)
	}

	choice := b.Texts("#tried-choice")[0]
	b.Click("#tried-choice")
	b.WaitUntil(fmt.Sprintf(`document.querySelector(".tabs > section:not([hidden])").textContent.includes("The graph of %s")`, choice))

	for _, name := range []string{"run_time", "code_size", "compile_time"} {
		b.Set("[name="+name+"]", "0")
	}
	if !strings.HasPrefix(tried(), "No choice") {
		t.Errorf("with no weight the page says %q", tried())
	}
	b.Click("[type=reset]")
	b.WaitUntil(fmt.Sprintf(`document.getElementById("tried").textContent === %q`, atFirst))
}
