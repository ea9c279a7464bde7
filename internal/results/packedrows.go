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
)

// Files of 090fc89 hold a large corpus's rows as the gzip of signed varints: one column after the other, in each the methods
// in order, and for each method the arms that have a row. A first column says which those are. The next three are the hash,
// the listing and the turns. Each count follows as its difference from the method's previous row.

// mostPackedRows bounds the memory that reading a file can take.
const mostPackedRows = 10_000_000

// unpackRows gives the methods the rows that packed stands for.
func (c *Corpus) unpackRows(packed []byte) error {
	if len(c.Methods)*len(c.Arms) > mostPackedRows {
		return fmt.Errorf("more than %d rows", mostPackedRows)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	numbers := bufio.NewReader(unzipped)
	next := func() (n int64) {
		if err == nil {
			n, err = binary.ReadVarint(numbers)
		}
		return n
	}
	for i := range c.Methods {
		c.Methods[i].Rows = make(Rows, len(c.Arms))
		for arm := range c.Arms {
			if next() != 0 {
				c.Methods[i].Rows[arm] = new(Row)
			}
		}
	}
	c.eachRow(func(row, _ *Row) { row.CodeHash = uint32(next()) })
	c.eachRow(func(row, _ *Row) { row.Listing = ListingID(next()) })
	c.eachRow(func(row, _ *Row) { row.Turns = ListingID(next()) })
	for i := range new(Static).fields() {
		c.eachRow(func(row, previous *Row) { *row.fields()[i] = *previous.fields()[i] + int(next()) })
	}
	if err != nil {
		return err
	}
	// Only reading to the end makes gzip compare its checksum.
	if _, err := numbers.ReadByte(); !errors.Is(err, io.EOF) {
		return cmp.Or(err, errors.New("more numbers than rows"))
	}
	return nil
}

// eachRow visits the rows in their packed order. An empty row stands before each method's first.
func (c *Corpus) eachRow(visit func(row, previous *Row)) {
	for _, m := range c.Methods {
		previous := new(Row)
		for _, row := range m.Rows {
			if row != nil {
				visit(row, previous)
				previous = row
			}
		}
	}
}
