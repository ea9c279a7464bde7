package pipeline

import (
	"slices"

	"ehlab/pipeline/internal/backend/mir"
)

// Origin ties one line of machine IR or assembly to the IR that entered instruction selection.
// Blocks and values are named as the IR's text names them.
type Origin struct {
	// Block is the block whose code the line is. It is empty for code that the backend added.
	Block string
	// Values are those that the line writes or reads. One that it writes comes first.
	Values []string
	// Words maps the line's virtual registers and machine blocks to the values and blocks behind them.
	Words map[string]string
}

// origins has an entry for each line of the snapshot's text, or none while that is still IR.
func (c *compiler) origins() []Origin {
	if c.machine == nil || c.result.object != nil {
		return nil
	}
	names := c.originNames()
	var origins []Origin
	for _, line := range c.machine.Lines() {
		origins = append(origins, names.of(line))
	}
	return origins
}

// originNames gives the IR's name for each machine block and virtual register that has one.
type originNames struct {
	blocks map[*mir.Block]string
	values map[mir.VReg]string
}

func (c *compiler) originNames() originNames {
	blockNames, valueNames := c.f.Names()
	blocks, values := c.selector.Origins()
	names := originNames{map[*mir.Block]string{}, map[mir.VReg]string{}}
	for machine, b := range blocks {
		names.blocks[machine] = blockNames[b]
	}
	for r, v := range values {
		names.values[r] = valueNames[v]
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
	for _, b := range line.Blocks {
		if name := names.blocks[b]; name != "" {
			origin.Words[b.Label()] = name
		}
	}
	return origin
}
