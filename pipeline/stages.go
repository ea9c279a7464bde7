package pipeline

import (
	"fmt"
	"slices"

	"ehlab/pipeline/eh"
)

// ReencodePass is charged with all that an encoding does after Encode. Its own turn ends the optimizer:
// the stages that name no pass run there, and then a blind build's defence.
const ReencodePass = "re-encode"

// stepIndex is the place in the table of a pass's last turn, or -1.
func stepIndex(name string) int {
	for i, s := range slices.Backward(table()) {
		if s.Name == name {
			return i
		}
	}
	return -1
}

// stagePlace is the index in the table of the step that a stage follows.
func stagePlace(stage eh.Stage) int {
	if stage.After == "" {
		return stepIndex(ReencodePass) - 1
	}
	return stepIndex(stage.After)
}

func validateStages(e eh.Encoding) error {
	earliest := stepIndex("encode")
	for _, stage := range eh.Stages(e) {
		at := stagePlace(stage)
		switch {
		case stage.Rewrite == nil || stage.Then == nil:
			return fmt.Errorf("a stage of %s lacks its Rewrite or its Then", e.Name())
		case at < earliest || at >= stepIndex(ReencodePass):
			return fmt.Errorf("%s cannot act after %q, which is no pass between its last act and %s", e.Name(), stage.After, ReencodePass)
		}
		earliest = at
	}
	return nil
}

// planStages comes before the first pass.
func (c *compiler) planStages() {
	c.stages = eh.Stages(c.options.Encoding)
	c.stagePlaces = c.stagePlaces[:0]
	for _, stage := range c.stages {
		c.stagePlaces = append(c.stagePlaces, stagePlace(stage))
	}
}

// runStages runs those that follow the step at an index of the table.
func (c *compiler) runStages(index int) error {
	for i, at := range c.stagePlaces {
		if at != index || !c.context.HeldRegions {
			continue
		}
		turn := table()[stepIndex(ReencodePass)]
		turn.run = func(c *compiler) { c.satOut = !c.context.RunStage(c.stages[i]) }
		if err := c.runStep(&turn); err != nil {
			return err
		}
		if err := c.repeatAdditions(index); err != nil {
			return err
		}
	}
	return nil
}
