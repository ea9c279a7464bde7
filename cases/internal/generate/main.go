// Command generate rebuilds each case under the current folder whose files have changed. To rebuild
// them all, delete generated.sha256.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"strings"

	"ehlab/cases/internal/suite"
	"ehlab/internal/input/dotnet"
)

func main() {
	log.SetFlags(0)
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

// generate goes on past a case that fails, and leaves that one out of the manifest.
func generate() error {
	sdk, err := dotnet.Find()
	if err != nil {
		return err
	}
	all, err := suite.All()
	if err != nil {
		return err
	}
	old, err := os.ReadFile(suite.Manifest)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var manifest []byte
	var failures []error
	for _, c := range all {
		line, err := refresh(sdk, c, string(old))
		manifest, failures = append(manifest, line...), append(failures, err)
	}
	return errors.Join(append(failures, os.WriteFile(suite.Manifest, manifest, 0o644))...)
}

func refresh(sdk *dotnet.SDK, c suite.Case, manifest string) (fingerprint string, err error) {
	if line, err := c.Fingerprint(); err != nil || strings.Contains(manifest, line) {
		return line, err
	}
	if err := c.Rebuild(context.Background(), sdk); err != nil {
		return "", fmt.Errorf("%s: %w", c.Source, err)
	}
	return c.Fingerprint()
}
