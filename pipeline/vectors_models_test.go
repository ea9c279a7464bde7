package pipeline_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
)

// What each vector routine should do, as a plain loop, with a page to try it on. vectors_test.go does the trying.

const pageBytes = 4096

// A routine is one that is under test.
type routine struct {
	name string
	size int // of an element
	// call is the arguments in the driver's terms: see driver.
	call        string
	page, other []byte // what the two pages hold before each call; other may be nil
	reach       int    // how many bytes it reads beyond the window
	distance    int    // of %inwards
	writes      bool
	// model does the same to the window of n elements at an offset in page.
	model func(page, other []byte, at, n int) int64
}

// onWindow is the call of a routine that takes the window and then some numbers.
func onWindow(values ...uint64) string {
	call := "%at, %n"
	for _, v := range values {
		call += fmt.Sprint(", ", int64(v))
	}
	return call
}

func allRoutines() []routine {
	random := rand.New(rand.NewPCG(1, 2))
	routines := moveRoutines(random)
	for _, size := range []int{1, 2, 4, 8} {
		routines = slices.Concat(routines, searchRoutines(random, size), pairRoutines(random, size), sweepRoutines(random, size))
		routines = append(routines, differenceRoutine(random, size), fillRoutine(random, size))
	}
	return routines
}

func element(page []byte, at, size int) uint64 {
	var x uint64
	for i := range size {
		x |= uint64(page[at+i]) << (8 * i)
	}
	return x
}

func put(page []byte, at, size int, x uint64) {
	for i := range size {
		page[at+i] = byte(x >> (8 * i))
	}
}

const background = 0xC1C1_C1C1_C1C1_C1C1

// sprinkled is a page of the background with the values here and there, at any alignment. Between them lie near misses.
func sprinkled(random *rand.Rand, size int, values []uint64) []byte {
	page := bytes.Repeat([]byte{background & 0xFF}, pageBytes)
	gaps := []int{180, 3, 0, 290, 40, 17}
	for i, at := 0, 0; at+gaps[i%len(gaps)]+3*size < pageBytes/2; i++ {
		at += gaps[i%len(gaps)]
		for _, place := range []int{at, pageBytes - size - at} {
			put(page, place, size, values[random.IntN(len(values))])
		}
		at += size + random.IntN(size+1)
	}
	for at := 64; size > 1 && at < pageBytes; at += 320 {
		put(page, at, size, values[0]^1<<random.IntN(8*size))
	}
	return page
}

// searches makes the First and the Last routine of a criterion.
func searches(name string, size int, page []byte, call string, matches func(at int) bool) []routine {
	known := make([]bool, pageBytes)
	for at := range pageBytes - size + 1 {
		known[at] = matches(at)
	}
	first := func(_, _ []byte, at, n int) int64 {
		for i := range n {
			if known[at+i*size] {
				return int64(i)
			}
		}
		return -1
	}
	last := func(_, _ []byte, at, n int) int64 {
		for i := n - 1; i >= 0; i-- {
			if known[at+i*size] {
				return int64(i)
			}
		}
		return -1
	}
	return []routine{
		{name: sized("First"+name, size), size: size, call: call, page: page, model: first},
		{name: sized("Last"+name, size), size: size, call: call, page: page, model: last},
	}
}

func sized(name string, size int) string { return fmt.Sprint(name, ".", size) }

func searchRoutines(random *rand.Rand, size int) (routines []routine) {
	cut := func(x uint64) uint64 { return x << (64 - 8*size) >> (64 - 8*size) }
	among := func(name string, page []byte, values []uint64, wanted bool) {
		routines = append(routines, searches(name, size, page, onWindow(values...), func(at int) bool {
			return slices.ContainsFunc(values, func(v uint64) bool { return cut(v) == element(page, at, size) }) == wanted
		})...)
	}
	for _, n := range []int{1, 2, 3, 5} {
		values := []uint64{0, random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}[:n]
		among(fmt.Sprint("Of", n), sprinkled(random, size, values), values, true)
		values = append(slices.Clone(values[1:]), background)
		among(fmt.Sprint("NotOf", n), sprinkled(random, size, append(values[:n-1:n-1], background^1, background^1<<(8*size-1))), values, false)
	}

	// Each range crosses the sign bit. An end of 8 bytes has neighbours that differ from it in the low half's sign.
	top := uint64(1) << (8*size - 1)
	within := func(name string, low, high uint64, wanted bool) {
		page := sprinkled(random, size, []uint64{low - 1, low, high, high + 1, top, 0})
		routines = append(routines, searches(name, size, page, onWindow(low, high), func(at int) bool {
			x := element(page, at, size)
			return (low <= x && x <= high) == wanted
		})...)
	}
	within("InRange", top-3, top+max(top>>32, 6)-4, true)
	within("NotInRange", top>>32+5, cut(background+9), false)
	return routines
}

