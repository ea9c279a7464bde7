// Package suite lists the cases under the current folder, and rebuilds their generated files.
package suite

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"ehlab/internal/input/dotnet"
)

// Manifest holds each case's Fingerprint as of its last build. It shows a stale assembly without a
// compiler, and even where the compiler's output differs from run to run, as Mono's does.
const Manifest = "generated.sha256"

// Case is one program.
type Case struct {
	Name   string // such as core/many_exits
	Source string
}

// All lists the cases by name.
func All() ([]Case, error) {
	files, err := fs.Glob(os.DirFS("."), "*/*.*")
	var all []Case
	for _, file := range files {
		if name, kind, _ := strings.Cut(file, "."); kind == "cs" || kind == "il" {
			all = append(all, Case{name, file})
		}
	}
	return all, err
}

// Assembly is the path of the compiled program.
func (c Case) Assembly() string { return c.Name + ".dll" }

// Expected is the output and the exit status recorded from .NET.
func (c Case) Expected() (stdout string, status int, err error) {
	out, err := os.ReadFile(c.Name + ".out")
	if err != nil {
		return "", 0, err
	}
	text, err := os.ReadFile(c.Name + ".status")
	if errors.Is(err, fs.ErrNotExist) {
		return string(out), 0, nil
	} else if err != nil {
		return "", 0, err
	}
	status, err = strconv.Atoi(strings.TrimSpace(string(text)))
	return string(out), status, err
}

// Fingerprint is the case's line of the Manifest: a hash of all its files, and its name.
func (c Case) Fingerprint() (string, error) {
	files, err := fs.Glob(os.DirFS("."), c.Name+".*")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		hash.Write(fmt.Appendf(nil, "%s %d\n%s", file, len(data), data))
	}
	return fmt.Sprintf("%x  %s\n", hash.Sum(nil), c.Name), nil
}

// Rebuild compiles the case and records what it does on .NET.
func (c Case) Rebuild(ctx context.Context, sdk *dotnet.SDK) error {
	if err := c.compile(ctx, sdk); err != nil {
		return err
	}
	outcome, err := sdk.Expected(ctx, c.Assembly())
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Name+".out", []byte(outcome.Stdout), 0o644); err != nil {
		return err
	}
	if outcome.Status == 0 {
		return os.RemoveAll(c.Name + ".status")
	}
	return os.WriteFile(c.Name+".status", fmt.Appendln(nil, outcome.Status), 0o644)
}

func (c Case) compile(ctx context.Context, sdk *dotnet.SDK) error {
	switch {
	case filepath.Ext(c.Source) == ".il":
		return run(ctx, "ilasm", "/exe", "/output:"+c.Assembly(), c.Source)
	case filepath.Dir(c.Source) == "mcs":
		return run(ctx, "mcs", "-optimize+", "-unsafe", "-out:"+c.Assembly(), c.Source)
	}
	program := dotnet.Build{Sources: []string{c.Source}, Output: c.Assembly()}
	library := dotnet.Build{Sources: []string{c.Name + ".lib.cs"}, Output: c.Name + ".lib.dll", Target: dotnet.Library}
	if _, err := os.Stat(library.Sources[0]); err == nil {
		if err := sdk.Compile(ctx, library); err != nil {
			return err
		}
		program.References = []string{library.Output}
	}
	return sdk.Compile(ctx, program)
}

func run(ctx context.Context, tool string, args ...string) error {
	if out, err := exec.CommandContext(ctx, tool, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", tool, err, out)
	}
	return nil
}
