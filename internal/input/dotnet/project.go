package dotnet

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed project.targets
var projectTargets []byte

// BuildProject makes a Release build of a project file, or of a C# file with #: lines. It returns the path of the assembly,
// beside which lie those that it needs. All that it writes goes under scratch, not into the project's folder.
// Mistakes in the project come back as a *CompileError.
func (s *SDK) BuildProject(ctx context.Context, project, scratch string) (string, error) {
	answer := filepath.Join(scratch, "target.txt")
	targets := filepath.Join(scratch, "eh-lab.targets")
	if err := os.WriteFile(targets, projectTargets, 0o666); err != nil {
		return "", err
	}
	project, err := filepath.Abs(project)
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, s.host, "build", project, "--configuration", "Release", "--artifacts-path", scratch,
		"--disable-build-servers", "-target:Build", "-getProperty:TargetPath", "-getResultOutputFile:"+answer,
		"-property:BeforeMicrosoftNETSdkTargets="+targets, "-property:GeneratePackageOnBuild=false",
		"-property:UseAppHost=false", "-property:NuGetAudit=false", "-property:PublishAot=false") // these go to the network
	cmd.Dir, cmd.WaitDelay = filepath.Dir(project), time.Second
	cmd.Env = environment("DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_UI_LANGUAGE=en",
		"DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1",
		"DOTNET_gcServer=0", "DOTNET_TieredPGO=0")
	if home := os.Getenv("DOTNET_CLI_HOME"); home != "" { // NuGet takes an empty one for the current folder
		cmd.Env = append(cmd.Env, "DOTNET_CLI_HOME="+home)
	}
	out, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", buildError("building "+project, string(out), err)
	}
	target, err := os.ReadFile(answer)
	if err != nil {
		return "", err
	}
	assembly := strings.TrimSpace(string(target))
	if assembly == "" {
		return "", fmt.Errorf("%s has several target frameworks: build it, and name the output folder of one", project)
	}
	return assembly, nil
}
