package link_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/pipeline"
	"ehlab/reprs"
)

// executable is a linked program, read back with the standard library.
type executable struct {
	*testing.T
	*elf.File
	symbols map[string]elf.Symbol
}

func tryLink(text string, o pipeline.LinkOptions) ([]byte, error) {
	program, err := pipeline.LoadText("test.ehir", []byte(text))
	if err != nil {
		return nil, err
	}
	build, err := program.Compile(pipeline.Options{Encoding: reprs.All()[0], Skip: []string{"inline", "devirtualize"}})
	if err != nil {
		return nil, err
	}
	return build.Link(o)
}

func link(t *testing.T, text string, o pipeline.LinkOptions) executable {
	t.Helper()
	image, err := tryLink(text, o)
	require.NoError(t, err)
	file, err := elf.NewFile(bytes.NewReader(image))
	require.NoError(t, err)
	symbols, err := file.Symbols()
	require.NoError(t, err)
	e := executable{t, file, map[string]elf.Symbol{}}
	for _, s := range symbols {
		e.symbols[s.Name] = s
	}
	return e
}

func (e executable) symbol(name string) elf.Symbol {
	e.Helper()
	s, found := e.symbols[name]
	if !found {
		e.Fatalf("there is no symbol %s", name)
	}
	return s
}

func (e executable) address(name string) uint64 { return e.symbol(name).Value }

func (e executable) section(name string) *elf.Section { return e.Sections[e.symbol(name).Section] }

// word is the one at offset in a datum.
func (e executable) word(name string, offset uint64) uint64 {
	e.Helper()
	var word [8]byte
	section := e.section(name)
	if _, err := section.ReadAt(word[:], int64(e.address(name)+offset-section.Addr)); err != nil {
		e.Fatal(err)
	}
	return binary.LittleEndian.Uint64(word[:])
}

func empty(names ...string) (text string) {
	for _, name := range names {
		text += "func @" + name + "(ref) {\nreturn\n}\n"
	}
	return text
}

// mainOf hands what it makes to a function that is not inlined.
func mainOf(lines ...string) string {
	return empty("use") + "func @main() {\n" + strings.Join(lines, "\n") + "\nreturn\n}\n"
}

var animals = empty("cat.purr", "cat.sleep", "dog.bark", "fox.bark", "stray") + `
selector @purr
selector @bark
selector @sleep
class @Cat method @purr = @cat.purr method @sleep = @cat.sleep
class @Dog method @bark = @dog.bark
class @Fox method @bark = @fox.bark
func @ask(%a ref, %b ref) {
  %purr = method @purr, %a
  calli void %purr(%a)
  %bark = method @bark, %b
  calli void %bark(%b)
  return
}
` + mainOf("%cat = new @Cat", "%dog = new @Dog", "call @ask(%cat, %dog)")

func TestMethodNeedsBothItsClassAndItsSelector(t *testing.T) {
	e := link(t, animals, pipeline.LinkOptions{})
	for name, want := range map[string]bool{"cat.purr": true, "dog.bark": true, "cat.sleep": false, "fox.bark": false, "Fox": false,
		"stray": false} {
		_, got := e.symbols[name]
		assert.Equal(t, want, got, name)
	}
}

func TestSelectorsOfUnrelatedClassesShareASlot(t *testing.T) {
	e := link(t, animals, pipeline.LinkOptions{})
	for class, method := range map[string]string{"Cat": "cat.purr", "Dog": "dog.bark"} {
		const oneSlotAndInfo = 16
		assert.Equal(t, uint64(oneSlotAndInfo), e.symbol(class).Size)
		assert.Equal(t, e.address(method), e.word(class, 0))
	}
}

var statics = empty("target") + `
data @filled size 24 bytes "abcdefgh" at 8 = @zeroed at 16 = @target
data @zeroed size 1000000
class @Bytes size 16 elem 1
class @Words size 16 elem 8
` + mainOf("call @use(@filled)", "%b = newarray @Bytes, 1", "call @use(%b)", "%w = newarray @Words, 1", "call @use(%w)")

func TestDataIsFilledAndRelocated(t *testing.T) {
	e := link(t, statics, pipeline.LinkOptions{})
	for offset, want := range map[uint64]uint64{0: 0x6867666564636261, 8: e.address("zeroed"), 16: e.address("target")} {
		assert.Equal(t, want, e.word("filled", offset), offset)
	}
	assert.Equal(t, elf.SHT_NOBITS, e.section("zeroed").Type, "zeros take room in the file")
}

func TestCollectorIsToldWhatToRead(t *testing.T) {
	e := link(t, statics, pipeline.LinkOptions{})
	within := func(name string, start, end uint64) bool {
		return start <= e.address(name) && e.address(name)+e.symbol(name).Size <= end
	}
	start, end := e.word("rt.set.roots_start", 0), e.word("rt.set.roots_end", 0)
	for name, want := range map[string]bool{"filled": true, "zeroed": true, "rt.buffer": false, "rt.size_classes": false} {
		assert.Equal(t, want, within(name, start, end), name)
	}
	start = e.word("rt.set.leaves_start", 0)
	end = start + e.word("rt.set.leaves_bytes", 0)
	if !within("Bytes", start, end) || within("Words", start, end) {
		t.Error("exactly the arrays of small elements must count as holding no references")
	}
}

func TestShuffleMovesCodeAndNoDatumWithinItsPage(t *testing.T) {
	first := link(t, statics, pipeline.LinkOptions{})
	places := map[uint64]bool{}
	for seed := range uint64(8) {
		e := link(t, statics, pipeline.LinkOptions{Shuffle: seed})
		places[e.address("main")] = true
		assert.Zero(t, e.address("main")%16, "seed %d", seed)
		assert.Equal(t, e.address("_start"), e.Entry, "seed %d", seed)
		for _, name := range []string{"filled", "zeroed", "Bytes", "rt.buffer"} {
			assert.Zero(t, (e.address(name)-first.address(name))%4096, seed)
		}
	}
	if len(places) < 4 {
		t.Errorf("eight seeds put main in %d places", len(places))
	}
}

func TestNoSegmentIsWritableAndExecutable(t *testing.T) {
	for _, segment := range link(t, statics, pipeline.LinkOptions{}).Progs {
		if segment.Flags&elf.PF_W != 0 && segment.Flags&elf.PF_X != 0 {
			t.Errorf("got %+v", segment.ProgHeader)
		}
	}
}

func TestTracesAreRecordedOnlyIfTheProgramNeedsThem(t *testing.T) {
	reader := "func @rt.frame_name(ptr) ptr\n" + empty("rt.continue_trace")
	for line, want := range map[string]uint64{"call @rt.frame_name(null)": 1, "call @rt.continue_trace(null)": 1, "": 0} {
		e := link(t, reader+mainOf(line, "%zero = call @rt.argc()", "%q = div i32 1, %zero"), pipeline.LinkOptions{})
		assert.Equal(t, want, e.word("rt.set.traces", 0), line)
	}
}

func TestTooMuchDataIsRefused(t *testing.T) {
	var data string
	var uses []string
	for i := range 8 {
		data += fmt.Sprintf("data @d%d size 0x10000000\n", i)
		uses = append(uses, fmt.Sprintf("call @use(@d%d)", i))
	}
	_, err := tryLink(data+mainOf(uses...), pipeline.LinkOptions{})
	assert.ErrorContains(t, err, "limit of 2 GiB")
}
