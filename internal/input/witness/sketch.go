package witness

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"ehlab/pipeline/eh"
)

//go:embed sketches
var sketches embed.FS

// Sketch shows in at most five lines, as C# would, the fault of the program that Find gives. It is empty if there is none.
func Sketch(encoding string, s eh.Safeguard) string {
	name, _, _ := Find(encoding, s)
	text, _ := fs.ReadFile(sketches, path.Join("sketches", strings.TrimSuffix(name, ".ehir")+".txt"))
	return string(text)
}
