package native_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"ehlab/internal/base/child"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
)

// wide holds 200,000 objects in a list of pairs, whose first halves all wait on the marker's stack.
const wide = `
class @Pair size 24
func @main() {
  local $list ref
  local $n i64
  jump make
make:
  %pair = new @Pair
  %side = new @Pair
  %list = get $list
  %n = get $n
  store i64 %side+8, %n
  store ref %pair+8, %side
  store ref %pair+16, %list
  set $list, %pair
  %more = add i64 %n, 1
  set $n, %more
  %goes = cmp lt %more, 200000
  branch %goes, make, sum
sum:
  %at = get $list
  %first = load ref %at+8
  %number = load i64 %first+8
  %before = get $n
  %total = add i64 %before, %number
  set $n, %total
  %rest = load ref %at+16
  set $list, %rest
  branch %rest, sum, done
done:
  call @print(%total)
  return
}`

func TestTheHeapIsAllThatNeedsAddressSpaceAndItsLackIsAnError(t *testing.T) {
	build := compile(t, irtest.Load(t, wide))
	path := nativetest.Link(t, build, pipeline.LinkOptions{})
	for kilobytes, fits := range map[int]bool{2_300_000: true, 2_000_000: false} {
		script := must(native.WriteTemp(t.TempDir(), fmt.Appendf(nil, "#!/bin/sh\nulimit -v %d\nexec '%s'\n", kilobytes, path)))(t)
		got, err := native.Execute(t.Context(), script, child.Limits{Time: time.Minute, OutputBytes: 1000})
		if fits && (err != nil || got.Stdout != "20000100000\n") || !fits && !errors.Is(err, native.ErrRefused) {
			t.Errorf("in %d KiB: got %+v, %v", kilobytes, got, err)
		}
	}
}
