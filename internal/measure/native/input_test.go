package native_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding/unicode"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
)

func TestInputAgreesWithDotNet(t *testing.T) {
	assembly, program := compileCSharp(t, "testdata/input.cs")
	// A line has an odd length, so that buffers end in the middle of characters and of CRLFs.
	text := strings.Repeat("aé€😀\r\nb\rcd\n", 5000) + "last"
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text))(t)
	}
	input := native.Input{Args: []string{"two words", "", "é"}, Stdin: []byte("first\r\nsecond\n" + text), Dir: t.TempDir()}
	for name, contents := range map[string]string{
		"utf8": text, "utf8 with mark": "\ufeff" + text, "utf16le": utf16(unicode.LittleEndian), "utf16be": utf16(unicode.BigEndian),
		"cut short": "a\xff\xe2\x82", "empty": "",
	} {
		filetest.Write(t, filepath.Join(input.Dir, name), contents)
	}

	peer := must(dotnettest.SDK(t).Command(t.Context(), t.TempDir(), dotnet.MinOpts, assembly, input.Args...))(t)
	peer.Dir, peer.Stdin = input.Dir, bytes.NewReader(input.Stdin)
	want := strings.Split(string(must(peer.Output())(t)), "\n")

	var interpreted strings.Builder
	must(program.Interpret(t.Context(), pipeline.InterpretOptions{
		Args: input.Args, Stdin: bytes.NewReader(input.Stdin), Dir: input.Dir, Stdout: &interpreted,
	}))(t)
	compiled := nativetest.Run(t, native.Runner{Input: input, Stress: true}, compile(t, program), 0)
	for how, got := range map[string]string{"interpreted": interpreted.String(), "native": compiled.Stdout} {
		assert.Equal(t, want, strings.Split(got, "\n"), how)
	}
}
