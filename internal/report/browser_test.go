package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/report/browsertest"
	"ehlab/internal/report/page"
	"ehlab/internal/results/resultstest"
	"ehlab/internal/spec"
)

const explorerReady = `#explorer[aria-busy="false"]`

func TestHTMLInABrowser(t *testing.T) {
	b := browsertest.Open(t, hostileFiles(t)[HTMLFile], "")
	b.WaitFor(explorerReady)
	assert.Len(t, b.Texts("script:not([type])"), 1)
	b.WaitUntil(`document.images.length > 5 && [...document.images].every((image) => image.naturalWidth > 0)`)
	if !b.Holds(`[...document.links].every((link) => link.hash.includes("=") || document.getElementById(link.hash.slice(1)))`) {
		t.Error("a link leads nowhere")
	}

	b.Click(`.matrix a[href="#probe-1-3"]`)
	b.Expect("details[open] details[open] > summary", "probe0 under third: silent")
	b.Click(`.matrix a[href="#safeguard-1"]`)
	b.Expect("#safeguard-1[open] .command", "eh-lab fuzz --seed 7")

	// A workload's name leads to its functions, and a function's to its code.
	b.Click(`a[href^="#in=%3Cscript"]`)
	b.WaitUntil(`document.querySelectorAll("#method-table tbody tr").length === 1`)
	b.Click("#method-table a")
	b.WaitFor("#method .code")
	got := b.Texts("#method h3")
	assert.Equal(t, page.OneLine(resultstest.Hostile+"::Main"), page.OneLine(got[0]))
	want := dumpCommand(resultstest.Hostile, resultstest.Hostile+"::Main", []string{"first", "second"}, spec.Variant{})
	assert.Equal(t, want, b.Texts("#method .command")[0])
}

func TestFirstScreenPhoneAndPaperInABrowser(t *testing.T) {
	files, err := render(nineEncodings())
	require.NoError(t, err)
	b := browsertest.Open(t, files[HTMLFile], "method=work1.Main")
	b.WaitFor("#method .code")

	b.Resize(1366)
	if got := b.Texts(".split .lead"); len(got) != 1 || !strings.HasPrefix(got[0], "Take ") {
		t.Errorf("the page opens with %q", got)
	}
	if !b.Holds(`document.querySelector(".split").getBoundingClientRect().bottom + scrollY < 768 &&
		document.querySelector(".split img") !== null`) {
		t.Error("the choice, its table, the plot and the controls do not fit a laptop's first screen")
	}
	assert.Empty(t, b.Overflowing(".split .table"), "on a laptop the verdict's table is cut off")

	b.Resize(390)
	assert.Empty(t, b.Overflowing("html"), "on a phone the whole page scrolls sideways")
	// A plot's labels are 8 points, or 10.7 pixels at its natural width.
	b.WaitUntil(`[...document.querySelectorAll(".plot img")]
		.every((image) => image.naturalWidth > 0 && (!image.checkVisibility() || image.width >= image.naturalWidth))`)

	b.WaitUntil(`getComputedStyle(document.querySelector(".split .table"), "::before").content.includes("sideways")`)

	b.LayOutForPrint(browsertest.PaperWidth)
	assert.Empty(t, b.Texts("details:not([open]) > summary"))
	assert.Empty(t, b.Overflowing("table, pre, .plot, img, .table"))
	checkPrintout(t, b.Print())
}

func checkPrintout(t *testing.T, sheets []browsertest.Sheet) {
	if word := browsertest.Smallest(sheets); word.Height() < browsertest.LeastHeight {
		t.Errorf("%q is %.1f points high", word.Text, word.Height())
	}
	// Only the table of every workload under every encoding has such rows, and it runs over several pages.
	row := regexp.MustCompile(`work\d realistic unwindedge `)
	pages := 0
	for i, sheet := range sheets {
		if row.MatchString(sheet.Text()) {
			pages++
			assert.Contains(t, sheet.Text(), " workload group encoding ", "page %d has no headings", i+1)
		}
		for _, word := range sheet.Words {
			if len(word.Text) > len("resume") && word.Text != "resumetargets" && strings.HasPrefix("resumetargets", word.Text) {
				t.Errorf("page %d breaks a name after %q", i+1, word.Text)
			}
		}
	}
	if pages <= 2 {
		t.Errorf("the two long tables take only %d pages", pages)
	}
}

func TestBackReturnsToTheReadersPlace(t *testing.T) {
	b := browsertest.Open(t, hostileFiles(t)[HTMLFile], "")
	b.WaitFor(explorerReady)
	const top = `document.getElementById("far").getBoundingClientRect().top`
	for _, leave := range []string{`history.back()`, `document.querySelector("#method > button").click()`} {
		// The method's panel opens far above this link, and so moves it.
		b.Run(`const link = document.querySelector("#differences ~ .table td a"); link.id = "far";
			link.scrollIntoView({ block: "center" })`)
		b.Run(`window.before = ` + top)
		b.Run(`document.getElementById("far").click()`)
		b.WaitUntil(`!document.getElementById("method").hidden && Math.abs(` + top + ` - before) > 100`)
		b.Run(leave)
		b.WaitUntil(`document.getElementById("method").hidden && Math.abs(` + top + ` - before) < 2`)
	}
}
