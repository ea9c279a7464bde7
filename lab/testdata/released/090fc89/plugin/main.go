// The plug-in that the docs of 090fc89 show: the passes of docs/passes.md, and the encoding of docs/encodings.md.
package main

import (
	"ehlab/lab"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/pass"
)

func main() {
	lab.MainWith(lab.Extensions{Encodings: []eh.Encoding{Encoding{}}, Passes: []pass.Pass{myDSE, safeDSE}})
}
