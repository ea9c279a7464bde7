package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"ehlab/internal/base/cache"
	"ehlab/internal/input/dotnet"
)

// directive matches a line such as "#:property", which only MSBuild understands.
var directive = regexp.MustCompile(`(?m)^\x{FEFF}?\s*#:`)

// compile builds a copy of the C#, because csc reads quotes and wildcards in a file's name as syntax.
func (l *Loader) compile(ctx context.Context, file string, text []byte) (string, error) {
	if directive.Match(text) {
		return l.buildProject(ctx, file)
	}
	sdk, dir, err := l.sdkAndFolder(file + ": compiling C#")
	if err != nil {
		return "", err
	}
	copied, assembly := filepath.Join(dir, "program.cs"), filepath.Join(dir, "program.dll")
	if err := os.WriteFile(copied, text, 0o666); err != nil {
		return "", err
	}
	key := cache.KeyOf("C#", sdk.Version, sdk.RuntimeVersion, string(text))
	image, err := cache.Keep(l.Cache, key, func() ([]byte, error) {
		if err := sdk.Compile(ctx, dotnet.Build{Sources: []string{copied}, Output: assembly, AsFileApp: true}); err != nil {
			return nil, blameFile(err, file)
		}
		return os.ReadFile(assembly)
	})
	if err != nil {
		return "", err
	}
	return assembly, os.WriteFile(assembly, image, 0o666)
}

// blameFile makes the compiler's errors name the user's file, and not its copy.
func blameFile(err error, file string) error {
	if failure, ok := errors.AsType[*dotnet.CompileError](err); ok {
		for i, diagnostic := range failure.Diagnostics {
			if _, place, ok := strings.Cut(diagnostic, "program.cs("); ok {
				failure.Diagnostics[i] = file + "(" + place
			} else {
				failure.Diagnostics[i] = file + ": " + diagnostic
			}
		}
	}
	return err
}

func (l *Loader) buildProject(ctx context.Context, project string) (string, error) {
	sdk, dir, err := l.sdkAndFolder(project + ": building a project")
	if err != nil {
		return "", err
	}
	return sdk.BuildProject(ctx, project, dir)
}

// sdkAndFolder gives what a job with the SDK needs: the SDK, and a new folder of its own.
func (l *Loader) sdkAndFolder(job string) (*dotnet.SDK, string, error) {
	sdk, err := l.SDK()
	if err != nil {
		return nil, "", fmt.Errorf("%s needs .NET: %w", job, err)
	}
	dir, err := os.MkdirTemp(l.Scratch, "")
	return sdk, dir, err
}