// pairRoutines make each of the two values the rare one in turn.
func pairRoutines(random *rand.Rand, size int) (routines []routine) {
	const distance = 3
	rare, common := random.Uint64()>>(64-8*size), uint64(background)>>(64-8*size)
	page := sprinkled(random, size, []uint64{rare})
	for _, values := range [][2]uint64{{rare, common}, {common, rare}} {
		routines = append(routines, searches("Pair", size, page, onWindow(distance, values[0], values[1]), func(at int) bool {
			second := at + distance*size
			return second+size <= pageBytes && values == [2]uint64{element(page, at, size), element(page, second, size)}
		})...)
	}
	for i := range routines {
		routines[i].reach = distance * size
	}
	return routines
}

func differenceRoutine(random *rand.Rand, size int) routine {
	page := sprinkled(random, size, []uint64{0})
	other := bytes.Clone(page)
	for _, at := range []int{185, 187, 500} {
		other[at] ^= 0x80
		other[pageBytes-1-at] ^= 1
	}
	model := func(page, other []byte, at, n int) int64 {
		for i := range n * size {
			if page[at+i] != other[at+i] {
				return int64(i / size)
			}
		}
		return -1
	}
	return routine{name: sized("FirstDifference", size), size: size, call: "%at, %n, %twin", page: page, other: other, model: model}
}

func sweepRoutines(random *rand.Rand, size int) []routine {
	a, b, common := uint64(0), random.Uint64()>>(65-8*size), uint64(background)>>(64-8*size)
	page := sprinkled(random, size, []uint64{a, b, b + 1})
	count := func(page, _ []byte, at, n int) (found int64) {
		for i := range n {
			if element(page, at+i*size, size) == common {
				found++
			}
		}
		return found
	}
	list := func(page, other []byte, at, n int) (found int64) {
		for i := range n {
			if x := element(page, at+i*size, size); x == a || x == b || x == b+1 {
				put(nearEnd(other, at), 4*int(found), 4, uint64(i))
				found++
			}
		}
		return found
	}
	replace := func(page, other []byte, at, n int) int64 {
		copy(other[at:at+n*size], page[at:])
		for i := range n {
			if element(other, at+i*size, size) == common {
				put(other, at+i*size, size, b)
			}
		}
		return 0
	}
	inPlace := func(page, _ []byte, at, n int) int64 { return replace(page, page, at, n) }
	return []routine{
		{name: sized("Count", size), size: size, call: onWindow(common), page: page, model: count},
		{name: sized("ListOf3", size), size: size, call: onWindow(a, b, b+1) + ", %other_end", page: page, writes: true, model: list},
		{name: sized("Replace", size), size: size, call: onWindow(common, b) + ", %twin", page: page, writes: true, model: replace},
		{name: sized("Replace", size), size: size, call: onWindow(common, b) + ", %at", page: page, writes: true, model: inPlace},
	}
}

func fillRoutine(random *rand.Rand, size int) routine {
	pattern := bytes.Repeat([]byte{1, 2, 3, 4, 5, 6, 7, 8}[:size], 8/size)
	model := func(page, _ []byte, at, n int) int64 {
		for i := range n * size {
			page[at+i] = pattern[i%size]
		}
		return 0
	}
	call := "%at, %bytes, " + fmt.Sprint(element(pattern, 0, 8))
	return routine{name: "fill", size: size, call: call, page: sprinkled(random, size, []uint64{0}), writes: true, model: model}
}

// moveRoutines copy the window to the other page, and by some distances towards the middle of its own.
func moveRoutines(random *rand.Rand) []routine {
	page := make([]byte, pageBytes)
	for i := range page {
		page[i] = byte(random.Uint32())
	}
	apart := func(page, other []byte, at, n int) int64 {
		copy(other[at:at+n], page[at:])
		return 0
	}
	routines := []routine{{name: "move", size: 1, call: "%twin, %at, %n", page: page, writes: true, model: apart}}
	for _, distance := range []int{0, 1, 33, 130} {
		model := func(page, _ []byte, at, n int) int64 {
			to := at + distance
			if at > pageBytes/2 {
				to = at - distance
			}
			copy(page[to:to+n], page[at:])
			return 0
		}
		r := routine{name: "move", size: 1, call: "%inwards, %at, %n", page: page, distance: distance, writes: true, model: model}
		routines = append(routines, r)
	}
	return routines
}
