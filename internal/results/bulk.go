package results

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// A bulk is the part of a large run that takes nearly all the room. In a file it is Results.Packed: the Zstandard of its JSON.
// Listings of one function lie megabytes apart, which is beyond the reach of gzip.
type bulk struct {
	Cells    []cellBulk `json:"cells"` // of every workload, in order
	Methods  []Method   `json:"methods"`
	Listings []string   `json:"listings"`
}

type cellBulk struct {
	Effort
	Functions []Function `json:"functions,omitempty"`
}

const (
	// mostPlainRows is the largest number of rows that is written as plain JSON.
	mostPlainRows = 50_000
	bulkWindow    = 32 << 20
	// mostBulkBytes bounds the memory that reading a file can take.
	mostBulkBytes = 1 << 30
)

// packed gives the run as it is stored: a copy, with its bulk packed if the corpus is large.
func (r *Results) packed() (*Results, error) {
	stored := *r
	if r.Corpus == nil || len(r.Corpus.Methods)*len(r.Corpus.Arms) <= mostPlainRows {
		return &stored, nil
	}
	corpus := new(*r.Corpus)
	b := bulk{Methods: corpus.Methods, Listings: r.Listings.texts}
	corpus.Methods = nil
	stored.Corpus, stored.Listings = corpus, Listings{}
	stored.Workloads = slices.Clone(r.Workloads)
	for i := range stored.Workloads {
		stored.Workloads[i].Cells = slices.Clone(r.Workloads[i].Cells)
	}
	for _, c := range stored.allCells() {
		b.Cells = append(b.Cells, cellBulk{c.Effort, c.Functions})
		c.Effort, c.Functions = Effort{}, nil
	}
	var err error
	stored.Packed, err = b.compress()
	return &stored, err
}

// unpack puts back what packed took out.
func (r *Results) unpack() error {
	if r.Packed == nil {
		return nil
	}
	b, err := decompress(r.Packed)
	if err != nil {
		return err
	}
	cells := r.allCells()
	if r.Corpus == nil || len(cells) != len(b.Cells) {
		return errors.New("it is another run's")
	}
	for i, c := range cells {
		c.Effort, c.Functions = b.Cells[i].Effort, b.Cells[i].Functions
	}
	for _, text := range b.Listings {
		r.Listings.append(text)
	}
	r.Corpus.Methods, r.Packed = b.Methods, nil
	return nil
}

func (r *Results) allCells() []*Cell {
	var cells []*Cell
	for _, w := range r.Workloads {
		for i := range w.Cells {
			cells = append(cells, &w.Cells[i])
		}
	}
	return cells
}

func (b bulk) compress() ([]byte, error) {
	text, err := json.Marshal(b)
	if err != nil {
		return nil, err
	}
	encoder, err := zstd.NewWriter(nil,
		zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(bulkWindow), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(text, nil), encoder.Close()
}

func decompress(packed []byte) (b bulk, err error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(mostBulkBytes))
	if err != nil {
		return b, err
	}
	defer decoder.Close()
	text, err := decoder.DecodeAll(packed, nil)
	if err != nil {
		return b, err
	}
	err = json.Unmarshal(text, &b)
	return b, err
}
