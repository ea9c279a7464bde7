// Package translate turns the IL of one method into one function of the neutral IR, and writes the glue
// that has no IL. What it must know of the rest of the program it asks through the interface Program.
//
// Scalars travel as values. A struct is passed as the address of a copy that the callee may
// change, and returned through an address that follows the other arguments.
package translate

import (
	"ehlab/pipeline/internal/frontend/cil/meta"
	"ehlab/pipeline/internal/frontend/cil/symbols"
	"ehlab/pipeline/internal/frontend/cil/types"
	"ehlab/pipeline/ir"
)

// Unit translates the methods of one import.
type Unit struct {
	*symbols.Linker
	// program is nil in the corpus, where helpers are external.
	program   Program
	workspace *workspace
	stubs     map[*ir.Func]*ir.Func // the glue in front of a function
}

// Program is what a translator asks about the program that its method belongs to.
type Program interface {
	// Answer is what a call of m gives, if that is known at import.
	Answer(m *types.Method) (answer, known bool)
	// Borrows reports whether the program runs on .NET's class library.
	Borrows() bool
	// IsOwn reports whether m is the user's code.
	IsOwn(m *types.Module) bool

	// Reflect lets reflection see t's members.
	Reflect(t *types.Type)
	// ProgramRecord describes the whole program, as the next two do a method and an assembly.
	ProgramRecord() *ir.Data
	MethodRecord(m *types.Method) *ir.Data
	Assembly(m *types.Module) *ir.Data
	// LiteralList lists the program's string literals.
	LiteralList() *ir.Data

	// Disguise lets objects of the class actual answer the virtual calls of expected, another instance of its definition.
	Disguise(actual, expected *types.Type)

	// UseModule has m's module initializer run before Main.
	UseModule(m *types.Module)
	// RunsEarly reports whether nothing can tell when typ's static constructor runs, and if so has it run before Main.
	RunsEarly(typ *types.Type) bool
	// RanEarly reports whether typ has a static constructor, and RunsEarly has said yes to it.
	RanEarly(typ *types.Type) bool
	// StartsBeforeMain reports whether typ's static constructor has started before any code that needs it can run.
	StartsBeforeMain(typ *types.Type) bool

	// Prunes reports whether the current method may leave out code that cannot run.
	Prunes() bool
	// IsHopeless reports whether m can only be a stub.
	IsHopeless(m *types.Method) bool
	// Refusal ends the program for want of such a method.
	Refusal(m *types.Method) *ir.Func
	// AssumeUninhabited reports whether def has no objects so far. If it gets some, user is translated again.
	AssumeUninhabited(def *types.Def, user *types.Method) bool
	// ImpossibleCall stands for a call on an object that cannot exist.
	ImpossibleCall() *ir.Func
}

// NewUnit takes a nil program for the corpus.
func NewUnit(l *symbols.Linker, program Program) *Unit {
	return &Unit{Linker: l, program: program, workspace: &workspace{}, stubs: map[*ir.Func]*ir.Func{}}
}

// Reset forgets all symbols, and keeps the storage.
func (l *Unit) Reset() {
	l.Linker.Reset()
	clear(l.stubs)
}

// Exits is the largest number of different places to which one region of body is left.
func (l *Unit) Exits(body *meta.Body) int { return countExits(body.Clauses, l.workspace.decode(body)) }
