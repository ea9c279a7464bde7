// Package passes holds the rows of the pass table. Each has a file of its name, or several that start
// with it, and opens with what it does. No pass calls another.
package passes
