package cases

import (
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"testing"

	"ehlab/cases/internal/suite"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

var settings = []struct {
	name    string
	options pipeline.Options
}{
	{"no-cloning", pipeline.Options{Skip: []string{"clone-finally"}}},
	{"blind", pipeline.Options{Blind: true}},
	{"blind-no-cloning", pipeline.Options{Blind: true, Skip: []string{"clone-finally"}}},
	{"clobbering-unwinder", pipeline.Options{UnwinderClobbers: true}},
	{"four-registers", pipeline.Options{Registers: pipeline.MinRegisters}},
}

// By default the encodings take turns, and the cases that need .NET's class library are left out.
func TestCasesUnderOtherSettings(t *testing.T) {
	var classLibrary fs.FS
	if *everyEncoding {
		classLibrary = os.DirFS(dotnettest.SDK(t).ClassLibrary)
	}
	eachCase(t, func(t *testing.T, c suite.Case) {
		program, err := load(c, nil)
		if err != nil && classLibrary == nil {
			t.Skip("it needs .NET's class library, and -every-encoding")
		} else if err != nil {
			program, err = load(c, classLibrary)
			must(t, err)
		}
		for _, setting := range settings {
			encodings := reprs.All()
			if !*everyEncoding {
				turn := int(crc32.ChecksumIEEE([]byte(c.Name+setting.name))>>1) % len(encodings)
				encodings = slices.Clip(encodings[turn : turn+1])
			}
			shared := regionless{}
			for _, encoding := range encodings {
				t.Run(setting.name+"/"+encoding.Name(), func(t *testing.T) {
					o := setting.options
					o.Encoding = encoding
					o.CheckResult = true
					runBuild(t, c, shared.compile(t, program, o), pipeline.LinkOptions{})
				})
			}
		}
	})
}
