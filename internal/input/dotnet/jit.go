package dotnet

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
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

	byPlace map[int]compiledMethod // among all that the process compiled
}

type compiledMethod struct {
	token   uint32
	ilBytes int
}

// JITLibrary has the JIT compile, on one thread and without inlining, the methods with handlers of
// an assembly. Generic methods are left out, since they cannot be compiled alone, and so is what .NET cannot load.
func (h *Host) JITLibrary(ctx context.Context, library string) (Compilation, error) {
	return h.jitLibrary(ctx, NoInlining, library)
}

func (h *Host) jitLibrary(ctx context.Context, jit JIT, library string) (Compilation, error) {
	c := Compilation{byPlace: map[int]compiledMethod{}}
	cmd, err := h.command(ctx, jit, "jit", library)
	if err != nil {
		return c, err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		first, _, _ := strings.Cut(string(out), "\n")
		return c, fmt.Errorf(".NET cannot compile it: %w: %s", err, first)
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
		var m compiledMethod
		var place int
		if _, err := fmt.Sscan(line, &m.token, &m.ilBytes, &place); err != nil {
			return c, fmt.Errorf("reading the .NET host's result: %w", err)
		}
		c.Tokens = append(c.Tokens, m.token)
		c.byPlace[place] = m
		c.ILBytes += m.ilBytes
	}
	return c, nil
}

// A CodeSize is of one method's hot and cold code, without tables, stack maps or the padding that aligns loops.
type CodeSize struct {
	Bytes int
	// Addresses counts the instructions of ten bytes that load an address.
	Addresses int
}

// CodeSizes weighs, by token, what the JIT makes of each method that JITLibrary would have it compile.
func (h *Host) CodeSizes(ctx context.Context, library string, jit JIT) (map[uint32]CodeSize, error) {
	path := filepath.Join(h.dir, "eh-lab-jit.txt")
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) { // the JIT appends
		return nil, err
	}
	listing := JIT{"DOTNET_JitDisasm=*", "DOTNET_JitDisasmSummary=1", "DOTNET_JitStdOutFile=" + path, "DOTNET_JitAlignLoops=0"}
	c, err := h.jitLibrary(ctx, slices.Concat(jit, listing), library)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return c.sizesIn(file)
}

// The JIT lists each method's instructions, and then sums it up:
//
//	     mov      rdi, 0x7F2A4C1B3D58
//	12: JIT compiled System.Xml.XmlReader:Skip() [FullOpts, IL size=43, code size=120]
var (
	addressLine = regexp.MustCompile(`^\s+mov\s+r\w+, 0x[0-9A-F]{12}\b`)
	summaryLine = regexp.MustCompile(`^\s*(\d+): JIT compiled .*IL size=(\d+), code size=(\d+)`)
)

// sizesIn finds the methods by their places, since the JIT spells names in its own way.
func (c Compilation) sizesIn(listing io.Reader) (map[uint32]CodeSize, error) {
	const longestLine = 1 << 20
	sizes := map[uint32]CodeSize{}
	addresses := 0
	lines := bufio.NewScanner(listing)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		if addressLine.Match(lines.Bytes()) {
			addresses++
		}
		summary := summaryLine.FindStringSubmatch(lines.Text())
		if summary == nil {
			continue
		}
		place, _ := strconv.Atoi(summary[1]) // these are all digits
		bytes, _ := strconv.Atoi(summary[3])
		if m, wanted := c.byPlace[place]; wanted && summary[2] == strconv.Itoa(m.ilBytes) {
			sizes[m.token] = CodeSize{bytes, addresses}
		}
		addresses = 0
	}
	if len(sizes) < len(c.Tokens) {
		return nil, errors.Join(lines.Err(), fmt.Errorf("the JIT lists only %d of its %d methods", len(sizes), len(c.Tokens)))
	}
	return sizes, nil
}
