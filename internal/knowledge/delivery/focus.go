package delivery

import (
	"slices"

	"ringi/internal/base/codec"
)

// A focus is the scores that the turn's request gave to its best documents. It lets a tool call be ranked together with the
// request, although no word of a request is stored.
type focus string

const (
	mostInFocus = 100
	focusScale  = 40 // turns a score into a small whole number
	focusWeight = 0.6
)

func (r ranking) focus(stamp string) focus {
	var w codec.Writer
	w.Text(stamp)
	for _, hit := range r.Best(slices.Clone(r.scores), 0, mostInFocus) {
		w.Int(hit.Doc)
		w.Int(int(hit.Score * focusScale))
	}
	return focus(w)
}

// addTo raises the documents that an action matches and that the request matched too.
func (f focus) addTo(scores []float32, stamp string) {
	r := codec.Reader(f)
	if r.Text() != stamp { // the documents have other numbers now
		return
	}
	for r.More() {
		if doc, score := r.Int(), r.Int(); doc < len(scores) && scores[doc] > 0 {
			scores[doc] += focusWeight * float32(score) / focusScale
		}
	}
}
