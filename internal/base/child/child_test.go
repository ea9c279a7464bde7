//go:build unix

package child

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEndings(t *testing.T) {
	for script, want := range map[string]Result{
		"echo out; echo err >&2; exit 3": {Ending: Exited, Status: 3, Stdout: "out\n", Stderr: "err\n"},
		"printf 12345678":                {Ending: Exited, Stdout: "12345678"},
		"kill -SEGV $$":                  {Ending: Crashed, Status: 139, Detail: "segmentation fault"},
		"while :; do echo y; done":       {Ending: Flooded, Status: 137, Stdout: "y\ny\ny\ny\n", Detail: "8 bytes"},
	} {
		got, err := Run(t.Context(), exec.Command("sh", "-c", script), Limits{time.Minute, 8})
		if strings.Contains(got.Detail, want.Detail) {
			got.Detail = want.Detail
		}
		if err != nil || got != want {
			t.Errorf("%s: got %+v, %v; want %+v", script, got, err, want)
		}
	}
}

func TestHangIsStopped(t *testing.T) {
	got, err := Run(t.Context(), exec.Command("sleep", "600"), Limits{20 * time.Millisecond, 8})
	require.NoError(t, err)
	assert.Equal(t, TimedOut, got.Ending)
	assert.Contains(t, got.Detail, "20ms")
}

func TestInterruptIsNoFailureOfTheProgram(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	_, err := Run(ctx, exec.Command("sleep", "600"), Limits{time.Minute, 8})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAKillFromOutsideIsAnErrorOnlyIfItRepeats(t *testing.T) {
	for _, signal := range []string{"KILL", "TERM", "USR1", "XCPU"} {
		for kills, wantError := range []bool{false, false, false, true} {
			runs := 0
			got, err := Insist(func() (Result, error) {
				script := "echo done"
				if runs++; runs <= kills {
					script = "kill -" + signal + " $$"
				}
				return Run(t.Context(), exec.Command("sh", "-c", script), Limits{time.Minute, 8})
			})
			if errors.Is(err, ErrKilled) != wantError || !wantError && got.Stdout != "done\n" {
				t.Errorf("after %d of %s: got %+v, %v", kills, signal, got, err)
			}
		}
	}
}
