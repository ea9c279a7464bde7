package explorer

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/report/browsertest"
	"ehlab/internal/report/page"
	"ehlab/internal/results"
	"ehlab/internal/spec"
)

// emptyCorpus makes a run with the variants default and no-cloning.
func emptyCorpus(encodings ...string) *results.Results {
	r := &results.Results{
		Config: results.Config{Encodings: encodings, Variants: []spec.Variant{{Name: "default"}, {Name: "no-cloning"}}},
		Corpus: &results.Corpus{Assemblies: []results.Assembly{{Name: "Core", File: "dotnet:Core"}, {Name: "Other", File: "other.dll"}}},
	}
	for _, variant := range r.Config.Variants {
		for _, encoding := range encodings {
			r.Corpus.Arms = append(r.Corpus.Arms, results.CorpusArm{Arm: spec.Arm{Encoding: encoding, Variant: variant.Name}})
		}
	}
	return r
}

func html(t testing.TB, r *results.Results) []byte {
	t.Helper()
	baseline := r.Config.Encodings[0]
	variants := []Variant{{"default", baseline, "--html"}, {"no-cloning", baseline, "--skip clone-finally --html"}}
	widget, err := NewIndex(r, r.Config.Encodings).Widget(variants,
		func(file string) string { return "dump " + file + " --func" }, map[string]string{"gvn": "merges equal values."})
	require.NoError(t, err)
	html, err := page.Page{Blocks: []page.Block{page.Heading{Level: 2, ID: "methods"}, widget}}.HTML()
	require.NoError(t, err)
	return html
}

// smallRun has methods whose order by bytes is not their order by percent.
func smallRun() *results.Results {
	r := emptyCorpus("a", "b", "c")
	add := func(assembly int, name string, sizes ...int) results.Rows {
		m := results.Method{Assembly: assembly, Name: name, ILBytes: 50, Finallys: 1}
		for _, size := range sizes {
			row := &results.Row{CodeHash: uint32(size), Static: results.Static{HotBytes: size}}
			if size == 0 {
				row = nil
			}
			m.Rows = append(m.Rows, row)
		}
		r.Corpus.Methods = append(r.Corpus.Methods, m)
		return m.Rows
	}
	rows := add(0, "System.IO.File.ReadAllBytes", 4285, 4325, 4295, 5000, 5000, 4900)
	add(0, "System.IO.File.ReadAllBytesUnknownLength", 100, 120, 100, 100, 100, 100)
	add(0, "Twice.Parse(int&, 100%)", 900, 890, 900, 900, 900, 900)
	add(0, "Shared.Main", 30, 30, 30, 30, 30, 30)
	add(1, "Shared.Main", 70, 0, 70, 70, 70, 70)
	r.Corpus.Skipped = []results.Skip{{Assembly: "Other", Method: "Shared.Main", Arm: r.Corpus.Arms[1].Arm, Reason: "too deep"}}

	const listing = "f:\n  sub rsp, %#x\nL%d:\n  mov qword ptr [rsp+%#[1]x], rdi\n  mov %[3]s, qword ptr [rbp+%#x]\n" +
		"  add %[3]s, 0x1\n%[5]s  ret\n"
	rows[0].Listing = r.Listings.Add(fmt.Sprintf(listing, 16, 1, "rax", 8, ""))
	rows[1].Listing = r.Listings.Add(fmt.Sprintf(listing, 24, 2, "rcx", 8, "  call spill\n"))
	rows[2].Listing = r.Listings.Add(fmt.Sprintf(listing, 16, 1, "rax", 32, ""))
	const counts = "9 \"promote\" %d \"reads promoted\"\n21 \"gvn\" %d \"loads forwarded\"\n"
	rows[0].Turns = r.Listings.Add(fmt.Sprintf(counts, 4, 1))
	rows[1].Turns = r.Listings.Add(fmt.Sprintf(counts, 6, 2))
	rows[2].Turns = r.Listings.Add(fmt.Sprintf(counts, 4, 3))
	rows[3].Turns = rows[0].Turns
	rows[5].Turns = rows[0].Turns
	rows[5].Reloads = 2
	return r
}

func TestAnAsyncMethodIsFoundByTheNameInItsSource(t *testing.T) {
	r := smallRun()
	r.Corpus.Methods[1].Name = "Net.Stream.<ReadAsync>d__15.MoveNext"
	b := browsertest.Open(t, html(t, r), "method=Stream.ReadAsync")
	b.WaitFor("#method h3")
	b.Expect("#method h3", r.Corpus.Methods[1].Name)
	b.Run(`location.hash = "method=Net.Async"`)
	b.WaitUntil(`document.getElementById("count").textContent.startsWith("1 of 1 shown, out of 5. The body of an async method")`)
}

