package report

import (
	"slices"

	"ehlab/internal/analysis/decision"
	"ehlab/internal/report/page"
)

// terms are all the words that link to their meanings: the glossary's, and the run's own names.
func (r *report) terms() []page.Term {
	var encodings []page.Term
	for i, name := range r.summary.Encodings {
		encodings = append(encodings, nameTerm(encodingID(i), name, r.describe(name)))
	}
	return slices.Concat(glossary(), r.hazardTerms(), r.probeTerms(), r.variantTerms(), encodings)
}

// nameTerm defines a name that a user may have chosen. One as short as "a" or "new" is likely to be
// a word too, so it is linked only where it fills a cell.
func nameTerm(id, name, meaning string) page.Term {
	term := page.Term{ID: id, Name: name, Meaning: meaning}
	if len(name) > len("new") {
		term.Forms = []string{name}
	}
	return term
}

func glossary() page.Definitions {
	var terms page.Definitions
	define := func(id, name, meaning string, otherForms ...string) {
		terms = append(terms, page.Term{ID: "term-" + id, Name: name, Meaning: meaning, Forms: append(otherForms, name)})
	}

	define("encoding", "encoding", "A way to put exception handling in the compiler's graph: where an exception's edge starts, and how a finally is left. Also called a design.", "encodings")
	define("variant", "variant", "One setting of the shared pipeline, under which every encoding is measured.", "variants")
	define("baseline", "baseline", "The encoding that the others are compared with: the first of the configuration that is correct.")
	define("workload", "workload", "A program that is compiled, checked, run and timed.", "workloads")
	define("corpus", "corpus", "Real methods with handlers, from libraries. They are compiled and checked, but not run.")

	define("region", "region", "A try with its handlers.", "regions")
	define("guard", "guard", "The block that opens a region, under the encodings that have one. It has an edge to the try, and a virtual edge to each handler.")
	define("pad", "pad", "The block at which an exception enters a handler.")
	define("leave", "leave", "A jump out of a try or a catch, which runs the finally on its way.")
	define("continuation", "continuation", "The block at which control goes on after the finally that a leave ran.", "continuations")
	define("virtual-edge", "virtual edge", "An edge that analyses follow and no jump does. It cannot be split or hold a copy.")
	define("unwind-edge", "unwind edge", "A real edge from an instruction that may throw to its handler. It can be split, and can feed a phi.")
	define("cloning", "cloning", "Copying a finally onto each normal way out of its try. Only the exception then runs the original, which hides how an encoding leaves a finally.", "cloned", "uncloned")

	define("probe", "probe", "A textbook pass for a plain graph, which knows nothing of handlers. Whether it stays right shows what an encoding asks of those who write passes.", "probes")
	define("silent", "silent", "A probe's worst outcome: at least once, nothing complained and the compiled program misbehaved.", "silently")
	define("loud", "loud", "A probe went wrong, but a verifier or a crash of the compiler always said so.", "loudly")
	define("blind-passes", "blind passes", "The criterion that the probes make. "+decision.BlindFormula, "blind_passes")
	define("witness", "witness", "A small program that shows a fault, with the command that repeats it.", "witnesses")
	define("safeguard", "safeguard", "A named rule that a shared pass must ask, because the encoding's edges do not say it.", "safeguards")
	define("special-cases", "special cases", "Pairs of a shared pass and a safeguard that it had to ask.", "special case", "special_cases")

	define("score", "score", "The weighted geometric mean of the criteria, as ratios to the baseline. Lower is better.", "scores")
	define("weight", "weight", "How much a criterion counts in the score. eh-lab report --weights ranks a stored run by others.", "weights")
	define("dominated", "dominated", "Another encoding is better in some weighted criterion, and worse in none.")
	define("resample", "resample", "The run as it might have come out, drawn at random with replacement from its own measurements.", "resamples")
	define("control", "A/A control", "The baseline timed a second time, as if it were another encoding. Any difference is noise.")
	define("planted", "planted slowdown", "The baseline made slower by a known share, and timed as if it were another encoding. It shows what the run can detect.")

	define("run-time", "run time", "The median time of a workload, without the start of its process. In a run with side_by_side, it is the mean processor time while all the builds take turns on one core.")
	define("compile-time", "compile time", "The time from the imported IR to machine code.")
	define("code-size", "code size", "Hot code, cold code and the unwinder's tables, in bytes. Cold code runs only when something is thrown or initialized.")
	define("instructions", "instructions executed", "Counted exactly, by an instrumented build.")
	define("spills", "spills", "Stores that the register allocator adds.")
	define("reloads", "reloads", "Loads that the register allocator adds.")
	define("memory-locals", "locals in memory", "Locals that could not be promoted to SSA values, and stay in the frame.")
	return terms
}
