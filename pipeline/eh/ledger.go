package eh

import (
	"slices"
	"time"
)

// Charge is what one pass or shared analysis owed to one safeguard.
type Charge struct {
	Pass      string
	Safeguard Safeguard
	Queries   int
	Refusals  int           // optimizations given up because of an answer
	Time      time.Duration // zero unless the ledger is timed
}

// Ledger knows which safeguards are on in one compilation, and charges their use to the encoding.
type Ledger struct {
	on      []Safeguard
	without []Safeguard
	timed   bool
	pass    string
	charges []Charge
	// asked is the charge of the latest query, or nil. A pass mostly asks one safeguard many times in a row.
	asked *Charge
}

// NewLedger turns on the safeguards of e and of the pipeline, except those in without.
func NewLedger(e Encoding, without []Safeguard, timed bool) *Ledger {
	l := &Ledger{without: without, timed: timed}
	l.Declare(e.Safeguards())
	l.Declare([]Safeguard{EdgeResults, ThrowSites, FilterValues})
	l.Declare(PipelineHazards())
	return l
}

// Declare turns on more safeguards, such as a plug-in's own, except those that the ledger does without.
func (l *Ledger) Declare(safeguards []Safeguard) {
	l.on = slices.Grow(l.on, max(len(safeguards), usualSafeguards-len(l.on)))
	for _, s := range safeguards {
		if !slices.Contains(l.without, s) {
			l.on = append(l.on, s)
		}
	}
}

const usualSafeguards = 16

// Switch turns off the safeguards of one stage of an encoding, and turns on those of the next.
func (l *Ledger) Switch(from, to Encoding) {
	old := from.Safeguards()
	l.on = slices.DeleteFunc(l.on, func(s Safeguard) bool { return slices.Contains(old, s) })
	l.asked = nil
	l.Declare(to.Safeguards())
}

// Enter names the pass that asks from now on.
func (l *Ledger) Enter(pass string) { l.pass = pass }

// On reports whether s is on. It is free, so a pass that acts on the answer must use Ask.
func (l *Ledger) On(s Safeguard) bool { return slices.Contains(l.on, s) }

// Ask runs query, at the encoding's expense, if s is on.
func (l *Ledger) Ask(s Safeguard, query func()) {
	if !l.isRepeated(s) {
		if !l.On(s) {
			return
		}
		l.asked = l.charge(s)
	}
	l.asked.Queries++
	if !l.timed {
		query()
		return
	}
	start := time.Now()
	query()
	l.charge(s).Time += time.Since(start)
}

func (l *Ledger) isRepeated(s Safeguard) bool {
	return l.asked != nil && l.asked.Safeguard == s && l.asked.Pass == l.pass
}

// AskAs is Ask for an analysis that many passes share. The query is charged to the analysis, so
// that one safeguard in it does not count once for each pass that happens to run it.
func (l *Ledger) AskAs(analysis string, s Safeguard, query func()) {
	pass := l.pass
	l.pass = analysis
	l.Ask(s, query)
	l.pass = pass
}

// Refuse records that an answer from s stopped an optimization.
func (l *Ledger) Refuse(s Safeguard) { l.charge(s).Refusals++ }

// Charges lists the totals so far, in the order in which they first arose.
func (l *Ledger) Charges() []Charge { return l.charges }

func (l *Ledger) charge(s Safeguard) *Charge {
	for i := len(l.charges) - 1; i >= 0; i-- {
		if c := &l.charges[i]; c.Safeguard == s && c.Pass == l.pass {
			return c
		}
	}
	if l.charges == nil {
		const usual = 6
		l.charges = make([]Charge, 0, usual)
	}
	l.asked = nil // the charges may move
	l.charges = append(l.charges, Charge{Pass: l.pass, Safeguard: s})
	return &l.charges[len(l.charges)-1]
}
