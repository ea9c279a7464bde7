// Package gen writes random programs in neutral text IR. A seed determines the program. Every
// program terminates and has one defined behaviour: it prints no address and no NaN's payload,
// and reads no memory that it does not own.
//
// The package knows the text format and the prelude's names, and nothing of the compiler.
package gen

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

//go:embed support.ehir
var support string

// smallSupport stands in for the random methods.
//
//go:embed small.ehir
var smallSupport string

// Program is one generated module.
type Program struct {
	Text string
	// Marks says which shapes each block stands for.
	Marks map[Place][]Shape
}

// Place names a block.
type Place struct{ Func, Label string }

const (
	// Functions is the number of random functions in a program, besides their drivers and small helpers.
	Functions         = 6
	helpersPerProgram = 3
	// costLimit bounds the statements that one call may run, roughly.
	costLimit = 1500
)

// program is what the functions of one module share.
type program struct {
	*rand.Rand
	text    strings.Builder
	marks   map[Place][]Shape
	callees []*signature // finished functions: calling only these rules out recursion
	// methodCost bounds the cost of a virtual call. It is 0 until the methods are written.
	methodCost int
	dialects   bool // whether it has typed catches and ownership
	profile    Profile
}

// Profile says what kind of program to write. Its zero value is the fuzzer's.
type Profile struct {
	// Small writes one short function, and marks all that surrounds it as library code, which added
	// passes leave alone. Such a program is quick to compile and to reduce.
	Small bool
	// Flat writes no region into the random functions. They still throw.
	Flat bool
}

// Generate writes the program of a seed.
func (profile Profile) Generate(seed uint64) Program {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0x65682d6c6162)), marks: map[Place][]Shape{}, profile: profile}
	if profile.Small {
		p.small()
	} else {
		p.full(hasDialects(seed) && !profile.Flat)
	}
	return Program{p.text.String(), p.marks}
}

// libraryHint marks a function that is not under test.
const libraryHint = " runtime"

func (p *program) small() {
	p.text.WriteString(funcHeader.ReplaceAllString(support, "$1"+libraryHint+" {"))
	p.text.WriteString(smallSupport)
	p.methodCost = 1
	s := p.signature("f", 3)
	s.hint = " noinline"
	p.driver([]*signature{p.define(s, pick(p, 2, 3, 4, 6))})
}

var funcHeader = regexp.MustCompile(`(?m)^(func .*) \{$`)

func (p *program) full(dialects bool) {
	p.text.WriteString(support)
	p.dialects = dialects
	if dialects {
		p.text.WriteString(dialectSupport)
	}
	p.methods()
	p.callees = append(p.callees, p.recursive("recur"))
	for i := range helpersPerProgram {
		s := p.signature(fmt.Sprint("help", i), 3)
		s.hint = pick(p, "", "", " inline", " noinline")
		p.callees = append(p.callees, p.define(s, 1+p.IntN(3)))
	}
	for i := range Functions {
		s := p.signature(fmt.Sprint("f", i), pick(p, 2, 3, 4, 4, 14))
		s.hint = pick(p, "", " noinline", " noinline")
		if p.profile.Flat {
			s.hint = " noinline" // or it would be compiled inside its driver's try
		}
		p.callees = append(p.callees, p.define(s, pick(p, 4, 7, 10, 14, 22)))
	}
	p.driver(p.callees[len(p.callees)-Functions:])
}

func (p *program) methods() {
	cost := 0
	for _, name := range []string{"node.visit", "leaf.visit"} {
		cost = max(cost, p.define(&signature{name: name, params: []kind{i32, object}, result: i32}, 1+p.IntN(2)).cost)
	}
	p.methodCost = cost + 1
}

func (p *program) signature(name string, maxParams int) *signature {
	s := &signature{name: name, params: []kind{i32}, result: pick(p, i32, i32, i32, i64, i64, f64, f32, none)}
	choices := []kind{i32, i32, i64, i64, f64, f32, record, record, cell, cell, object, array}
	if p.chance(10) {
		choices = []kind{f64, f64, f32, f64, i64}
	}
	for range p.IntN(maxParams) {
		s.params = append(s.params, pick(p, choices...))
	}
	return s
}

func (p *program) chance(percent int) bool { return p.IntN(100) < percent }

func pick[T any](r interface{ IntN(int) int }, choices ...T) T { return choices[r.IntN(len(choices))] }
