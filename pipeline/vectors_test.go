package pipeline_test

import (
	"bytes"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"

	_ "embed"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"ehlab/pipeline"
)

// These tests slide a window over both ends of a page that lies between two which cannot be touched. They call each
// vector routine at every length and alignment, and compare a hash of what it gives and writes with a plain loop's.

const (
	// longest is the window's largest size in bytes. Under AVX2 it holds two bursts and some single vectors.
	longest = 352
	// endBytes is how much of a page, at the window's end of it, is checked after a write.
	endBytes = 640
	// The window starts at this many places. Those of a search let one match fall on every lane of a burst.
	searchStarts, writeStarts = 192, 33
	hashFactor                = 1_000_003
)

func (r routine) starts() int {
	if r.writes {
		return writeStarts
	}
	return searchStarts
}

func (r routine) pages() []byte {
	both := make([]byte, 2*pageBytes)
	copy(both, r.page)
	copy(both[pageBytes:], r.other)
	return both
}

func nearEnd(page []byte, at int) []byte {
	if at < pageBytes/2 {
		return page[:endBytes]
	}
	return page[pageBytes-endBytes:]
}

// hash covers every length of a window that lies start bytes from either end of the page.
func (r routine) hash(start int) (hash int64) {
	pristine, pages := r.pages(), r.pages()
	for n := range longest/r.size + 1 {
		for _, at := range []int{start, pageBytes - start - n*r.size - r.reach} {
			hash = hash*hashFactor + r.model(pages[:pageBytes], pages[pageBytes:], at, n)
			for page := 0; r.writes && page < len(pages); page += pageBytes {
				end := nearEnd(pages[page:page+pageBytes], at)
				for i := 0; i < endBytes; i += 8 {
					hash = hash*hashFactor + int64(binary.LittleEndian.Uint64(end[i:]))
				}
				copy(end, nearEnd(pristine[page:page+pageBytes], at))
			}
		}
	}
	return hash
}

// driver prints the same hashes, for every step'th start.
func driver(routines []routine, step int, allocate string) string {
	var text, calls strings.Builder
	declared := map[string]bool{"move": true}
	for i, r := range routines {
		result := "i64"
		if r.writes && !strings.HasPrefix(r.name, "List") {
			result = ""
		}
		if !declared[r.name] {
			declared[r.name] = true
			fmt.Fprintf(&text, "func @rt.%s(%si64) %s\n", r.name, strings.Repeat("i64, ", strings.Count(r.call, ",")), result)
		}
		call := fmt.Sprintf("%%result = call @rt.%s(%s)\n  return %%result", r.name, r.call)
		if result == "" {
			call = fmt.Sprintf("call @rt.%s(%s)\n  return 0", r.name, r.call)
		}
		fmt.Fprintf(&text, `data @pages%[1]d size %[2]d bytes %+[3]q
func @routine%[1]d(%%at ptr, %%n i64, %%bytes i64, %%twin ptr, %%other_end ptr, %%way i64) i64 {
  %%distance = mul i64 %%way, %[4]d
  %%inwards = add ptr %%at, %%distance
  %[5]s
}
`, i, 2*pageBytes, bytes.TrimRight(r.pages(), "\x00"), r.distance, call)
		writes := map[bool]int{true: 1}[r.writes]
		fmt.Fprintf(&calls, "  call @try(@routine%d, @pages%[1]d, %d, %d, %d, %d)\n", i, r.size, r.reach, writes, r.starts())
	}
	numbers := strings.NewReplacer("PAGE", fmt.Sprint(pageBytes), "LONGEST", fmt.Sprint(longest), "END", fmt.Sprint(endBytes),
		"STEP", fmt.Sprint(step), "FACTOR", fmt.Sprint(hashFactor))
	return numbers.Replace(vectorDriver+allocate) + text.String() + "func @main() {\n  call @allocate()\n" + calls.String() + "  return\n}"
}

//go:embed testdata/vectors/driver.ehir
var vectorDriver string

const guardedPages = `func @rt.syscall(i64, i64, i64, i64, i64) i64
func @new_page() ptr {
  %three = call @rt.syscall(9, 0, 12288, 0, 0x22)    ; mmap, with no access
  %middle = add ptr %three, PAGE
  call @rt.syscall(10, %middle, PAGE, 3, 0)          ; mprotect
  return %middle
}
`

