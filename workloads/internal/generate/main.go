// Generate compiles the C# workloads under the current folder, records their output on .NET, and
// writes the checksums by which a test without the SDK can tell that they are stale.
package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/workloads"
)

func main() {
	log.SetFlags(0)
	if err := generate(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context) error {
	sdk, err := dotnet.Find()
	if err != nil {
		return err
	}
	sources, err := filepath.Glob("*/*.cs")
	if err != nil {
		return err
	}
	var sums []byte
	for _, source := range sources {
		stem := strings.TrimSuffix(source, ".cs")
		if err := rebuild(ctx, sdk, stem); err != nil {
			return err
		}
		for _, file := range []string{source, stem + ".dll", stem + ".out"} {
			content, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), filepath.ToSlash(file))
		}
	}
	return os.WriteFile("generated.sha256", sums, 0o666)
}

func rebuild(ctx context.Context, sdk *dotnet.SDK, stem string) error {
	source, err := os.ReadFile(stem + ".cs")
	if err != nil {
		return err
	}
	w := workloads.Workload{Name: stem, File: filepath.Base(stem) + ".dll", Needs: workloads.Needs(string(source))}
	err = sdk.Compile(ctx, dotnet.Build{Sources: []string{stem + ".cs"}, Output: stem + ".dll", References: workloads.Locate(sdk, w.Needs)})
	if err != nil {
		return err
	}
	if w.Program, err = os.ReadFile(stem + ".dll"); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "eh-lab-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	assembly, err := w.Install(sdk, scratch)
	if err != nil {
		return err
	}
	outcome, err := sdk.Expected(ctx, assembly)
	if err != nil {
		return err
	}
	if outcome.Status != 0 {
		return fmt.Errorf("%s.cs exits with status %d on .NET:\n%s", stem, outcome.Status, outcome.Stderr)
	}
	return os.WriteFile(stem+".out", []byte(outcome.Stdout), 0o666)
}
