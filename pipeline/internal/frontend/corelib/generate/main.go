// Command generate rebuilds the two assemblies in the current folder.
package main

import (
	"context"
	"log"
	"os"

	"ehlab/internal/input/dotnet"
	"ehlab/pipeline/internal/frontend/corelib/internal/build"
)

func main() {
	log.SetFlags(0)
	sdk, err := dotnet.Find()
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range []build.Assembly{build.Core, build.Adapter} {
		image, err := a.Compile(context.Background(), sdk)
		if err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(a.File, image, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
