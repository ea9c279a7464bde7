package browsertest

import (
	"bytes"
	"encoding/xml"
	"os"
	"os/exec"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
)

const (
	// PaperWidth is that of Letter paper in landscape, in pixels between the margins. A4 is wider.
	PaperWidth = 965
	// LeastHeight is the Height of a word in type of five points.
	LeastHeight = 5.5
)

// Sheet is one page of a printout.
type Sheet struct {
	Words []Word `xml:"word"`
}

// Word is a word on paper, with its bounds in points.
type Word struct {
	Text   string  `xml:",chardata"`
	Top    float64 `xml:"yMin,attr"`
	Bottom float64 `xml:"yMax,attr"`
}

// Text is the sheet's words, with a space around each.
func (s Sheet) Text() string {
	var text strings.Builder
	for _, word := range s.Words {
		text.WriteString(" " + word.Text)
	}
	return text.String() + " "
}

// Print prints the page to a PDF, and reads that back with Poppler's pdftotext. It keeps the PDF among the test's artifacts.
func (b Browser) Print() []Sheet {
	b.t.Helper()
	reader := dotnettest.Tool(b.t, "pdftotext")
	printed, err := chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)})
	require.NoError(b.t, err)
	path := b.t.ArtifactDir() + "/page.pdf"
	require.NoError(b.t, os.WriteFile(path, printed.Data, 0o666))
	out, err := exec.CommandContext(b.ctx, reader, "-bbox", "-raw", path, "-").Output()
	require.NoError(b.t, err)
	var document struct {
		Sheets []Sheet `xml:"body>doc>page"`
	}
	require.NoError(b.t, xml.NewDecoder(bytes.NewReader(out)).Decode(&document))
	return document.Sheets
}

// Smallest is the word of a printout that is least high.
func Smallest(sheets []Sheet) (smallest Word) {
	for _, sheet := range sheets {
		for _, word := range sheet.Words {
			if smallest.Text == "" || word.Height() < smallest.Height() {
				smallest = word
			}
		}
	}
	return smallest
}

// Height is that of the word's line, which is about 1.2 times the size of its type.
func (w Word) Height() float64 { return w.Bottom - w.Top }
