package results

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	// mostPlainRows is the largest number of rows that is written as JSON, where jq can read them.
	mostPlainRows = 50_000
	// mostPackedRows bounds the memory that reading a file can take.
	mostPackedRows = 10_000_000
)

// Packed rows are the gzip of signed varints: one column after the other, in each the methods in
// order, and for each method the arms that have a row. A first column says which those are. A count is
// written as its difference from the method's previous row, which is mostly zero; a hash as it is.

// A column reads and writes one number of a row.
type column struct {
	get      func(*Row) int64
	set      func(*Row, int64)
	relative bool
}

func columns() []column {
	all := []column{
		{get: func(r *Row) int64 { return int64(r.CodeHash) }, set: func(r *Row, n int64) { r.CodeHash = uint32(n) }},
		{get: func(r *Row) int64 { return int64(r.Listing) }, set: func(r *Row, n int64) { r.Listing = ListingID(n) }},
		{get: func(r *Row) int64 { return int64(r.Turns) }, set: func(r *Row, n int64) { r.Turns = ListingID(n) }},
	}
	for i := range new(Static).fields() {
		all = append(all, column{
			get:      func(r *Row) int64 { return int64(*r.fields()[i]) },
			set:      func(r *Row, n int64) { *r.fields()[i] = int(n) },
			relative: true,
		})
	}
	return all
}

// eachNumber visits the numbers in their packed order. base is what the number is relative to.
func (c *Corpus) eachNumber(visit func(col column, row *Row, base int64) error) error {
	for _, col := range columns() {
		for _, m := range c.Methods {
			var base int64
			for _, row := range m.Rows {
				if row == nil {
					continue
				}
				if err := visit(col, row, base); err != nil {
					return err
				}
				if col.relative {
					base = col.get(row)
				}
			}
		}
	}
	return nil
}

func (c *Corpus) isLarge() bool { return c != nil && len(c.Methods)*len(c.Arms) > mostPlainRows }

// packed gives a copy of the corpus with PackedRows for rows.
func (c *Corpus) packed() (*Corpus, error) {
	stored := *c
	stored.Methods = slices.Clone(c.Methods)
	var numbers []byte
	for i, m := range c.Methods {
		stored.Methods[i].Rows = nil
		for _, row := range m.Rows {
			present := int64(0)
			if row != nil {
				present = 1
			}
			numbers = binary.AppendVarint(numbers, present)
		}
	}
	err := c.eachNumber(func(col column, row *Row, base int64) error {
		numbers = binary.AppendVarint(numbers, col.get(row)-base)
		return nil
	})
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, errWrite := w.Write(numbers)
	err = errors.Join(err, errWrite, w.Close())
	stored.PackedRows = out.Bytes()
	return &stored, err
}

// unpack turns PackedRows, if there are any, into the methods' rows.
func (c *Corpus) unpack() error {
	if c == nil || c.PackedRows == nil {
		return nil
	}
	if len(c.Methods)*len(c.Arms) > mostPackedRows {
		return fmt.Errorf("more than %d rows", mostPackedRows)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(c.PackedRows))
	if err != nil {
		return err
	}
	numbers := bufio.NewReader(unzipped)
	c.PackedRows = nil
	for i := range c.Methods {
		c.Methods[i].Rows = make(Rows, len(c.Arms))
		for arm := range c.Arms {
			present, err := binary.ReadVarint(numbers)
			if err != nil {
				return err
			}
			if present != 0 {
				c.Methods[i].Rows[arm] = new(Row)
			}
		}
	}
	err = c.eachNumber(func(col column, row *Row, base int64) error {
		n, err := binary.ReadVarint(numbers)
		col.set(row, base+n)
		return err
	})
	if err != nil {
		return err
	}
	// Only reading to the end makes gzip compare its checksum.
	if _, err := numbers.ReadByte(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errors.New("more numbers than rows"))
	}
	return nil
}
