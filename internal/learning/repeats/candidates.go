package repeats

import (
	"cmp"
	"slices"

	"ringi/internal/notes"
)

// A Candidate is work that was asked for on two occasions or more.
type Candidate struct {
	Domain    string          // "" if the model has not named it
	Occasions []notes.Request // oldest first
}

// Candidates lists repeated work without a model, the most frequent first:
// the domains that were labelled, and requests that closely resemble each other.
func (w *Window) Candidates() []Candidate {
	candidates := []Candidate{}
	for _, g := range w.groups() {
		candidates = append(candidates, Candidate{Domain: g.domain, Occasions: w.pick(g.occasions)})
	}
	return candidates
}

// A group is the occasions of what seems to be one kind of work.
type group struct {
	domain    string
	occasions []int
}

// groups lists those with two occasions or more. A request that resembles a labelled one joins its domain.
func (w *Window) groups() (groups []group) {
	numbers := w.search().Groups()
	sizes, domains := make([]int32, len(numbers)), map[int]string{}
	for i, number := range numbers {
		sizes[number]++
		if domain := w.domainOf(i); domain != "" {
			domains[number] = domain
		}
	}
	labelled, unlabelled := map[string][]int{}, map[int][]int{}
	for i, number := range numbers {
		if domain := domains[number]; domain != "" {
			domain = cmp.Or(w.domainOf(i), domain)
			labelled[domain] = append(labelled[domain], i)
		} else if sizes[number] > 1 {
			unlabelled[number] = append(unlabelled[number], i)
		}
	}
	add := func(domain string, members []int) {
		if occasions := w.occasions(members, w.search().Same); len(occasions) >= 2 {
			groups = append(groups, group{domain, occasions})
		}
	}
	for domain, members := range labelled {
		add(domain, members)
	}
	for _, members := range unlabelled {
		add("", members)
	}
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(len(b.occasions)-len(a.occasions), b.occasions[len(b.occasions)-1]-a.occasions[len(a.occasions)-1])
	})
	return groups
}
