package source

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/suggest"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

// ClassLibraryPrefix starts the name of one assembly of the installed class library.
const ClassLibraryPrefix = config.DotNet + ":"

// sdkPrefix starts a path inside the SDK.
const sdkPrefix = "$DOTNET_ROOT/"

var assemblyExtensions = []string{".dll", ".exe"}

// A Library is one file of a corpus.
type Library struct {
	Path string
	File string // as dump takes it; a name that holds on any machine, where there is one
}

// Libraries finds what one entry of a corpus names: dotnet, dotnet:NAME, or a project, file, folder or glob
// relative to dir or to $DOTNET_ROOT/. A file that is named alone must be a readable assembly.
func (l *Loader) Libraries(ctx context.Context, dir, entry string) ([]Library, error) {
	if strings.HasPrefix(strings.ToLower(entry)+":", ClassLibraryPrefix) {
		return l.classLibrary(entry[min(len(entry), len(ClassLibraryPrefix)):])
	}
	rest, inSDK := strings.CutPrefix(entry, sdkPrefix)
	if inSDK {
		sdk, err := l.SDK()
		if err != nil {
			return nil, err
		}
		dir = sdk.Root
	}
	if projects, _ := expand(dir, rest, projectExtensions, nil); len(projects) > 0 && isProject(projects[0]) {
		return l.buildLibraries(ctx, projects)
	}
	paths, err := expand(dir, rest, assemblyExtensions, []string{config.DotNet})
	if len(paths) == 1 {
		if info, _ := os.Stat(paths[0]); info != nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", paths[0])
		}
		_, err = new(pipeline.Corpus).Open(paths[0])
	}
	var found []Library
	for _, path := range paths {
		file := path
		if inSDK {
			file = "$DOTNET_ROOT" + filepath.ToSlash(strings.TrimPrefix(path, dir))
		}
		found = append(found, Library{path, file})
	}
	return found, err
}

// buildLibraries gives each project's own assembly.
func (l *Loader) buildLibraries(ctx context.Context, projects []string) ([]Library, error) {
	var built []Library
	for _, project := range projects {
		path, err := l.buildProject(ctx, project)
		if err != nil {
			return nil, err
		}
		built = append(built, Library{path, project})
	}
	return built, nil
}

// classLibrary lists the class library's assembly of that name, or all of them for an empty name.
func (l *Loader) classLibrary(name string) ([]Library, error) {
	sdk, err := l.SDK()
	if err != nil {
		return nil, err
	}
	paths, err := filesAmong([]string{sdk.ClassLibrary}, assemblyExtensions)
	found := lists.Map(paths, func(path string) Library { return Library{path, ClassLibraryPrefix + stem(path)} })
	names := lists.Map(paths, stem)
	if name == "" || err != nil {
		return found, err
	}
	if name, err = suggest.Pick("assembly", strings.TrimSuffix(name, ".dll"), names); err != nil {
		return nil, err
	}
	return []Library{found[slices.Index(names, name)]}, nil
}

// AllLibraries is Libraries for entries on the command line.
func (l *Loader) AllLibraries(ctx context.Context, entries []string) ([]Library, error) {
	var all []Library
	for _, entry := range entries {
		found, err := l.Libraries(ctx, ".", entry)
		if err != nil {
			return nil, fmt.Errorf("--corpus: %w", err)
		}
		all = append(all, found...)
	}
	return all, nil
}
