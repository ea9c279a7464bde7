package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline/internal/judges/check"
)

// The loop's only way out is in its catch.
const exitFromCatch = `func @f(%stop i32) {
  jump head
head:
  guard try, catch caught
try:
  call @print(1)
  leave head
caught:
  branch %stop, out, again
again:
  leave head
out:
  leave done
done:
  return
}`

func TestLoopExitInCatch(t *testing.T) {
	f := irtest.Parse(t, exitFromCatch).Funcs[0]
	require.NoError(t, check.Loops(f))
	f.Regions[0].Guard.RemoveEdge(1)
	assert.ErrorContains(t, check.Loops(f), "in caught: exits the loop at head")
}

func TestHandlerEdgeFromOutsideTheLoop(t *testing.T) {
	f := irtest.Parse(t, exitFromCatch).Funcs[0]
	r := f.Regions[0]
	r.Guard.RemoveEdge(1)
	f.Entry().AddVirtualEdge(r.Handlers[0].Entry)
	assert.Error(t, check.Loops(f), "the catch's immediate dominator is the entry, above the header, and the checker accepts it")
}

func TestFinallyInLoopIsPartOfIt(t *testing.T) {
	f := irtest.Parse(t, `func @f(%more i32) {
  jump head
head:
  guard try, finally cleanup
try:
  leave latch
cleanup:
  call @print(1)
  resume
latch:
  branch %more, head, done
done:
  return
}`).Funcs[0]
	require.NoError(t, check.Loops(f))
	f.Regions[0].Guard.RemoveEdge(1)
	assert.ErrorContains(t, check.Loops(f), "in cleanup")
}
