package check_test

import (
	"strings"
	"testing"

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
	if err := check.Loops(f); err != nil {
		t.Fatalf("with the guard's edge to the catch: %v", err)
	}
	f.Regions[0].Guard.RemoveEdge(1)
	if err := check.Loops(f); err == nil || !strings.Contains(err.Error(), "in caught: exits the loop at head") {
		t.Errorf("with the catch as a dominator root: got %v", err)
	}
}

func TestHandlerEdgeFromOutsideTheLoop(t *testing.T) {
	f := irtest.Parse(t, exitFromCatch).Funcs[0]
	r := f.Regions[0]
	r.Guard.RemoveEdge(1)
	f.Entry().AddVirtualEdge(r.Handlers[0].Entry)
	if err := check.Loops(f); err == nil {
		t.Error("the catch's immediate dominator is the entry, above the header, and the checker accepts it")
	}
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
	if err := check.Loops(f); err != nil {
		t.Fatal(err)
	}
	f.Regions[0].Guard.RemoveEdge(1)
	if err := check.Loops(f); err == nil || !strings.Contains(err.Error(), "in cleanup") {
		t.Errorf("with the finally as a dominator root: got %v", err)
	}
}
