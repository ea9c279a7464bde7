package whole

import (
	"slices"

	"ehlab/pipeline/internal/frontend/cil/emit"
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/translate"
	"ehlab/pipeline/internal/frontend/cil/types"
)

// The limits of a rehearsal. Beyond them a constructor runs when its class is first used.
const (
	maxRehearsalDepth = 8
	maxRehearsalSteps = 20_000
	maxRehearsalBytes = 1 << 26
)

// rehearsal walks the one path through a static constructor, to prove that it ends, throws nothing,
// and touches only its own fields and what it allocates. Whatever it does not understand fails the proof.
type rehearsal struct {
	in           *Initializers
	owner        *types.Type
	steps, bytes int
}

// sketch is what a rehearsal knows of a value.
type sketch struct {
	kind sketchKind
	n    int64       // a constant's value, an array's length, or the size of the data behind a field's token
	typ  *types.Type // of an object, if it is known
}

type sketchKind uint8

const (
	unknown  sketchKind = iota
	constant            // an int32 or null
	fresh               // an object or a variable that only the constructor can reach
	token
)

func isHarmless(in *Initializers, constructor *types.Method) bool {
	r := rehearsal{in: in, owner: constructor.Owner}
	_, ok := r.run(constructor, nil, 0)
	in.l.Spend(r.steps)
	return ok
}

// frame is one call of a rehearsal. A frame that has failed stays so.
type frame struct {
	*rehearsal
	m           *types.Method
	depth       int
	args, stack []sketch
	locals      map[int64]sketch
	failed      bool
}

func (r *rehearsal) run(m *types.Method, args []sketch, depth int) (result []sketch, ok bool) {
	if depth > maxRehearsalDepth || !m.HasBody() || r.in.finder.IsHopeless(m) || r.in.rehearsing > maxRehearsalDepth*maxRehearsalDepth {
		return nil, false
	}
	r.in.rehearsing++
	defer func() { r.in.rehearsing-- }()
	body := m.Body()
	f := frame{rehearsal: r, m: m, depth: depth, args: args, locals: map[int64]sketch{}, failed: len(body.Clauses) > 0}
	resume := int64(0)
	for _, in := range body.Decode(nil) {
		if r.steps++; f.failed || r.steps > maxRehearsalSteps {
			break
		}
		switch {
		case int64(in.Offset) < resume:
		case in.Op == meta.Ret:
			return f.stack, true
		case !in.Op.HasTarget():
			f.step(in)
		case f.takes(in.Op):
			f.require(in.Arg > int64(in.Offset))
			resume = in.Arg
		}
	}
	return nil, false
}

func (f *frame) require(holds bool) { f.failed = f.failed || !holds }

func (f *frame) push(s sketch) { f.stack = append(f.stack, s) }

func (f *frame) pop() sketch { return f.popAll(1)[0] }

func (f *frame) popAll(n int) []sketch {
	if f.require(n <= len(f.stack)); f.failed {
		return make([]sketch, n)
	}
	top := slices.Clone(f.stack[len(f.stack)-n:])
	f.stack = f.stack[:len(f.stack)-n]
	return top
}

func (f *frame) popKind(kind sketchKind) sketch {
	s := f.pop()
	f.require(s.kind == kind)
	return s
}

func (f *frame) takes(op meta.Opcode) bool {
	switch op {
	case meta.Br, meta.Leave:
		return true
	case meta.Brtrue, meta.Brfalse:
		s := f.pop()
		f.require(s.kind == constant || s.kind == fresh)
		return (s.kind == fresh || s.n != 0) == (op == meta.Brtrue)
	}
	y, x := f.popKind(constant), f.popKind(constant)
	return emit.Holds(translate.Conditions[op], x.n, y.n)
}

