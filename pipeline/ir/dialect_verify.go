package ir

import (
	"cmp"
	"fmt"
	"slices"
)

// dialectVerifier checks the typed catches and the ownership of a function that is otherwise sound.
type dialectVerifier struct {
	*verifier
	kinds []Ownership
	// parameters holds the type of each local that a catch_copy fills.
	parameters map[*Local]*Class
	// pointees holds, by ID, the type that a pointer is known to point to.
	pointees []*Class
	// anchors holds, by ID, the value with an obligation that must be live where a value is used.
	anchors []*Value
	// owners holds what each borrow may be a borrow of, and borrows the reverse.
	owners, borrows map[*Value][]*Value
	summaries       map[*Scope]map[string]*walk
}

func (c *verifier) dialects() {
	if !c.f.Dialects {
		return
	}
	d := &dialectVerifier{
		verifier: c, kinds: c.f.Ownerships(), parameters: map[*Local]*Class{}, owners: map[*Value][]*Value{},
		borrows:  map[*Value][]*Value{},
		pointees: make([]*Class, c.f.NumValues()), anchors: make([]*Value, c.f.NumValues()), summaries: map[*Scope]map[string]*walk{},
	}
	order := c.f.ReversePostorder()
	for _, step := range []func(*Value){d.class, d.obligations, d.parameter, d.access, d.anchor} {
		for _, b := range order {
			for _, v := range b.Values {
				if step(v); c.err != nil {
					return
				}
			}
		}
	}
	d.lifetimes(order)
}

func (d *dialectVerifier) name(v *Value) string {
	return "%" + cmp.Or(d.f.source.name(v), fmt.Sprint("v", v.ID))
}

// class checks the symbol that v names.
func (d *dialectVerifier) class(v *Value) {
	class, _ := v.Sym.(*Class)
	switch v.Op {
	case OpNewOwned:
		d.require(class.descendsFrom(ownedClass) && class.Size >= PayloadOffset, v,
			"needs a class that derives from @"+ownedClass+", of size 16 or more")
	case OpNewException:
		d.require(class != nil && class.Holds != nil, v, "needs a class that holds a value")
	case OpBeginCatch:
		b := v.Block
		first := b.Values[slices.IndexFunc(b.Values, func(w *Value) bool { return !w.Op.IsLiteral() })]
		d.require(b.IsPad() && b.Scope.Kind == ScopeCatch && first == v, v, "is not the first instruction of a catch")
		d.require(class != nil && (class.Holds != nil || class.Name == thrownClass), v,
			"needs a class that holds a value, or @"+thrownClass)
		if d.err == nil && b.Scope.Class != class {
			d.fail(v, "names %s, which is not the class of its catch", symbolText(class))
		}
	}
}

var obligationNames = [...]string{"a plain value", "an owned value", "a borrow", "the token of a begin_catch", "an exception to be thrown"}

// expects is the obligation that an instruction needs of its first operand.
var expects = [opCount]Ownership{
	OpCatchPtr: Token, OpRethrow: Token, OpEndCatch: Token, OpBeginBorrow: Owned, OpDestroy: Owned, OpGive: Owned, OpEndBorrow: Borrowed,
}

// obligations checks that each operand is of a kind that v may take.
func (d *dialectVerifier) obligations(v *Value) {
	for i, arg := range v.Args {
		kind, want := d.kinds[arg.ID], expects[v.Op]
		object := kind == Owned || kind == Borrowed
		switch {
		case v.Op == OpPhi && (object || kind == Unowned):
			want = d.kinds[v.ID]
		case v.Op == OpCopyValue && !object:
			want = Owned
		case v.Op == OpThrow && kind == Unthrown, object && looksAt(v, i):
			continue
		}
		if kind != want {
			d.fail(v, "operand %d is %s, but must be %s", i+1, obligationNames[kind], obligationNames[want])
		}
	}
}

// looksAt reports whether v uses the object in Args[i] without keeping it.
func looksAt(v *Value, i int) bool {
	switch v.Op {
	case OpStore:
		return i == 0
	case OpLoad, OpCopy, OpZero, OpAdd, OpCmp, OpNullCheck, OpIsInst, OpMethod, OpCall, OpCallIndirect, OpCopyValue:
		return true
	}
	return false
}

// parameter gives the local of a catch_copy the caught type.
func (d *dialectVerifier) parameter(v *Value) {
	if v.Op == OpCatchPtr {
		d.require(v.Caught().Holds != nil, v, "a catch of @"+thrownClass+" does not know the type of its value")
	}
	if v.Op != OpCatchCopy {
		return
	}
	if v.Args[0].Op != OpAddr || v.Args[1].Op != OpCatchPtr {
		d.fail(v, "needs the address of a local, and the result of a catch_ptr")
		return
	}
	l, class := v.Args[0].Local, v.Args[1].Caught()
	if l.Type != class.Holds.Type || l.Size != class.Holds.Size || cmp.Or(d.parameters[l], class) != class {
		d.fail(v, "$%s is not of the caught type, %s, which holds %s", l.Name, symbolText(class), class.Holds)
	}
	d.parameters[l] = class
}

// access checks what v does through a typed pointer, and types the pointer that it yields.
func (d *dialectVerifier) access(v *Value) {
	switch v.Op {
	case OpCatchPtr:
		d.pointees[v.ID] = v.Caught()
	case OpAddr:
		d.pointees[v.ID] = d.parameters[v.Local]
	case OpGet:
		if class := d.parameters[v.Local]; class != nil {
			d.pointees[v.ID] = class.Holds.Pointee
		}
	case OpLoad, OpStore:
		d.field(v)
	case OpCopy, OpZero:
		for _, arg := range v.Args {
			if class := d.pointees[arg.ID]; class != nil && v.Imm > int64(class.Holds.Size) {
				d.fail(v, "reaches beyond %s, which holds %s", symbolText(class), class.Holds)
			}
		}
	}
}

func (d *dialectVerifier) field(v *Value) {
	class := d.pointees[v.Args[0].ID]
	if class == nil {
		return
	}
	holds := class.Holds
	inside := v.Imm >= 0 && v.Imm+int64(v.Mem.Size()) <= int64(holds.Size)
	if !inside || holds.Type != Void && v.Mem != holds.Type {
		d.fail(v, "uses %s at offset %d through a pointer to %s, which holds %s", v.Mem, v.Imm, symbolText(class), holds)
	}
	if v.Op == OpLoad {
		d.pointees[v.ID] = holds.Pointee
	}
}

// anchor ties a pointer into an object to the value that keeps the object alive.
func (d *dialectVerifier) anchor(v *Value) {
	switch {
	case d.kinds[v.ID] != Unowned:
		d.anchors[v.ID] = v
	case v.Op == OpCatchPtr:
		d.anchors[v.ID] = v.Args[0]
	case v.Op == OpAdd:
		d.anchors[v.ID] = cmp.Or(d.anchors[v.Args[0].ID], d.anchors[v.Args[1].ID])
	}
}