func TestTheLikelyCauseFollowsFromTheFigures(t *testing.T) {
	base := results.Static{HotBytes: 1000, ColdBytes: 100, TableBytes: 50, Spills: 10, Reloads: 10, MemoryLocals: 5}
	for want, change := range map[string]func(*results.Static){
		"under b more locals reach a handler as phis": func(s *results.Static) {
			s.HotBytes, s.ColdBytes, s.Spills, s.Phis, s.MemoryLocals = 900, 600, 60, 8, 1
		},
		"under b, adds more spills and reloads there (+30)": func(s *results.Static) { s.HotBytes, s.Spills, s.Reloads = 1150, 25, 25 },
		"the unwinder's tables":                             func(s *results.Static) { s.TableBytes = 62 },
		"":                                                  func(s *results.Static) { s.HotBytes, s.Spills, s.MemoryLocals = 1600, 11, 7 },
	} {
		r := smallRun()
		rows := r.Corpus.Methods[0].Rows
		rows[0].Static, rows[1].Static = base, base
		change(&rows[1].Static)
		b := browsertest.Open(t, html(t, r), "method=System.IO.File.ReadAllBytes&encoding=b")
		b.WaitFor("#outcome")
		if got := strings.Join(b.Texts("#likely"), ""); !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADeletedHandlerIsTheCauseOfAllThatGoesWithIt(t *testing.T) {
	r := smallRun()
	rows := r.Corpus.Methods[0].Rows
	rows[0].Static = results.Static{HotBytes: 89, ColdBytes: 110, TableBytes: 92, Spills: 30, MemoryLocals: 2}
	rows[1].Static = results.Static{HotBytes: 51, ColdBytes: 7, TableBytes: 32}
	rows[1].Turns = r.Listings.Add(`12 "simplify" 1 "regions removed"` + "\n")
	b := browsertest.Open(t, html(t, r), "method=System.IO.File.ReadAllBytes&encoding=b")
	b.WaitFor("#outcome")
	assert.Contains(t, strings.Join(b.Texts("#likely"), ""), "under b the optimizer removes more regions")
}

func TestTheNameThatWasTypedComesFirst(t *testing.T) {
	r := smallRun()
	// By their spread, the methods stand in this order.
	for i, name := range []string{"IO.StreamReader.ReadLine", "IO.Stream.ReadExactly",
		"IO.Stream.Read(System.Span<byte>)", "IO.Stream.Read(int)"} {
		r.Corpus.Methods[i].Name = name
	}
	r.Corpus.Methods[4].Name = "IO.File.ReadAllBytes"
	b := browsertest.Open(t, html(t, r), "")
	b.WaitFor(`#explorer[aria-busy="false"]`)
	for typed, want := range map[string]string{
		"Stream.Read": "IO.Stream.Read(System.Span<byte>)", "stream.read(int)": "IO.Stream.Read(int)",
		"ReadAllBytes(string)": "IO.File.ReadAllBytes",
	} {
		b.Set("#search", typed)
		got := b.Texts("#method-table a")
		require.NotEmpty(t, got, typed)
		assert.Equal(t, want, got[0], typed)
	}
}

func TestTheLargestChangeIsOneClickAway(t *testing.T) {
	r := smallRun()
	var scattered [2]strings.Builder
	for i := range 200 {
		fmt.Fprintf(&scattered[0], "  call same%d\n", i)
		fmt.Fprintf(&scattered[1], "  call same%d\n  call small%[1]d\n", i)
	}
	rows := r.Corpus.Methods[0].Rows
	rows[0].Listing = r.Listings.Add(scattered[0].String() + "  ret\n")
	rows[1].Listing = r.Listings.Add(scattered[1].String() + "  ret\n  call large\n  call larger\n  call largest\n")
	b := browsertest.Open(t, html(t, r), "method=System.IO.File.ReadAllBytes")
	b.WaitFor("#largest")
	b.Click("#largest")
	b.WaitUntil(`(() => {
		const line = [...document.querySelectorAll(".code td")].find((cell) => cell.textContent === "  call large");
		return line.getBoundingClientRect().bottom <= document.querySelector(".code").getBoundingClientRect().bottom;
	})()`)
}

func TestExplorerInABrowser(t *testing.T) {
	b := browsertest.Open(t, html(t, smallRun()), "method=System.IO.File.ReadAllBytes")
	b.WaitFor("#method .code")
	b.Expect("#method h3", "System.IO.File.ReadAllBytes")
	b.Expect("#method > .table:first-of-type td",
		"default", "4,285 B", "4,325 B +40 B, +0.9%", "4,295 B +10 B, +0.2%", "no-cloning", "5,000 B", "5,000 B", "4,900 B -100 B, -2.0%")

	b.Expect(".code th", "a", "b")
	b.Expect("#outcome", "Under b it is 40 B larger than under a: hot code +40 B.")
	b.Expect("#why", "The first pass that differs is promote (reads promoted: 4 under a, 6 under b).")
	b.Expect(".code .changed", "  call spill")
	b.Expect(".code td:last-child.renamed", "  mov rcx, qword ptr [rbp+0x8]", "  add rcx, 0x1")
	b.Expect(".code td:last-child.shifted", "  sub rsp, 0x18", "  mov qword ptr [rsp+0x18], rdi")
	b.Set("#pair label:last-child select", "2")
	b.Expect("#why strong, .code th", "gvn", "a", "c")
	b.Expect("#cause", "gvn merges equal values.")
	b.Expect(".code .changed", "  mov rax, qword ptr [rbp+0x8]",
		"  mov rax, qword ptr [rbp+0x20]")
	b.Expect("#method .command", "dump dotnet:Core --func System.IO.File.ReadAllBytes --encoding a,c --html")
	b.Set("#pair label:first-child select", "1")
	b.Click("#method > .table a[href$=no-cloning]")
	b.Expect("#method .command",
		"dump dotnet:Core --func System.IO.File.ReadAllBytes --encoding b,c --skip clone-finally --html")
	b.Click("#method > .table a[href$=default]")

	const sizes = "#method-table td:nth-child(2)"
	sortBy := func(column int) { b.Click(fmt.Sprintf("#method-table th:nth-child(%d) button", column)) }
	b.Expect(sizes, "4,285 B", "100 B", "900 B", "30 B", "70 B")
	sortBy(2)
	b.Expect(sizes, "4,285 B", "900 B", "100 B", "70 B", "30 B")
	sortBy(3)
	b.Expect("#method-table td:nth-child(3)", "+40 B", "+20 B", "=", "-10 B", "-")
	sortBy(3)
	b.Expect("#method-table td:nth-child(3)", "-10 B", "=", "+20 B", "+40 B", "-")
	b.Set("#unit", "percent")
	b.Expect("#method-table td:nth-child(3)", "-1.1%", "=", "+0.9%", "+20.0%", "-")
	sortBy(1)
	b.Expect(sizes, "30 B", "70 B", "4,285 B", "100 B", "900 B")
	for typed, want := range map[string][]string{"file::readall": {"4,285 B", "100 B"}, "4285": {"4,285 B"},
		"main other": {"70 B"}, "absent": nil} {
		b.Set("#search", typed)
		b.Expect(sizes, want...)
	}

	visit := func(hash, until string) {
		t.Helper()
		b.Run(fmt.Sprintf("location.hash = %q", hash))
		b.WaitUntil(until)
	}
	opens := func(note string) string {
		return fmt.Sprintf(`document.querySelector("#method:not([hidden])")?.textContent.includes(%q) === true`, note)
	}
	visit("method=Twice.Parse(int&, 100%)", opens("--func 'Twice.Parse(int&, 100%)'"))
	visit("method=file.readallbytes&variant=no-cloning", opens("--encoding a,c --skip clone-finally"))
	b.Expect("#why strong", "regalloc")
	visit("method=Shared.Main&in=Other", opens("Not compiled under b, default: too deep"))
	visit("method=Shared.Main", `document.getElementById("method").hidden`)
	b.Expect("#method-table small", "Core", "Other")
	visit("method=Absent", `document.getElementById("count").textContent.startsWith("None of the 5 methods matches.")`)
}

// largeRun is harder to pack than a real one: names share little, and every arm differs in every figure.
func largeRun() *results.Results {
	r := emptyCorpus(strings.Fields("a b c d e f g")...)
	random := rand.New(rand.NewPCG(1, 1))
	for range 27000 {
		m := results.Method{Name: fmt.Sprintf("System.Namespace.Type%x.Method%x", random.Uint32(), random.Uint64()),
			ILBytes: random.IntN(2000), Finallys: 1}
		size := 100 + int(1000*random.ExpFloat64())
		near := func(n int) int { return n + random.IntN(2+n/50) }
		for range r.Corpus.Arms {
			m.Rows = append(m.Rows, &results.Row{CodeHash: random.Uint32(), Static: results.Static{
				HotBytes: near(size), ColdBytes: near(size / 4), TableBytes: near(size / 5), FrameBytes: 8 * near(size/100),
				Blocks: near(size / 20), Edges: near(size / 15), Phis: near(size / 200),
				Spills: near(size / 200), Reloads: near(size / 100),
			}})
		}
		r.Corpus.Methods = append(r.Corpus.Methods, m)
	}
	return r
}

// BenchmarkLargeRun reports the size of the page for 27,000 methods under seven encodings and two variants.
func BenchmarkLargeRun(b *testing.B) {
	r := largeRun()
	for b.Loop() {
		b.ReportMetric(float64(len(html(b, r)))/1e6, "MB/page")
	}
}