const plainPages = `func @new_page() ptr {
  %page = call @rt.alloc(PAGE)
  return %page
}
`

// A vectorCase is one line of the driver's output.
type vectorCase struct{ name, hash string }

func vectorCases(routines []routine, step int) (cases []vectorCase) {
	for _, r := range routines {
		for start := 0; start < r.starts(); start += step {
			cases = append(cases, vectorCase{fmt.Sprintf("%s(%s), %d bytes from an end", r.name, r.call, start), fmt.Sprint(r.hash(start))})
		}
	}
	return cases
}

func compareHashes(t *testing.T, cases []vectorCase, output string) {
	t.Helper()
	got := strings.Fields(output)
	for i, c := range cases {
		if i == len(got) {
			t.Fatalf("the program ended in or after %s", c.name)
		}
		require.Equal(t, c.hash, got[i], c.name)
	}
}

func TestVectorRoutinesAgreeWithPlainLoops(t *testing.T) {
	t.Parallel()
	routines := allRoutines()
	p, cases := irtest.Load(t, driver(routines, 1, guardedPages)), vectorCases(routines, 1)
	for name, c := range map[string]struct {
		compile pipeline.Options
		link    pipeline.LinkOptions
	}{"AVX2": {}, "SSE2": {link: pipeline.LinkOptions{OnlySSE2: true}}, "counted": {compile: pipeline.Options{Count: true}}} {
		t.Run(name, func(t *testing.T) {
			if name == "AVX2" && !cpu.X86.HasAVX2 {
				t.Skip("this processor has no AVX2")
			}
			out := execute(t, link(t, p, c.compile, c.link))
			compareHashes(t, cases, out)
		})
	}
}

func TestInterpretedVectorRoutinesAgreeWithPlainLoops(t *testing.T) {
	t.Parallel()
	const step = 181
	routines := allRoutines()
	var out strings.Builder
	_, err := irtest.Load(t, driver(routines, step, plainPages)).Interpret(t.Context(), pipeline.InterpretOptions{Stdout: &out})
	require.NoError(t, err)
	compareHashes(t, vectorCases(routines, step), out.String())
}

func TestAVX2IsUsedWhereTheProcessorHasIt(t *testing.T) {
	p := irtest.Load(t, "data @rt.set.avx2_from\nfunc @main() {\n%from = load i64 @rt.set.avx2_from\ncall @print(%from)\nreturn\n}")
	for _, only := range []bool{false, true} {
		want := "-1\n"
		if cpu.X86.HasAVX2 && !only {
			want = "32\n"
		}
		assert.Equal(t, want, execute(t, link(t, p, pipeline.Options{}, pipeline.LinkOptions{OnlySSE2: only})), only)
	}
}

func TestVectorCountsDependOnNeitherProcessorNorAddress(t *testing.T) {
	var calls strings.Builder
	for offset := range 64 {
		fmt.Fprintf(&calls, "call @count(%d)\n", offset)
	}
	p := irtest.Load(t, `data @rt.counters
data @block size 2048
func @rt.fill(ptr, i64, i64)
func @rt.FirstOf1.4(ptr, i64, i64) i64
func @rt.LastOf1.1(ptr, i64, i64) i64
func @count(%offset i64) noinline {
  %at = add ptr @block, %offset
  %further = add ptr %at, 100
  %before = load i64 @rt.counters
  call @rt.fill(%at, 1001, 0)
  call @rt.move(%at, %further, 1001)
  call @rt.move(%further, %at, 1001)
  call @rt.FirstOf1.4(%at, 251, 7)
  call @rt.LastOf1.1(%at, 1001, 7)
  %after = load i64 @rt.counters
  %spent = sub i64 %after, %before
  call @print(%spent)
  return
}
func @main() {
`+calls.String()+"return\n}")
	var counts []string
	for _, only := range []bool{false, true} {
		out := execute(t, link(t, p, pipeline.Options{Count: true}, pipeline.LinkOptions{OnlySSE2: only}))
		counts = append(counts, strings.Fields(out)...)
	}
	if distinct := slices.Compact(slices.Clone(counts)); len(counts) != 128 || len(distinct) != 1 || distinct[0] == "0" {
		t.Errorf("the counts are %v", counts)
	}
}
