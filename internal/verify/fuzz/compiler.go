package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/measure/native"
	"ehlab/pipeline"
)

func load(text string) (*pipeline.Program, error) { return pipeline.LoadText("program", []byte(text)) }

// Interpret says what a program must do.
func Interpret(ctx context.Context, p *pipeline.Program, o pipeline.InterpretOptions) (Behaviour, error) {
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
	return s.Options().Validate()
}

func (s Setup) build(p *pipeline.Program, level checks) ([]byte, error) {
	o := s.Options()
	o.Check = level == checkEachPass
	o.CheckResult = level == checkResult
	b, err := p.Compile(o)
	if err != nil {
		return nil, err
	}
	return b.Link(pipeline.LinkOptions{StressCollector: s.Stress})
}

func blamedPass(complaint error) string {
	if e, ok := errors.AsType[*pipeline.PassError](complaint); ok {
		return e.Pass
	}
	return ""
}

// Execute runs a program, and stops it once it has had about patience of the processor.
func Execute(ctx context.Context, executable []byte, patience time.Duration) (b Behaviour, err error) {
	path, err := native.WriteTemp(os.TempDir(), executable)
	if path != "" {
		defer func() { err = errors.Join(err, os.Remove(path)) }()
	}
	if err != nil {
		return b, err
	}
	ran, err := native.Execute(ctx, path, child.Limits{Time: patience, OutputBytes: outputLimit})
	return behaviourOf(ran), err
}

func behaviourOf(ran child.Result) Behaviour {
	b := Behaviour{Output: ran.Stdout, Status: ran.Status, Stopped: ran.Detail}
	switch ran.Ending {
	case child.TimedOut:
		b.Stopped = timedOut
	case child.Flooded:
		b.Stopped = "floods its output"
	}
	return b
}
