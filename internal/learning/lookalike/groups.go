package lookalike

import "slices"

const (
	// groupThreshold is higher than that of a search, since no model checks a group before it is listed.
	groupThreshold = 0.3
	// neighbours is the most earlier texts with which one is compared.
	neighbours = 6
	// minNeighbourWeight is the least weight of a feature by which such a text is found.
	minNeighbourWeight = 0.55
)

// Groups gives each request a group number, which is less than the number of requests. Requests that closely resemble each
// other share one. To take linear time, each is compared only with the latest few that have one of its words.
func (c *Corpus) Groups() []int {
	for i := range c.counters {
		c.counters[i].latest = 0
	}
	ofText := make([]uint16, len(c.texts))
	byCore := make(map[key]uint16, len(c.texts))
	for i := range c.texts {
		t, number := &c.texts[i], uint16(i)
		ofText[i] = number
		if same, ok := byCore[t.core]; ok && t.same(c.texts[same].summary) {
			ofText[i] = ofText[same]
		} else if nearest, ok := c.nearestBefore(t); ok {
			ofText[i] = ofText[nearest]
		}
		byCore[t.core] = number
		for _, f := range c.featuresOf(t) {
			c.counter(f.key).latest = number + 1
		}
	}
	groups := make([]int, len(c.requests))
	for i, at := range c.requests {
		groups[i] = int(ofText[at])
	}
	return groups
}

func (c *Corpus) nearestBefore(t *text) (nearest uint16, found bool) {
	others := make([]uint16, 0, neighbours)
	for _, f := range c.featuresOf(t) {
		if latest := c.counter(f.key).latest; latest > 0 && f.weight >= minNeighbourWeight && len(others) < neighbours && !slices.Contains(others, latest-1) {
			others = append(others, latest-1)
		}
	}
	if len(others) == 0 {
		return 0, false
	}
	q, best := c.newQuery(c.featuresOf(t), t.summary), max(c.threshold(t.summary), groupThreshold)
	t.size = q.size
	for _, i := range others {
		if score := c.score(&q, &c.texts[i]); score > best {
			nearest, best, found = i, score, true
		}
	}
	return nearest, found
}

// Same reports whether two requests of the corpus are the same, as [Match.Same] means it.
func (c *Corpus) Same(i, j int) bool {
	return c.requests[i] == c.requests[j] || c.texts[c.requests[i]].same(c.texts[c.requests[j]].summary)
}
