// Command generate rebuilds corelib.dll from src/, both in the current folder.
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
	image, err := build.Library(context.Background(), sdk, os.DirFS("src"))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("corelib.dll", image, 0o644); err != nil {
		log.Fatal(err)
	}
}
