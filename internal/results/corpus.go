package results

import (
	"encoding/json"
	"fmt"

	"ehlab/internal/spec"
)

// Corpus holds the methods that were compiled and checked, but not run.
type Corpus struct {
	Assemblies []Assembly  `json:"assemblies"`
	Arms       []CorpusArm `json:"arms"`
	Methods    []Method    `json:"methods"`
	Skipped    []Skip      `json:"skipped,omitempty"`
	Complaints []Complaint `json:"complaints,omitempty"`
	// Unchecked lists the compiled methods on which a checker gave up. They count against nobody.
	Unchecked []Complaint `json:"unchecked,omitempty"`
	// TwinCompileNs is the A/A control: the first arm, sampled a second time.
	TwinCompileNs []float64 `json:"twin_compile_ns,omitempty"`
}

// Assembly is one file of the corpus.
type Assembly struct {
	Name string `json:"name"`
	// File is the FILE argument that names it to dump.
	File string `json:"file"`
}

// CorpusArm is the cost of compiling the corpus under one arm.
type CorpusArm struct {
	spec.Arm
	// CompileNs has one time for each round. Every round of every arm compiles the same
	// TimedMethods methods, which hold TimedILBytes of IL.
	CompileNs    []float64 `json:"compile_ns,omitempty"`
	TimedMethods int       `json:"timed_methods,omitempty"`
	TimedILBytes int       `json:"timed_il_bytes,omitempty"`
	Effort
}

// Method is one method with a handler.
type Method struct {
	Assembly int    `json:"asm"`  // index into Corpus.Assemblies
	Name     string `json:"name"` // as --func takes it
	ILBytes  int    `json:"il"`
	Catches  int    `json:"catch,omitempty"`
	Filters  int    `json:"filter,omitempty"`
	Finallys int    `json:"finally,omitempty"`
	Faults   int    `json:"fault,omitempty"`
	Exits    int    `json:"exits,omitempty"` // the most distinct targets by which one region is left
	Rows     Rows   `json:"rows,omitempty"`
}

// Rows has one row for each of Corpus.Arms, nil where that arm did not compile the method.
// In JSON a row is an array of numbers, or the index of an earlier equal row, or null.
type Rows []*Row

// Row is one method under one arm.
type Row struct {
	CodeHash uint32
	Listing  ListingID // kept for the largest movers only
	Turns    ListingID // what each turn of each pass achieved; kept where Listing is
	Static
}

// Skip is a method, or a whole assembly, that could not be compiled.
type Skip struct {
	Assembly string   `json:"assembly"`
	Method   string   `json:"method,omitempty"`
	Arm      spec.Arm `json:"arm,omitzero"` // zero if no arm could, as when the importer refuses
	Reason   string   `json:"reason"`
}

// Complaint is a verifier's or allocation checker's objection to one compiled method.
type Complaint struct {
	Assembly string `json:"assembly"`
	Method   string `json:"method"`
	spec.Arm
	Message string `json:"message"`
}

// MarshalJSON writes each distinct row once.
func (rows Rows) MarshalJSON() ([]byte, error) {
	first := map[Row]int{}
	items := make([]json.RawMessage, len(rows))
	for i, row := range rows {
		if row == nil {
			continue
		}
		if j, seen := first[*row]; seen {
			items[i] = fmt.Append(nil, j)
			continue
		}
		first[*row] = i
		items[i] = fmt.Appendf(nil, "[%d,%d", row.CodeHash, row.Listing)
		for _, field := range row.fields() {
			items[i] = fmt.Appendf(items[i], ",%d", *field)
		}
		if row.Turns != 0 {
			items[i] = fmt.Appendf(items[i], ",%d", row.Turns)
		}
		items[i] = append(items[i], ']')
	}
	return json.Marshal(items)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (rows *Rows) UnmarshalJSON(data []byte) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	*rows = make(Rows, len(items))
	for i, item := range items {
		var err error
		if (*rows)[i], err = parseRow(item, (*rows)[:i]); err != nil {
			return fmt.Errorf("corpus row %.60s: %w", item, err)
		}
	}
	return nil
}

func parseRow(item json.RawMessage, earlier Rows) (*Row, error) {
	if string(item) == "null" {
		return nil, nil
	}
	if item[0] != '[' {
		var j int
		if err := json.Unmarshal(item, &j); err != nil || j < 0 || j >= len(earlier) || earlier[j] == nil {
			return nil, fmt.Errorf("not the index of an earlier row")
		}
		row := *earlier[j]
		return &row, nil
	}
	var numbers []int64
	if err := json.Unmarshal(item, &numbers); err != nil {
		return nil, err
	}
	row := new(Row)
	fields := row.fields()
	if len(numbers) < 2+len(fields) {
		return nil, fmt.Errorf("%d numbers, want %d", len(numbers), 2+len(fields))
	}
	row.CodeHash, row.Listing = uint32(numbers[0]), ListingID(numbers[1])
	for i, field := range fields {
		*field = int(numbers[2+i])
	}
	if len(numbers) > 2+len(fields) {
		row.Turns = ListingID(numbers[2+len(fields)])
	}
	return row, nil
}
