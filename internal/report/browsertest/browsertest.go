// Package browsertest drives a generated page, as a local file, in headless Chromium.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
)

// Browser is one open page. Its methods end the test if the browser fails.
type Browser struct {
	t   *testing.T
	ctx context.Context
}

// Open shows the page, at a fragment if one is given. Without Chromium on PATH it skips the test, or fails it when CI=true.
func Open(t *testing.T, html []byte, fragment string) Browser {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(dotnettest.Tool(t, "chromium")),
		chromedp.WindowSize(1400, 1000),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, html, 0o666))
	ctx, stopClock := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stopClock)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := Browser{t, ctx}
	b.do("opening the page", chromedp.Navigate((&url.URL{Scheme: "file", Path: filepath.ToSlash(path), Fragment: fragment}).String()))
	return b
}

func (b Browser) do(what string, action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, action), what)
}

// Click clicks the first element that a CSS selector matches.
func (b Browser) Click(selector string) {
	b.t.Helper()
	b.do("clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// ClickWord clicks a word where it first stands in the elements that a CSS selector matches.
func (b Browser) ClickWord(selector, word string) {
	b.t.Helper()
	const locate = `(() => {
		const holder = [...document.querySelectorAll(%q)].find((e) => e.textContent.includes(%[2]q));
		holder.scrollIntoView({ block: "center" });
		const text = [...holder.childNodes].map((node) => node.firstChild ?? node).find((node) => node.data.includes(%[2]q));
		const range = new Range();
		range.setStart(text, text.data.indexOf(%[2]q));
		range.setEnd(text, text.data.indexOf(%[2]q) + %d);
		const box = range.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`
	at := evaluate[[]float64](b, fmt.Sprintf(locate, selector, word, len(word)))
	b.do("clicking "+word, chromedp.MouseClickXY(at[0], at[1]))
}

// Set gives a control a value, as a user would.
func (b Browser) Set(selector, value string) {
	b.t.Helper()
	b.Run(fmt.Sprintf(`const control = document.querySelector(%q);
		control.value = %q;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));`, selector, value))
}

// Run runs JavaScript statements.
func (b Browser) Run(statements string) {
	b.t.Helper()
	evaluate[bool](b, "(() => {"+statements+"; return true})()")
}

// Resize sets the width of the window, in pixels.
func (b Browser) Resize(width int64) {
	b.t.Helper()
	b.do("resizing", chromedp.EmulateViewport(width, 800))
}

// LayOutForPrint lays the page out as for printing, on paper whose text is so many pixels wide.
func (b Browser) LayOutForPrint(width int64) {
	b.t.Helper()
	b.Resize(width)
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	require.NoError(b.t, err)
	b.Run(`dispatchEvent(new Event("beforeprint"))`)
}

// Overflowing returns the start of the text of each element that a CSS selector matches, and that
// reaches beyond the window's right edge or hides some of its own width.
func (b Browser) Overflowing(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)]
		.filter((e) => e.getBoundingClientRect().right > innerWidth + 1 || e.scrollWidth > e.clientWidth + 1)
		.map((e) => e.textContent.trim().slice(0, 80))`, selector))
}

// WaitUntil waits until a JavaScript condition holds.
func (b Browser) WaitUntil(condition string) {
	b.t.Helper()
	deadline := time.Now().Add(20 * time.Second)
	for !b.Holds(condition) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never came to hold: %s", condition)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// WaitFor waits until a CSS selector matches.
func (b Browser) WaitFor(selector string) {
	b.t.Helper()
	b.do("waiting for "+selector, chromedp.WaitReady(chromedp.CSS(selector)))
}

// Holds evaluates a JavaScript condition.
func (b Browser) Holds(condition string) bool {
	b.t.Helper()
	return evaluate[bool](b, condition)
}

// Texts returns the text of every element that a CSS selector matches.
func (b Browser) Texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent)", selector))
}

// Expect checks the text of every element that a CSS selector matches.
func (b Browser) Expect(selector string, want ...string) {
	b.t.Helper()
	assert.Equal(b.t, append([]string{}, want...), b.Texts(selector), selector)
}

func evaluate[T bool | []string | []float64](b Browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	require.NoError(b.t, err, expression)
	return value
}
