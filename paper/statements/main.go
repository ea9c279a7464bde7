// Command statements measures how much compiler each encoding needs, with no label of ours.
// It builds the lab with coverage, compiles two corpora under each encoding alone, with and without
// cloning, and prints the counts as JSON. From the repository's root, with the .NET SDK installed:
//
//	go run ./paper/statements > paper/statements.json
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/tools/cover"

	"ehlab/reprs"
)

// corpora are disjoint, so that a statement which one encoding reaches by luck seldom runs in both.
var corpora = []string{"dotnet:System.Private.CoreLib", "dotnet:System.Net.Http"}

const config = `
workloads: []
corpus: [%q]
variants: [{name: default}, {name: no-cloning, skip: [clone-finally]}]
samples: 1
fuzz: {count: 0}
probes: false
hazards: false
`

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("statements: ", err)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "eh-lab-statements")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	lab := filepath.Join(dir, "eh-lab")
	const covered = "-coverpkg=ehlab/cmd/eh-lab,ehlab/pipeline/...,ehlab/reprs/..."
	if _, err := output(nil, "go", "build", "-cover", covered, "-o", lab, "./cmd/eh-lab"); err != nil {
		return err
	}
	var subjects []subject
	for _, encoding := range reprs.All() {
		s, err := measure(lab, encoding.Name())
		if err != nil {
			return err
		}
		subjects = append(subjects, s)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "\t")
	return out.Encode(struct {
		Corpora []string `json:"corpora"`
		counts
	}{corpora, count(subjects)})
}

func measure(lab, encoding string) (subject, error) {
	log.Print(encoding)
	packages, err := output(nil, "go", "list", "-deps", "./reprs/"+encoding)
	if err != nil {
		return subject{}, err
	}
	s := subject{name: encoding, packages: strings.Fields(packages)}
	for _, corpus := range corpora {
		p, err := compile(lab, encoding, corpus)
		if err != nil {
			return subject{}, err
		}
		s.profiles = append(s.profiles, p)
	}
	return s, nil
}

// compile runs the lab on one corpus under one encoding, in a new folder beside the lab.
func compile(lab, encoding, corpus string) (profile, error) {
	dir, err := os.MkdirTemp(filepath.Dir(lab), encoding)
	if err != nil {
		return nil, err
	}
	configFile := filepath.Join(dir, "exp.yaml")
	if err := os.WriteFile(configFile, fmt.Appendf(nil, config, corpus), 0o600); err != nil {
		return nil, err
	}
	env := []string{"GOCOVERDIR=" + dir}
	if _, err := output(env, lab, "run", "--config", configFile, "--encoding", encoding, "--out", filepath.Join(dir, "run")); err != nil {
		return nil, err
	}
	text := filepath.Join(dir, "cover.txt")
	if _, err := output(nil, "go", "tool", "covdata", "textfmt", "-i", dir, "-o", text); err != nil {
		return nil, err
	}
	files, err := cover.ParseProfiles(text)
	if err != nil {
		return nil, err
	}
	p := profile{}
	for _, file := range files {
		for _, b := range file.Blocks {
			p[block{file.FileName, b.StartLine, b.StartCol, b.NumStmt}] = b.Count > 0
		}
	}
	return p, nil
}

// output runs a command with some more environment variables, and returns what it prints.
func output(env []string, name string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(context.Background(), name, args...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return string(out), nil
}
