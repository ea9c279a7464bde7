package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"ehlab/internal/base/child"
	"ehlab/internal/measure/native"
	"ehlab/pipeline"
)

func load(text string) (*pipeline.Program, error) { return pipeline.LoadText("program", []byte(text)) }

func interpret(ctx context.Context, p *pipeline.Program, o pipeline.InterpretOptions) (Behaviour, error) {
	var output strings.Builder
	o.Stdout, o.MaxSteps = &output, cmp.Or(o.MaxSteps, stepLimit)
	status, err := p.Interpret(ctx, o)
	return Behaviour{Output: output.String(), Status: status}, err
}

// validate keeps a mistake in the options from being taken for a failure of the compiler.
func (s Setup) validate() error {
	if s.Registers != 0 && s.Registers < pipeline.MinRegisters {
		return fmt.Errorf("the allocator needs at least %d registers", pipeline.MinRegisters)
	}
	return s.options().Validate()
}

func (s Setup) options() pipeline.Options {
	return pipeline.Options{Encoding: s.Encoding, Without: s.Without, Skip: s.Skip, Registers: s.Registers}
}

func (s Setup) build(p *pipeline.Program, checked bool) ([]byte, error) {
	o := s.options()
	o.Check = checked
	b, err := p.Compile(o)
	if err != nil {
		return nil, err
	}
	return b.Link(pipeline.LinkOptions{})
}

func blamedPass(complaint error) string {
	if e, ok := errors.AsType[*pipeline.PassError](complaint); ok {
		return e.Pass
	}
	return ""
}

const maxStarvedRuns = 5

func execute(ctx context.Context, executable []byte, limits child.Limits) (result child.Result, err error) {
	path, err := native.WriteTemp(os.TempDir(), executable)
	if path != "" {
		defer func() { err = errors.Join(err, os.Remove(path)) }()
	}
	if err != nil {
		return result, err
	}
	// A program that ran out of time with hardly any of the processor was starved, not stuck.
	for range maxStarvedRuns {
		cmd := exec.Command(path)
		result, err = child.Run(ctx, cmd, limits)
		if err != nil || result.Ending != child.TimedOut || cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime() > limits.Time/20 {
			break
		}
	}
	return result, err
}
