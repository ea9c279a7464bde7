package results

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// MaxListingBytes bounds the text of all listings in a run. They compress about tenfold.
const MaxListingBytes = 24 << 20

// ListingID names an assembly listing, counting from 1. Zero means that none was kept.
type ListingID int

// Texts are what a run may keep of one compiled function: its assembly, and what each turn of each pass achieved.
type Texts struct{ Listing, Turns string }

// Listings holds each distinct assembly listing once. In JSON it is the base64 of the gzip
// of an array of strings: listings are large, alike, and read only by report.html.
type Listings struct {
	texts []string
	ids   map[string]ListingID
	size  int
}

// Add stores a listing. It returns zero for an empty one, and once MaxListingBytes is used up.
func (l *Listings) Add(text string) ListingID {
	if id, ok := l.ids[text]; ok {
		return id
	}
	if text == "" || l.size+len(text) > MaxListingBytes {
		return 0
	}
	l.append(text)
	return l.ids[text]
}

func (l *Listings) append(text string) {
	if l.ids == nil {
		l.ids = map[string]ListingID{}
	}
	l.texts = append(l.texts, text)
	l.ids[text] = ListingID(len(l.texts))
	l.size += len(text)
}

// Size is the number of bytes of text stored so far.
func (l Listings) Size() int { return l.size }

// Text returns a listing, or "" if there is no such one.
func (l Listings) Text(id ListingID) string {
	if id < 1 || int(id) > len(l.texts) {
		return ""
	}
	return l.texts[id-1]
}

// MarshalJSON compresses the listings.
func (l Listings) MarshalJSON() ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(w).Encode(l.texts), w.Close()); err != nil {
		return nil, err
	}
	return json.Marshal(packed.Bytes())
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (l *Listings) UnmarshalJSON(data []byte) error {
	var packed []byte
	if err := json.Unmarshal(data, &packed); err != nil {
		return fmt.Errorf("listings: %w", err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return fmt.Errorf("listings: %w", err)
	}
	const longestEscape = len(`\u003c`)
	var texts []string
	if err := json.NewDecoder(io.LimitReader(r, int64(longestEscape)*MaxListingBytes)).Decode(&texts); err != nil {
		return fmt.Errorf("listings: %w", err)
	}
	*l = Listings{}
	for _, text := range texts {
		l.append(text)
	}
	return nil
}

// MaxMovers is how many of the largest gains, and of the largest losses, keep their listings for an encoding.
const MaxMovers = 10
