package container

// MinHeap is a binary heap of numbers. Unlike container/heap, it allocates nothing for an item.
type MinHeap []int32

func (h *MinHeap) Push(x int32) {
	*h = append(*h, x)
	items := *h
	at := len(items) - 1
	for at > 0 && items[(at-1)/2] > x {
		items[at] = items[(at-1)/2]
		at = (at - 1) / 2
	}
	items[at] = x
}

// Pop removes the least item of h, which is not empty.
func (h *MinHeap) Pop() int32 {
	items := *h
	least := items[0]
	last := len(items) - 1
	at := 0
	for child := 1; child < last; child = 2*at + 1 {
		if child+1 < last && items[child+1] < items[child] {
			child++
		}
		if items[child] >= items[last] {
			break
		}
		items[at] = items[child]
		at = child
	}
	items[at] = items[last]
	*h = items[:last]
	return least
}
