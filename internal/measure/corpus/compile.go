package corpus

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/lists"
	"ehlab/internal/base/progress"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// findings are what became of one method.
type findings struct {
	Rows       results.Rows
	Skips      []results.Skip      `json:",omitempty"`
	Complaints []results.Complaint `json:",omitempty"`
	Unchecked  []results.Complaint `json:",omitempty"`
	// CloneLimited holds variants.
	CloneLimited []string `json:",omitempty"`
}

// compiledAssembly is what the cache keeps of one.
type compiledAssembly struct {
	Methods    []findings
	Safeguards []results.Safeguards // by arm, without times
}

// A part is one assembly while it is compiled.
type part struct {
	compiledAssembly
	key   cache.Key
	first int // the index of its first method

	mu   sync.Mutex
	left int
}

// Compile fills in a row for each method and arm, with the checkers on. A method that is not reached before an
// interrupt has no rows. Each assembly goes into the cache as soon as it is done.
func (c *Corpus) Compile(ctx context.Context, arms []catalog.Arm, display *progress.Display) error {
	c.arms = arms
	parts := c.recallParts()
	missing := c.where(func(m results.Method) bool { return parts[m.Assembly].left > 0 })
	display.Stage("compiling and checking the corpus", len(c.Methods))
	display.Reach(len(c.Methods) - len(missing))
	sharing := catalog.Sharing(arms)
	err := c.each(ctx, missing, func(index int, f *ir.Func, err error) {
		defer display.Step()
		m := c.Methods[index]
		p := parts[m.Assembly]
		found := &p.Methods[index-p.first]
		found.Rows = make(results.Rows, len(arms))
		var compiled []*pipeline.Func
		if err != nil {
			found.Skips = []results.Skip{{Assembly: c.Assemblies[m.Assembly].Name, Method: m.Name, Reason: err.Error()}}
		} else {
			compiled = c.compileMethod(m, f, sharing.Fresh(), found)
		}
		if isLast := p.add(compiled); isLast {
			cache.Store(c.Cache, p.key, p.compiledAssembly)
		}
	})
	c.gather(parts)
	return err
}

// recallParts has one for each assembly. Those that the cache holds have no method left.
func (c *Corpus) recallParts() []*part {
	parts := make([]*part, len(c.Assemblies))
	arms := c.armsKey()
	for i := range parts {
		parts[i] = &part{key: cache.KeyOf("corpus", c.assemblyKey(i), arms)}
	}
	for index, m := range slices.Backward(c.Methods) {
		parts[m.Assembly].first = index
		parts[m.Assembly].left++
	}
	for _, p := range parts {
		p.Methods, p.Safeguards = make([]findings, p.left), make([]results.Safeguards, len(c.arms))
		if known, found := cache.Load[compiledAssembly](c.Cache, p.key); found {
			p.compiledAssembly, p.left = known, 0
		}
	}
	return parts
}

// add counts a method as done. Its safeguards count only if every arm compiled it.
func (p *part) add(compiled []*pipeline.Func) (isLast bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.Contains(compiled, nil) {
		for i, f := range compiled {
			cost.AddCharges(&p.Safeguards[i], f)
		}
	}
	p.left--
	return p.left == 0
}

// gather moves the parts into the results, in the order of the methods.
func (c *Corpus) gather(parts []*part) {
	c.CloneLimited = map[string][]string{}
	c.Arms = lists.Map(c.arms, func(arm catalog.Arm) results.CorpusArm { return results.CorpusArm{Arm: arm.Arm} })
	for _, p := range parts {
		for i, safeguards := range p.Safeguards {
			c.Arms[i].Safeguards.Add(safeguards...)
		}
		for i, found := range p.Methods {
			m := &c.Methods[p.first+i]
			if m.Rows = found.Rows; m.Rows == nil {
				m.Rows = make(results.Rows, len(c.arms))
			}
			for _, variant := range slices.Compact(found.CloneLimited) {
				c.CloneLimited[variant] = append(c.CloneLimited[variant], m.Name)
			}
			c.Skipped = append(c.Skipped, found.Skips...)
			c.Complaints = append(c.Complaints, found.Complaints...)
			c.Unchecked = append(c.Unchecked, found.Unchecked...)
		}
	}
}

func (c *Corpus) compileMethod(m results.Method, f *ir.Func, shared *pipeline.Shared, found *findings) []*pipeline.Func {
	assembly := c.Assemblies[m.Assembly].Name
	compiled := make([]*pipeline.Func, len(c.arms))
	for i, arm := range c.arms {
		complaint := func(err error) results.Complaint {
			return results.Complaint{Assembly: assembly, Method: m.Name, Arm: arm.Arm, Message: cost.Headline(err)}
		}
		options := arm.Options
		options.Shared = shared
		var err error
		compiled[i], err = cost.CompileChecked(f, options, pipeline.CompileFunc)
		if errors.Is(err, pipeline.ErrNotChecked) {
			found.Unchecked = append(found.Unchecked, complaint(err))
			compiled[i], err = pipeline.CompileFunc(f, arm.Options)
		}
		switch {
		case cost.Objected(err):
			found.Complaints = append(found.Complaints, complaint(err))
		case err != nil:
			found.Skips = append(found.Skips, results.Skip{Assembly: assembly, Method: m.Name, Arm: arm.Arm, Reason: cost.Headline(err)})
		default:
			if cost.ReachedCloneLimit(compiled[i]) {
				found.CloneLimited = append(found.CloneLimited, arm.Variant)
			}
			hash := compiled[i].Hash()
			found.Rows[i] = &results.Row{CodeHash: binary.LittleEndian.Uint32(hash[:]), Static: cost.Static(compiled[i])}
		}
	}
	return compiled
}
