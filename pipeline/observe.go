package pipeline

import (
	"slices"

	"ehlab/pipeline/internal/backend/amd64"
	"ehlab/pipeline/internal/backend/mir"
	"ehlab/pipeline/ir"
)

// Origin ties one line of machine IR or assembly to the IR that entered instruction selection.
// Blocks and values are named as the IR's text names them.
type Origin struct {
	// Block is the block whose code the line is. It is empty for code that the backend added.
	Block string
	// Values are those that the line writes, reads or has folded in. One that it writes comes first.
	Values []string
	// Words maps the virtual registers and blocks in a line of machine IR to the values and blocks behind them.
	Words map[string]string
}

// origins has an entry for each line of the snapshot's text, or none while that is still IR.
func (c *compiler) origins() []Origin {
	if c.machine == nil {
		return nil
	}
	names := c.originNames()
	if c.result.object != nil {
		return names.ofAssembly(c.result.object.Lines(), c.emitter.Marks(c.machine, c.options.Count))
	}
	var origins []Origin
	for _, line := range c.machine.Lines() {
		origins = append(origins, names.of(line))
	}
	return origins
}

// originNames gives the IR's name for each machine block and virtual register that has one.
type originNames struct {
	machine *mir.Func
	blocks  map[*mir.Block]string
	values  map[mir.VReg]string
	// Selection gives no register to a value that it folds into its user, such as an address or a
	// comparison. These name them, by the user's register or by the block whose terminator it is.
	foldedInto       map[mir.VReg][]string
	foldedIntoBranch map[*mir.Block][]string
}

func (c *compiler) originNames() originNames {
	blockNames, valueNames := c.f.Names()
	blocks, values := c.selector.Origins()
	selected := map[*ir.Value]bool{}
	for _, v := range values {
		selected[v] = true
	}
	var folded func(user *ir.Value) []string
	folded = func(user *ir.Value) (found []string) {
		for _, arg := range user.Args {
			if !selected[arg] && valueNames[arg] != "" && arg.Op != ir.OpPhi {
				found = append(append(found, valueNames[arg]), folded(arg)...)
			}
		}
		return found
	}

	names := originNames{c.machine, map[*mir.Block]string{}, map[mir.VReg]string{}, map[mir.VReg][]string{}, map[*mir.Block][]string{}}
	for machine, b := range blocks {
		names.blocks[machine] = blockNames[b]
		names.foldedIntoBranch[machine] = folded(b.Term())
	}
	for r, v := range values {
		names.values[r] = valueNames[v]
		names.foldedInto[r] = folded(v)
	}
	return names
}

func (names originNames) of(line mir.Line) Origin {
	origin := Origin{Block: names.blocks[line.Block], Words: map[string]string{}}
	for _, r := range line.Registers {
		name := names.values[r]
		if name == "" || slices.Contains(origin.Values, name) {
			continue
		}
		origin.Values = append(origin.Values, name)
		origin.Words[mir.Operand{V: r}.String()] = name
	}
	switch in := line.Inst; {
	case in == nil || in.Op == mir.Move:
	case in == line.Block.Term():
		origin.Values = append(origin.Values, names.foldedIntoBranch[line.Block]...)
	default:
		origin.Values = append(origin.Values, names.foldedInto[in.Dst.V]...)
	}
	for _, b := range line.Blocks {
		if name := names.blocks[b]; name != "" {
			origin.Words[b.Label()] = name
		}
	}
	return origin
}

// ofAssembly gives each line the origin of the last mark that is not beyond it.
func (names originNames) ofAssembly(lines []amd64.Line, marks []amd64.Mark) []Origin {
	origins := make([]Origin, len(lines))
	var current amd64.Mark
	for i, line := range lines {
		for len(marks) > 0 && marks[0].Offset <= line.Offset {
			current = marks[0]
			marks = marks[1:]
		}
		origins[i].Block = names.blocks[current.Block]
		if current.Inst != nil && !line.IsLabel && !line.IsPadding {
			origins[i].Values = names.of(names.machine.LineOf(current.Block, current.Inst)).Values
		}
	}
	return origins
}

// InputStage is the Pass of the snapshot that is taken before the first pass.
const InputStage = "input"

// Snapshot is a function after a pass. It is valid only during the call to Observe.
type Snapshot struct {
	Pass string
	// IR is nil from instruction selection on.
	IR *ir.Func
	// Text prints the IR, the machine IR or the assembly.
	Text func() string
	// Func is the function's name.
	Func string
	// Achieved sums what the pass has achieved in this function, over its turns so far.
	Achieved []Achievement
	// Origins has an entry for each line of Text from instruction selection on, and none before.
	Origins func() []Origin
}

func (c *compiler) observe() {
	if c.options.Observe != nil {
		s := Snapshot{
			Pass:     c.current.Name,
			IR:       c.f,
			Text:     c.f.String,
			Func:     c.source.Name,
			Achieved: c.current.Achieved,
			Origins:  c.origins,
		}
		if c.result.object != nil {
			s.IR, s.Text = nil, c.result.Listing
		} else if c.machine != nil {
			s.IR, s.Text = nil, c.machine.String
		}
		c.options.Observe(s)
	}
}
