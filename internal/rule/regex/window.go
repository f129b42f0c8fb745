package regex

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// A window is a part of a text, in bytes.
type window struct{ from, to int }

// windows lists the parts of s that a candidate's regexp must search.
//
// Each holds every match that touches it, and one more character on each side. No match can
// include that character, so ^, $ and \b see what they would see in the whole text.
func (c *candidate) windows(s string) []window {
	if c.everywhere {
		return []window{{0, len(s)}}
	}
	var all []window
	for _, b := range c.branches {
		slices.Sort(b.hits)
		all = append(all, decodeReach(b.reach).around(b.hits, s)...)
	}
	slices.SortFunc(all, func(a, b window) int { return cmp.Compare(a.from, b.from) })
	merged := all[:0]
	for _, w := range all {
		w = window{w.from - 1, w.to + 1}.alignedIn(s)
		if last := len(merged) - 1; last >= 0 && w.from <= merged[last].to {
			merged[last].to = max(merged[last].to, w.to)
		} else {
			merged = append(merged, w)
		}
	}
	return merged
}

// around covers the matches whose pivot is at one of the hits, which are in order. A later hit
// never reaches less far right or further left, so no span reads a byte twice.
func (r reach) around(hits []int32, s string) []window {
	var windows []window
	walkedLeft, walkedRight := make([]window, len(r.left)), make([]int, len(r.right))
	for _, hit := range hits {
		w := window{int(hit), int(hit)}
		for i := range r.left {
			walkedLeft[i] = r.left[i].back(s, w.from, walkedLeft[i])
			w.from = walkedLeft[i].from
		}
		for i := range r.right {
			walkedRight[i] = r.right[i].forward(s, w.to, walkedRight[i])
			w.to = walkedRight[i]
		}
		switch last := len(windows) - 1; {
		case w.to-w.from < r.shortest:
		case last >= 0 && w.from <= windows[last].to:
			windows[last].to = w.to
		default:
			windows = append(windows, w)
		}
	}
	return windows
}

// forward is where the span ends if it starts at start, given where it ended last time.
func (st *span) forward(s string, start, walked int) int {
	end := len(s)
	if st.most < unbounded {
		end = min(end, start+st.most)
	}
	at := max(start, walked)
	for at < end && st.over.has(s[at]) {
		at++
	}
	return at
}

// back is what the span covers if it ends at end, given what it covered last time.
func (st *span) back(s string, end int, walked window) window {
	start := 0
	if st.most < unbounded {
		start = max(0, end-st.most)
	}
	at := end
	for at > max(start, walked.to) && st.over.has(s[at-1]) {
		at--
	}
	if at == walked.to {
		at = max(start, walked.from)
	}
	return window{at, end}
}

// alignedIn keeps a window inside s, and widens it to whole characters.
func (w window) alignedIn(s string) window {
	w = window{max(w.from, 0), min(w.to, len(s))}
	for range utf8.UTFMax - 1 {
		if w.from > 0 && !utf8.RuneStart(s[w.from]) {
			w.from--
		}
		if w.to < len(s) && !utf8.RuneStart(s[w.to]) {
			w.to++
		}
	}
	return w
}
