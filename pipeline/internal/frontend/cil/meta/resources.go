package meta

// Resource is a file that is embedded in an assembly (II.22.24).
type Resource struct {
	Name string
	Data []byte
}

// Resources leaves out those that lie in other files.
func (a *Assembly) Resources() (resources []Resource) {
	for row := 1; row <= a.Rows(manifestResource); row++ {
		if a.Ref(resourceFile, row).Row() != 0 {
			continue
		}
		r := a.At(a.resources)
		r.Skip(a.Int(resourceOffset, row))
		resources = append(resources, Resource{a.String(resourceName, row), r.Bytes(int(r.U32()))})
	}
	return resources
}
