// Package witness holds the small programs that show what each safeguard prevents.
package witness

import (
	"embed"
	"io/fs"
	"path"

	"ehlab/pipeline/eh"
)

//go:embed programs
var programs embed.FS

// Find gives a small program in text IR that shows what a safeguard
// prevents. It does so under the named encoding, with all registers and only clone-finally skipped.
// The name is that of its file.
//
// An encoding without a witness of its own gets the one that serves all the others.
func Find(encoding string, s eh.Safeguard) (name, text string, ok bool) {
	for _, name := range []string{string(s) + "." + encoding + ".ehir", string(s) + ".ehir"} {
		if text, err := fs.ReadFile(programs, path.Join("programs", name)); err == nil {
			return name, string(text), true
		}
	}
	return "", "", false
}
