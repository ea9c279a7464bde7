package ir

// CopyRegion makes a region like r, in the same outer scope. Its guard, pads and finally's body are
// what twin makes of r's. The caller puts blocks in its scopes.
func (f *Func) CopyRegion(r *Region, twin func(*Block) *Block) *Region {
	twinOrNil := func(b *Block) *Block {
		if b == nil {
			return nil
		}
		return twin(b)
	}
	copied := f.NewRegion(r.Outer)
	copied.Guard = twinOrNil(r.Guard)
	copied.body = twinOrNil(r.body)
	for _, h := range r.Handlers {
		s := f.newScope(copied, h.Kind)
		s.Class = h.Class
		s.Entry = twinOrNil(h.Entry)
		copied.Handlers = append(copied.Handlers, s)
	}
	return copied
}
