package cases

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/cases/internal/suite"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/pipeline"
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
			require.NoError(t, err)
		}
		for _, setting := range settings {
			shared := regionless{}
			for _, encoding := range inTurn(c.Name + setting.name) {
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
