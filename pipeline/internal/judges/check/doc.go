// Package check holds the judges that need no execution: one for loops and dominators, and one
// for register allocation.
//
// Both follow the true flow of control, which they derive from the regions and not from an
// encoding's edges. They share no analysis with the optimizer or the allocator, and ask no safeguard.
package check
