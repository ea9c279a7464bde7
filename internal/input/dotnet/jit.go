package dotnet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Compilation is the JIT's work on one library.
type Compilation struct {
	Time    time.Duration
	Tokens  []uint32 // the metadata tokens of the methods compiled
	ILBytes int

	methods []compiledMethod
}

type compiledMethod struct {
	name    string
	ilBytes int
}

// JITLibrary has the JIT compile, on one thread and without inlining, the methods with handlers of
// an assembly of the class library. Generic methods are left out: they cannot be compiled alone.
func (h *Host) JITLibrary(ctx context.Context, library string) (Compilation, error) {
	return h.jitLibrary(ctx, NoInlining, library)
}

func (h *Host) jitLibrary(ctx context.Context, jit JIT, library string) (Compilation, error) {
	var c Compilation
	cmd, err := h.command(ctx, jit, "jit", library)
	if err != nil {
		return c, err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return c, fmt.Errorf("compiling %s on .NET: %w\n%s", library, err, out)
	}
	text, err := os.ReadFile(h.result())
	if err != nil {
		return c, err
	}
	first, rest, _ := strings.Cut(string(text), "\n")
	if _, err := fmt.Sscan(first, &c.Time); err != nil {
		return c, fmt.Errorf("reading the .NET host's result: %w", err)
	}
	for line := range strings.Lines(rest) {
		var token uint32
		var m compiledMethod
		if _, err := fmt.Sscan(line, &token, &m.ilBytes, &m.name); err != nil {
			return c, fmt.Errorf("reading the .NET host's result: %w", err)
		}
		c.Tokens = append(c.Tokens, token)
		c.methods = append(c.methods, m)
		c.ILBytes += m.ilBytes
	}
	return c, nil
}

// CodeSizes gives the bytes of machine code that the JIT makes of each method that JITLibrary would
// have it compile, by token. They are hot and cold code, without tables or stack maps.
func (h *Host) CodeSizes(ctx context.Context, library string, inlining bool) (map[uint32]int, error) {
	path := filepath.Join(h.dir, "eh-lab-jit.txt")
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) { // the JIT appends
		return nil, err
	}
	jit := NoInlining
	if inlining {
		jit = OptimizingAll
	}
	c, err := h.jitLibrary(ctx, slices.Concat(jit, JIT{"DOTNET_JitDisasmSummary=1", "DOTNET_JitStdOutFile=" + path}), library)
	if err != nil {
		return nil, err
	}
	summary, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return c.sizesIn(string(summary))
}

// summaryLine is the JIT's line for one method, as in
//
//	12: JIT compiled System.Xml.XmlReader:Skip() [FullOpts, IL size=43, code size=120]
var summaryLine = regexp.MustCompile(`JIT compiled (.*) \[.*IL size=(\d+), code size=(\d+)`)

// sizesIn finds the methods in the summary, where they are in order, among those of the host itself.
func (c Compilation) sizesIn(summary string) (map[uint32]int, error) {
	sizes := map[uint32]int{}
	for _, line := range summaryLine.FindAllStringSubmatch(summary, -1) {
		next := len(sizes)
		if next == len(c.methods) {
			break
		}
		if m := c.methods[next]; strings.Contains(line[1], m.name+"(") && line[2] == strconv.Itoa(m.ilBytes) {
			sizes[c.Tokens[next]], _ = strconv.Atoi(line[3]) // it is all digits
		}
	}
	if len(sizes) < len(c.methods) {
		return nil, fmt.Errorf("the JIT's summary does not list %s", c.methods[len(sizes)].name)
	}
	return sizes, nil
}