func (f *frame) step(in meta.Instruction) {
	module, context := f.m.Module, f.m.Context()
	switch op := in.Op; op {
	case meta.Nop, meta.Volatile:
	case meta.LdcI4, meta.Ldnull:
		f.push(sketch{kind: constant, n: in.Arg})
	case meta.LdcI8, meta.LdcR4, meta.LdcR8, meta.Ldftn:
		f.push(sketch{})
	case meta.Ldstr:
		f.push(sketch{typ: f.in.l.Types.Primitive(types.String)})
	case meta.Dup:
		top := f.pop()
		f.stack = append(f.stack, top, top)
	case meta.Pop:
		f.pop()
	case meta.Ldarg:
		if f.require(int(in.Arg) < len(f.args)); !f.failed {
			f.push(f.args[in.Arg])
		}
	case meta.Ldloc:
		f.push(f.locals[in.Arg])
	case meta.Stloc:
		f.locals[in.Arg] = f.pop()
	case meta.Add, meta.Sub, meta.Mul, meta.And, meta.Or, meta.Xor, meta.Shl, meta.Shr, meta.ShrUn:
		f.popAll(2)
		f.push(sketch{})
	case meta.Neg, meta.Not, meta.ConvI1, meta.ConvU1, meta.ConvI2, meta.ConvU2, meta.ConvI4, meta.ConvU4,
		meta.ConvI8, meta.ConvU8, meta.ConvI, meta.ConvU, meta.ConvR4, meta.ConvR8, meta.Box:
		f.pop()
		f.push(sketch{})
	case meta.Initobj:
		f.popKind(fresh)
	case meta.Ldsfld, meta.Ldsflda, meta.Stsfld, meta.Ldfld, meta.Stfld:
		f.access(op, module.Field(in.Token(), context))
	case meta.Ldtoken:
		if f.require(module.NamesField(in.Token())); !f.failed {
			f.push(sketch{kind: token, n: int64(module.Field(in.Token(), context).Type().Size())})
		}
	case meta.Newarr:
		element, length := module.Type(in.Token(), context), f.popKind(constant).n
		f.bytes += int(length) * element.Size()
		f.require(length >= 0 && f.bytes <= maxRehearsalBytes)
		f.push(sketch{fresh, length, element.VectorOf()})
	case meta.Call, meta.Callvirt, meta.Newobj:
		f.call(op, module.Method(in.Token(), context))
	default:
		if f.require(op == meta.Stelem || op >= meta.StelemI && op <= meta.StelemRef); !f.failed {
			f.storeElement()
		}
	}
}

func (f *frame) access(op meta.Opcode, field *types.Field) {
	own := field.Owner == f.owner && f.depth == 0
	f.require(!field.IsOpaque() && !field.IsThreadStatic() && field.IsStatic() == (op != meta.Ldfld && op != meta.Stfld))
	switch op {
	case meta.Ldsfld:
		f.require(own || field.IsReadOnly() && f.in.RunsEarly(field.Owner))
		f.push(sketch{typ: field.Type()})
	case meta.Ldsflda:
		f.require(own)
		f.push(sketch{kind: fresh})
	case meta.Stsfld:
		f.require(own)
		f.pop()
	case meta.Ldfld:
		f.popKind(fresh)
		f.push(sketch{typ: field.Type()})
	default:
		f.pop()
		f.popKind(fresh)
	}
}

func (s sketch) isVector() bool { return s.kind == fresh && s.typ != nil && s.typ.Kind == types.Vector }

func (f *frame) storeElement() {
	value, index, array := f.pop(), f.popKind(constant), f.pop()
	if f.require(array.isVector() && 0 <= index.n && index.n < array.n); !f.failed {
		element := array.typ.Elem
		f.require(!element.IsReference() || element.Code == types.Object || value.kind == constant || value.typ != nil && value.typ.IsA(element))
	}
}

func (f *frame) call(op meta.Opcode, m *types.Method) {
	s := m.Signature()
	args, object := f.popAll(len(s.Params)), sketch{kind: fresh, typ: m.Owner}
	if op == meta.Newobj {
		args = slices.Insert(args, 0, object)
	} else if s.HasThis {
		args = slices.Insert(args, 0, f.popKind(fresh))
	}
	f.require(m.Module != nil && m.Owner.Code != types.String && (op != meta.Callvirt || !m.IsVirtual()))
	switch {
	case f.failed:
	case m.Name == "InitializeArray" && m.Module.IsCore():
		array, data := args[0], args[1]
		f.require(array.isVector() && data.kind == token && array.typ.Elem.Kind == types.Scalar && array.n*int64(array.typ.Elem.Size()) <= data.n)
	case op == meta.Newobj && m.Owner.IsDelegate():
	default:
		f.require(m.Owner == f.owner || m.Class.IsBeforeFieldInit() || f.in.RunsEarly(m.Owner))
		result, ok := f.run(m, args, f.depth+1)
		f.require(ok)
		f.stack = append(f.stack, result...)
	}
	if op == meta.Newobj {
		f.push(object)
	}
}
