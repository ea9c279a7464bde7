package cells

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/analysis/stats"
	"ehlab/internal/analysis/summary"
)

func TestChange(t *testing.T) {
	counted := func(value, base float64) *summary.Figure {
		return summary.Counted(value).Against(summary.Counted(base))
	}
	timed := func(finding summary.Finding, lo, ratio, hi float64) *summary.Figure {
		f := summary.Timed([]float64{1}, "")
		f.Finding, f.Ratio = finding, stats.Ratio{Value: ratio, Lo: lo, Hi: hi}
		return f
	}
	for want, f := range map[string]*summary.Figure{
		"-":             nil,
		"12,345":        summary.Counted(12345),
		"1.00M":         summary.Counted(999999.6),
		"=":             counted(0, 0),
		"+3":            counted(3, 0),
		"-100%":         counted(0, 3),
		"-2.5%":         counted(195, 200),
		"+0.04%":        counted(10004, 10000),
		"+<0.01%":       counted(1000001, 1000000),
		"+3.1% ±0.8":    timed(summary.Worse, 1.023, 1.031, 1.039),
		"~ -4% ±20":     timed(summary.Unclear, 0.78, 0.96, 1.16),
		"~ +20% ×/÷2.0": timed(summary.Unclear, 0.6, 1.2, 2.4),
		"? +3.1%":       timed(summary.TooFew, 1.031, 1.031, 1.031),
	} {
		assert.Equal(t, want, Change(f, summary.Count).Text)
	}
}
