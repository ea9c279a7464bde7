package gen

// Shape is a feature of programs whose coverage is reported.
type Shape string

// The shapes that a block stands for. The ways out count only if they leave a region.
const (
	Catch                Shape = "catch"
	SiblingCatch         Shape = "second or later catch"
	Filter               Shape = "filter"
	Finally              Shape = "finally"
	Fault                Shape = "fault"
	RegionInTry          Shape = "region in a try"
	RegionInCatch        Shape = "region in a catch"
	RegionInFilter       Shape = "region in a filter"
	RegionInCleanup      Shape = "region in a finally or fault"
	RegionInLoop         Shape = "region in a loop"
	LoopInTry            Shape = "loop in a try"
	LoopInHandler        Shape = "loop in a handler"
	Goto                 Shape = "goto out of a region"
	Break                Shape = "break out of a region"
	Continue             Shape = "continue out of a region"
	Return               Shape = "return out of a region"
	LeaveSeveralFinallys Shape = "exit through several finallys"
	LoopExitFromCatch    Shape = "loop exit from a catch"
	RetryFromCatch       Shape = "back edge from a catch"
	Rethrow              Shape = "rethrow"
	FilterWritesLocal    Shape = "filter writes a local"
	FilterWritesMemory   Shape = "filter writes memory"
	CallersFilter        Shape = "caller's filter writes memory"
	Struct               Shape = "struct local"
	ExposedLocal         Shape = "address-taken local"
	HighPressure         Shape = "12 or more values held"
	Object               Shape = "object"
	VirtualCall          Shape = "virtual call"
	ManyArguments        Shape = "7 or more arguments"
	ArrayLoop            Shape = "loop over an array"
	IrreducibleLoop      Shape = "irreducible loop"
	Switch               Shape = "switch"
	Recursion            Shape = "recursion"
	ReplacedException    Shape = "call in which a fault replaces an exception"
	Alloca               Shape = "alloca"
	StoresAroundFinally  Shape = "one place stored before, in and after a finally"
	PromotableLoop       Shape = "promotable loop that a handler leaves"
	EqualTails           Shape = "equal tails in different regions"
	FlagInHandler        Shape = "flag tested by a handler or after it"
	OnlyHandlerReads     Shape = "local that only a handler reads"
	RepeatedOperation    Shape = "handler repeats the operation that threw"
	ValueHeldAcross      Shape = "value held across a handler that has its own"
)

// Shapes lists them in the order of reports.
var Shapes = append([]Shape{
	Catch, SiblingCatch, Filter, Finally, Fault, RegionInTry, RegionInCatch, RegionInFilter, RegionInCleanup,
	RegionInLoop, LoopInTry, LoopInHandler, Goto, Break, Continue, Return, LeaveSeveralFinallys, LoopExitFromCatch,
	RetryFromCatch, Rethrow, FilterWritesLocal, FilterWritesMemory, CallersFilter, Struct, ExposedLocal, HighPressure,
	Object, VirtualCall, ManyArguments, ArrayLoop, IrreducibleLoop, Switch, Alloca,
	Recursion, ReplacedException, StoresAroundFinally, PromotableLoop, EqualTails, FlagInHandler,
	OnlyHandlerReads, RepeatedOperation, ValueHeldAcross,
}, dialectShapes...)
