// Package random writes seeded programs in C# and in IL, for comparing the importer with .NET. A program
// is many independent methods, since starting a compiler costs more than compiling one. Each method
// runs on a few inputs and prints a line for each, which starts with its name.
//
// The programs come from the grammars under languages/. A rule is a line with its names, and under it
// its alternatives, indented by two spaces; a line indented further continues one. In an alternative:
//
//   - at its start: it may lead back to its own rule, and is chosen less the deeper it lies
//     @rule        an expansion of the rule; @$x is one of the rule that the variable x names
//     @+rule       the same, and the variables that it sets stay set
//     @[x=text]    sets x for the rest of the alternative and for all that it expands; @[-x] unsets it
//     $x or ${x}   x's value. The alternative is chosen only where x is set.
//     $id, $self   a number of this expansion's own, and the name of its rule
//
// A grammar has the rules `method` and `call`, in which $name is the method's name. Its frame is the
// rest of the program, in which the calls replace CALLS.
package random

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

//go:embed languages
var files embed.FS

// Language is one kind of program.
type Language struct {
	Name string
	// Extension is that of its source files.
	Extension string
}

// Threads is the language whose methods start threads. It also prints on standard error, where .NET is no judge.
var Threads = Language{"threads", ".cs"}

// Languages lists the others.
var Languages = []Language{{"csharp", ".cs"}, {"il", ".il"}, {"classes", ".il"}}

// Program is a generated program.
type Program struct {
	Source string
	// Methods holds the source of each method, by the name that starts its lines of output.
	Methods map[string]string
}

// Generate writes the methods of count seeds in a row. A method depends on its own seed alone.
func (l Language) Generate(firstSeed, count int) Program {
	rules := parse(read(l.Name + ".grammar"))
	p := Program{Methods: map[string]string{}}
	var methods, calls strings.Builder
	for seed := firstSeed; seed < firstSeed+count; seed++ {
		name := fmt.Sprint("M", seed)
		e := expander{rules: rules, random: rand.New(rand.NewPCG(uint64(seed), 0))}
		e.maxDepth = 2 + e.random.IntN(5) // some are small, so that a fault shows in one that is easy to read
		p.Methods[name] = e.expand("method", variables{"name": name}, 0)
		fmt.Fprintln(&methods, p.Methods[name])
		fmt.Fprintln(&calls, e.expand("call", variables{"name": name}, 0))
	}
	p.Source = strings.Replace(read(l.Name+l.Extension), "CALLS", calls.String(), 1) + methods.String()
	return p
}

func read(name string) string {
	text, err := files.ReadFile("languages/" + name)
	if err != nil {
		panic(err) // they are embedded
	}
	return string(text)
}
