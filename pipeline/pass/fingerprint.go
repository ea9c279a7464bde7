package pass

import (
	"hash/maphash"

	"ehlab/pipeline/ir"
)

var seed = maphash.MakeSeed()

// digest folds words into a hash, by FNV-1a with a shift that brings the high bits down.
type digest uint64

func (d *digest) add(word uint64) {
	const prime = 1099511628211
	*d = (*d ^ digest(word)) * prime
	*d ^= *d >> 32
}

// fingerprint changes with any edit of f's blocks, so a pass need not say whether it made one. It
// accepts a broken function, and leaves the complaint to the verifier.
func fingerprint(f *ir.Func) digest {
	var d digest
	for _, b := range f.Blocks {
		d.addBlock(b)
	}
	for _, l := range f.Locals {
		d.add(maphash.Comparable(seed, *l))
	}
	d.add(uint64(len(f.Regions)))
	return d
}

func (d *digest) addBlock(b *ir.Block) {
	type roles struct {
		block, continuation *ir.Block
		scope               *ir.Scope
		region              *ir.Region
		succs, values       int
	}
	d.add(maphash.Comparable(seed, roles{b, b.Continuation, b.Scope, b.Region, len(b.Succs), len(b.Values)}))
	for _, neighbours := range [...][]*ir.Block{b.Succs, b.Preds} {
		for _, neighbour := range neighbours {
			d.add(maphash.Comparable(seed, neighbour))
		}
	}
	for _, v := range b.Values {
		d.add(uint64(v.ID))
		d.add(maphash.Comparable(seed, operationOf(v)))
		for _, arg := range v.Args {
			d.add(maphash.Comparable(seed, arg))
		}
	}
}

// operation is all of an instruction but its operands and its place.
type operation struct {
	imm              int64
	local            *ir.Local
	alias            ir.Alias
	op               ir.Op
	result, mem      ir.Type
	cond             ir.Cond
	nonNull, noFault bool
	sym              ir.Symbol
}

func operationOf(v *ir.Value) operation {
	return operation{v.Imm, v.Local, v.Alias, v.Op, v.Type, v.Mem, v.Cond, v.NonNull, v.NoFault, v.Sym}
}
