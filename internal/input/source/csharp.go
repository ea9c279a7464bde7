package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ehlab/internal/input/dotnet"
)

// compile builds a copy of the C#, because csc reads quotes and wildcards in a file's name as syntax.
func (l *Loader) compile(ctx context.Context, file string, text []byte) (string, error) {
	sdk, err := l.SDK()
	if err != nil {
		return "", fmt.Errorf("%s: compiling C# needs .NET: %w", file, err)
	}
	dir, err := os.MkdirTemp(l.Scratch, "")
	if err != nil {
		return "", err
	}
	copied, assembly := filepath.Join(dir, "program.cs"), filepath.Join(dir, "program.dll")
	if err := os.WriteFile(copied, text, 0o666); err != nil {
		return "", err
	}
	err = sdk.Compile(ctx, dotnet.Build{Sources: []string{copied}, Output: assembly})
	if failure, ok := errors.AsType[*dotnet.CompileError](err); ok {
		for i, diagnostic := range failure.Diagnostics {
			if _, place, ok := strings.Cut(diagnostic, "program.cs("); ok {
				failure.Diagnostics[i] = file + "(" + place
			} else {
				failure.Diagnostics[i] = file + ": " + diagnostic
			}
		}
	}
	return assembly, err
}

func (l *Loader) buildProject(ctx context.Context, project string) (string, error) {
	sdk, err := l.SDK()
	if err != nil {
		return "", fmt.Errorf("%s: building a project needs .NET: %w", project, err)
	}
	dir, err := os.MkdirTemp(l.Scratch, "")
	if err != nil {
		return "", err
	}
	return sdk.BuildProject(ctx, project, dir)
}
