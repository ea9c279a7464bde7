package meta

// TokenMap is a map from tokens to pointers. The importer looks one up for most instructions, and
// rows are dense, so it is a table of pages. Its zero value is empty.
type TokenMap[T any] struct {
	pages [tableCount][]*[pageRows]*T
}

const pageRows = 64

// Get is nil for a token that was never set, even for one that names no row.
func (m *TokenMap[T]) Get(t Token) *T {
	if t.Table() >= tableCount {
		return nil
	}
	pages, page := m.pages[t.Table()], t.Row()/pageRows
	if page >= len(pages) || pages[page] == nil {
		return nil
	}
	return pages[page][t.Row()%pageRows]
}

// Set takes a token whose row exists.
func (m *TokenMap[T]) Set(t Token, value *T) {
	pages, page := &m.pages[t.Table()], t.Row()/pageRows
	if missing := page + 1 - len(*pages); missing > 0 {
		*pages = append(*pages, make([]*[pageRows]*T, missing)...)
	}
	if (*pages)[page] == nil {
		(*pages)[page] = new([pageRows]*T)
	}
	(*pages)[page][t.Row()%pageRows] = value
}
