// Package witness holds the small programs that show what each safeguard prevents.
package witness

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"ehlab/pipeline/eh"
)

//go:embed programs
var programs embed.FS

// Find gives a small program in text IR that shows what a safeguard prevents. It does so under the named
// encoding, with all registers and only clone-finally skipped. The name is that of its file.
//
// An encoding's own witness has it in its name, or in a line "; also under NAME". Any other gets the common one.
func Find(encoding string, s eh.Safeguard) (name, text string, ok bool) {
	files, _ := fs.Glob(programs, "programs/*.ehir")
	for _, file := range files {
		base := path.Base(file)
		if !strings.HasPrefix(base, string(s)+".") {
			continue
		}
		content, _ := fs.ReadFile(programs, file)
		if base == string(s)+"."+encoding+".ehir" || strings.Contains(string(content), "\n; also under "+encoding+"\n") {
			return base, string(content), true
		}
		if base == string(s)+".ehir" {
			name, text, ok = base, string(content), true
		}
	}
	return name, text, ok
}
