package corpus

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/progress"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Loss is one safeguard switched off under one encoding.
type Loss struct {
	Encoding  eh.Encoding
	Safeguard eh.Safeguard
	Cloning   bool
}

// Stake counts the methods that a Loss affects.
type Stake struct {
	// Changed counts those that get other code, or none. No other can break.
	Changed int
	// Rejected counts those of them that a checker objects to.
	Rejected int
}

// Stakes compiles each method with and without each safeguard.
func (c *Corpus) Stakes(ctx context.Context, losses []Loss, display *progress.Display) ([]Stake, error) {
	parts := []string{"stakes"}
	for _, loss := range losses {
		parts = append(parts, loss.Encoding.Name(), string(loss.Safeguard), strconv.FormatBool(loss.Cloning))
	}
	return cache.Keep(c.Cache, c.key(parts...), func() ([]Stake, error) { return c.findStakes(ctx, losses, display) })
}

func (c *Corpus) findStakes(ctx context.Context, losses []Loss, display *progress.Display) ([]Stake, error) {
	sharing := pipeline.NewSharing(lists.Map(losses, Loss.options)...)
	display.Stage("compiling the corpus with safeguards off", len(c.Methods))
	stakes := make([]Stake, len(losses))
	var counting sync.Mutex
	return stakes, c.each(ctx, c.where(func(results.Method) bool { return true }), func(_ int, f *ir.Func, err error) {
		defer display.Step()
		if err != nil {
			return // Compile has recorded it
		}
		trial := lossTrial{f: f, shared: sharing.Fresh(), controls: map[lossKey]*pipeline.Func{}, stakes: map[lossKey]Stake{}}
		for i, loss := range losses {
			stake := trial.stake(loss)
			counting.Lock()
			stakes[i].Changed += stake.Changed
			stakes[i].Rejected += stake.Rejected
			counting.Unlock()
		}
	})
}

// lossTrial compiles one method, and no more often than it must.
type lossTrial struct {
	f        *ir.Func
	shared   *pipeline.Shared // by the controls
	controls map[lossKey]*pipeline.Func
	stakes   map[lossKey]Stake
}

type lossKey struct {
	encoding  string
	safeguard eh.Safeguard
	cloning   bool
}

func (t lossTrial) stake(loss Loss) Stake {
	control := t.control(loss)
	if control == nil || !mayChange(control, loss.Safeguard) {
		return Stake{}
	}
	key := lossKey{loss.Encoding.Name(), loss.Safeguard, loss.Cloning && control.FinallysAfter < control.FinallysBefore}
	if _, known := t.stakes[key]; !known {
		t.stakes[key] = t.try(loss, control)
	}
	return t.stakes[key]
}

// control is the method with every safeguard on; nil if it does not compile.
func (t lossTrial) control(loss Loss) *pipeline.Func {
	key := lossKey{encoding: loss.Encoding.Name(), cloning: loss.Cloning}
	if _, known := t.controls[key]; !known {
		o := loss.options()
		o.Shared = t.shared
		t.controls[key], _ = pipeline.CompileFunc(t.f, o)
	}
	return t.controls[key]
}

func (t lossTrial) try(loss Loss, control *pipeline.Func) Stake {
	o := loss.options()
	o.Without = []eh.Safeguard{loss.Safeguard}
	if compiled, err := pipeline.CompileFunc(t.f, o); err == nil && compiled.Hash() == control.Hash() {
		return Stake{}
	}
	o.CheckResult = true
	if _, err := pipeline.CompileFunc(t.f, o); cost.Objected(err) && !errors.Is(err, pipeline.ErrNotChecked) {
		return Stake{Changed: 1, Rejected: 1}
	}
	return Stake{Changed: 1}
}

func (loss Loss) options() pipeline.Options {
	if loss.Cloning {
		return pipeline.Options{Encoding: loss.Encoding}
	}
	return pipeline.Options{Encoding: loss.Encoding, Skip: []string{"clone-finally"}}
}

// mayChange is false for a safeguard that the compilation never asked. The pipeline's own are not asked, but chosen.
func mayChange(control *pipeline.Func, s eh.Safeguard) bool {
	wasAsked := slices.ContainsFunc(control.Charges, func(c eh.Charge) bool { return c.Safeguard == s })
	return wasAsked || slices.Contains(eh.PipelineHazards(), s)
}
