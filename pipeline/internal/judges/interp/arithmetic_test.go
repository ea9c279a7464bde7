package interp

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/pipeline/ir"
)

// TestIntegerFaults compares division and checked arithmetic with exact arithmetic, at the edges of both widths.
func TestIntegerFaults(t *testing.T) {
	edges := []int64{0, 1, -1, 2, -2, 7, 46341, 65536, math.MaxInt32, math.MinInt32, math.MaxUint32, 3037000500, math.MaxInt64, math.MinInt64}
	for op, c := range map[ir.Op]struct {
		exact    func(z, x, y *big.Int) *big.Int
		unsigned bool
	}{
		ir.OpAddOvf: {(*big.Int).Add, false}, ir.OpSubOvf: {(*big.Int).Sub, false}, ir.OpMulOvf: {(*big.Int).Mul, false},
		ir.OpUAddOvf: {(*big.Int).Add, true}, ir.OpUSubOvf: {(*big.Int).Sub, true}, ir.OpUMulOvf: {(*big.Int).Mul, true},
		ir.OpDiv: {(*big.Int).Quo, false}, ir.OpUDiv: {(*big.Int).Quo, true}, ir.OpURem: {(*big.Int).Rem, true},
	} {
		for _, in := range []*instr{{op: op}, {op: op, unused: 32}} {
			number := func(x int64) *big.Int {
				if c.unsigned {
					return new(big.Int).SetUint64(in.unsigned(x))
				}
				return big.NewInt(x)
			}
			for _, x := range edges {
				for _, y := range edges {
					x, y := in.wrap(x), in.wrap(y)
					got, fault := in.integerOp(x, y)
					want, wantFault := new(big.Int), ir.FaultDivide
					if y != 0 || op >= ir.OpAddOvf {
						c.exact(want, number(x), number(y))
						low := new(big.Int).And(want, new(big.Int).SetUint64(math.MaxUint64)).Uint64()
						wantFault = faultIf(number(in.wrap(int64(low))).Cmp(want) != 0, ir.FaultOverflow)
					}
					if fault != wantFault || fault == noFault && (got != in.wrap(got) || number(got).Cmp(want) != 0) {
						t.Errorf("%v of %d and %d in %d bits: got %d, fault %d; want %v, fault %d", op, x, y, 64-in.unused, got, fault, want, wantFault)
					}
				}
			}
		}
	}
}

func TestFloatToIntSaturates(t *testing.T) {
	for _, c := range []struct {
		x             float64
		largest, want int64
	}{
		{math.NaN(), math.MaxInt32, 0}, {3e9, math.MaxInt32, math.MaxInt32}, {-3e9, math.MaxInt32, math.MinInt32},
		{-2.9, math.MaxInt32, -2}, {1 << 63, math.MaxInt64, math.MaxInt64}, {math.Inf(-1), math.MaxInt64, math.MinInt64},
	} {
		assert.Equal(t, c.want, saturate(c.x, c.largest), c.x)
	}
}

func TestFloatConditions(t *testing.T) {
	// One digit for each condition, in their order: eq ne lt le gt ge ult ule ugt uge.
	for _, c := range []struct {
		x, y float64
		want string
	}{
		{1, 2, "0111001100"}, {2, 1, "0100110011"}, {0, math.Copysign(0, -1), "1001010101"}, {math.NaN(), 1, "0100001111"},
	} {
		for cond, digit := range c.want {
			if got := compareFloats(ir.Cond(cond), c.x, c.y); got != (digit == '1') {
				t.Errorf("%g %v %g is %t", c.x, ir.Cond(cond), c.y, got)
			}
		}
	}
}
