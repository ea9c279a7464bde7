package interp

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
)

// collectorRoutines let a program take a collection step by step, as observe.ehir describes.
var collectorRoutines = map[string]external{
	"rt.mark_roots":         {0, func(m *machine, _ []int64) int64 { m.markRoots(); return 0 }},
	"rt.is_kept":            {1, (*machine).hostIsKept},
	"rt.keep":               {1, (*machine).hostKeep},
	"rt.finish_collection":  {0, func(m *machine, _ []int64) int64 { m.finishCollection(); return 0 }},
	"rt.observation_is_due": {0, (*machine).hostObservationIsDue},
	"rt.allocated_bytes":    {0, func(m *machine, _ []int64) int64 { return m.allocated }},
	"rt.heap_bytes":         {0, func(m *machine, _ []int64) int64 { return m.live + m.allocated - m.allocatedAtCollection }},
	"rt.keep_alive":         {1, func(*machine, []int64) int64 { return 0 }},
	"rt.scrub_stack":        {0, func(*machine, []int64) int64 { return 0 }},
}

func (m *machine) hostIsKept(args []int64) int64 {
	block, inHeap := m.marker.blockAt(args[0])
	return truth(!inHeap || m.marker.marked[block])
}

func (m *machine) hostKeep(args []int64) int64 {
	m.marker.visit(args[0])
	m.marker.drain()
	return 0
}

func (m *machine) hostObservationIsDue([]int64) int64 {
	const usualInterval = 128 << 20
	allowed := max((m.HeapLimit-m.live)/4, m.HeapLimit/64)
	if m.allocated-m.allocatedAtObservation < min(max(m.live, usualInterval), allowed) {
		return 0
	}
	m.allocatedAtObservation = m.allocated
	return 1
}

// markRoots marks the blocks that static data, the stacks and the frames reach.
func (m *machine) markRoots() {
	slices.SortFunc(m.blocks, func(a, b extent) int { return cmp.Compare(a.start, b.start) })
	k := &marker{machine: m, marked: make([]bool, len(m.blocks))}
	k.scan(m.segments[heapSegment][:m.staticEnd])
	for _, t := range m.bySegment {
		k.scan(m.segments[t.segment])
		for _, fr := range t.frames[:t.depth] {
			k.scanFrame(fr)
		}
	}
	k.drain()
	m.marker = k
}

func (m *machine) finishCollection() {
	m.sweep(m.marker.marked)
	m.budget = max(leastBudget, m.marker.words*wordSize)
	m.allocatedAtCollection = m.allocated
	m.marker = nil
}

func (m *machine) sweep(marked []bool) {
	live, end := m.blocks[:0], uint32(m.staticEnd)
	m.gaps, m.live = nil, 0
	for i, block := range m.blocks {
		if !marked[i] {
			continue
		}
		if block.start > end {
			m.gaps = append(m.gaps, extent{end, block.start})
		}
		live = append(live, block)
		m.live += block.size()
		end = block.end
	}
	m.blocks = live
	m.segments[heapSegment] = m.segments[heapSegment][:end]
}

type marker struct {
	*machine
	marked  []bool // by the index of the block
	pending []extent
	words   int64 // looked at so far
}

func (k *marker) scanFrame(fr *frame) {
	for _, word := range fr.registers {
		k.visit(word)
	}
	for _, region := range fr.regions {
		k.visit(region.object)
		if region.inFlight != nil {
			k.visit(region.inFlight.object)
		}
	}
}

func (k *marker) scan(memory []byte) {
	for ; len(memory) >= wordSize; memory = memory[wordSize:] {
		k.visit(int64(binary.LittleEndian.Uint64(memory)))
	}
}

// drain reads the marked blocks that are yet to be read.
func (k *marker) drain() {
	for len(k.pending) > 0 {
		block := k.pending[len(k.pending)-1]
		k.pending = k.pending[:len(k.pending)-1]
		k.scan(k.segments[heapSegment][block.start:block.end])
	}
}

// visit marks the block that a word points into.
func (k *marker) visit(word int64) {
	k.words++
	if i, inHeap := k.blockAt(word); inHeap && !k.marked[i] {
		k.marked[i] = true
		k.pending = append(k.pending, k.blocks[i])
	}
}

func (k *marker) blockAt(word int64) (index int, found bool) {
	if word>>segmentShift != heapSegment || int64(uint32(word)) < k.staticEnd {
		return 0, false
	}
	offset := uint32(word)
	i := sort.Search(len(k.blocks), func(i int) bool { return k.blocks[i].end > offset })
	return i, i < len(k.blocks) && k.blocks[i].start <= offset
}
