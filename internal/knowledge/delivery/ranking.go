package delivery

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"ringi/internal/item"
	"ringi/internal/knowledge/search"
)

// The scores are those of [search.Relevance]: at 1, a match is too good to be chance.
const (
	leastScore  = 0.5
	leastOfBest = 0.25 // the share of the best score that any other needs
	// A finding is unapproved, and a skill is the client's to load, so these need a clear match, close to the best.
	unaskedScore, unaskedOfBest = 0.85, 0.7

	inScopeWeight   = 1.2
	scopeScore      = 0.8 // what a scope adds to the only item about a path; less to each of many
	unplacedWeight  = 0.8 // of a scoped item, for a request that does not say where the work is
	elsewhereWeight = 0.4 // of one that is scoped away from the work
	priorityWeight  = 1.3 // for each step of priority
	sizeBias        = 0.2 // how much a text longer than typicalSize is put back
	typicalSize     = 250
)

const (
	poolSize     = 48   // how many of the best documents are read
	recentPlaces = 4    // how many of the files that an agent touched last show where it works
	leastCut     = 1000 // a shorter start of a text is worth less than its title
)

// A ranking is the score of every document for one event.
type ranking struct {
	searchIndex
	relevance search.Relevance
	scores    []float32
	here      map[int]header // the documents whose scope holds one of the event's places
}

// A match is a document that ranks high.
type match struct {
	document
	score float64
}

// addRanked ranks every document by what the event reveals, and adds the best that the budget allows.
func (p *plan) addRanked(on trigger) {
	if len(on.asks)+len(on.ran) == 0 {
		return
	}
	r := ranking{searchIndex: p.indexes.searchIndex()}
	words, asks := r.Index, slices.Clip(on.asks)
	if !on.prompt {
		words = words.WithoutScopes()
		for _, command := range on.foreseen {
			asks = append(asks, asksOfCommand(command)...)
		}
	}
	r.relevance = words.Relevance(asks...)
	r.scores = r.relevance.Scores[:min(len(r.relevance.Scores), len(r.routes))] // they differ only in a damaged index
	if on.prompt {
		p.note(logEntry{Outcome: focused, Detail: string(r.focus(p.indexes.stamp()))})
	}
	p.weighScopes(on, &r)
	if !on.prompt {
		p.log.focus.addTo(r.scores, p.indexes.stamp())
	}
	p.addCommands(on, r)
	if slices.ContainsFunc(r.parts, (*index).namesCommands) {
		p.budget.reserved = commandReserve
	}
	// What an agent does shows that there is work. A request may be a word of thanks, so it needs a topic.
	if len(asks) == 0 || on.prompt && !r.relevance.HasTopic && len(on.certain)+len(on.foreseen) == 0 {
		return
	}
	rest := p.addBest(on, r)
	if !on.looksAround && (!on.prompt || !p.log.budget.begun) { // a later prompt may be a mere question
		p.addNearlyAll(on, r)
	}
	p.addContents(r, rest)
}

// weighScopes raises what is scoped to where the agent works, and lowers what is scoped elsewhere.
func (p *plan) weighScopes(on trigger, r *ranking) {
	var recent []place
	for _, path := range p.log.places[max(0, len(p.log.places)-recentPlaces):] {
		if at := (place{path: path}); !slices.Contains(on.touched, at) && on.cause != byTouch {
			recent = append(recent, at)
		}
	}
	r.here = p.scopedTo(slices.Concat(on.touched, on.mentioned), r.searchIndex)
	near := p.scopedTo(recent, r.searchIndex)
	maps.Copy(near, r.here)
	// A scope counts like a word that the path and the item share: the fewer items have it, the more.
	bonus, raised := float32(scopeScore*r.Rarity(len(r.here))), make(map[int]float32, len(near))
	for doc := range near {
		if _, isHere := r.here[doc]; doc < len(r.scores) {
			if raised[doc] = r.scores[doc] * inScopeWeight; isHere {
				raised[doc] += bonus
			}
		}
	}
	weights := on.weights()
	for doc := range r.scores {
		r.scores[doc] *= weights[r.routes[doc]]
	}
	for doc, score := range raised {
		r.scores[doc] = score
	}
}

// weights says, by route, how much a document counts whose scope holds no place of the work.
func (on trigger) weights() (weights [math.MaxUint8 + 1]float32) {
	var scoped float32
	switch {
	case on.prompt && len(on.certain) == 0 || on.cause == byFailure:
		scoped = unplacedWeight
	case on.cause != byTouch:
		scoped = elsewhereWeight
	}
	weights[general], weights[local], weights[byPath] = 1, scoped, scoped
	if on.prompt {
		weights[byAsk], weights[byHost] = 1, 1
	}
	return weights
}

func (p *plan) scopedTo(places []place, all searchIndex) map[int]header {
	found := map[int]header{}
	for _, at := range places {
		for i, ix := range all.parts {
			if !ix.findings {
				ix.covering(at, p.indexes.letters, func(number int, h header) { found[all.starts[i]+number] = h })
			}
		}
	}
	return found
}

// matches reads the best documents, and orders them by what each gives for its size.
func (p *plan) matches(r ranking) (found []match) {
	best := 0.0
	for _, hit := range r.Best(r.scores, leastScore, poolSize) {
		if hit.Score < leastOfBest*best {
			break
		}
		d, ok := r.document(hit.Doc)
		if d.Route == byAsk || d.Route == byHost {
			ok = hit.Score >= max(unaskedScore, unaskedOfBest*best) && p.indexes.live(d)
		}
		if !ok {
			continue
		}
		if p.scores[d.Name] = hit.Score * d.weight(); len(found) > 0 { // the best match is not put back for being thorough
			p.scores[d.Name] /= math.Pow(max(1, float64(d.Size)/typicalSize), sizeBias)
		}
		found, best = append(found, match{d, hit.Score}), max(best, hit.Score)
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(p.scores[b.Name], p.scores[a.Name]) })
	return found
}

func (h header) weight() float64 { return math.Pow(priorityWeight, float64(h.Priority-item.Normal)) }

// addBest adds the best matches up to the event's reach, and returns the rest. Those that the context holds use up the
// reach too. Otherwise, asking twice would bring the second best.
func (p *plan) addBest(on trigger, r ranking) (rest []match) {
	reach, kept := on.allowance()
	for i, m := range p.matches(r) {
		if i > 0 && m.Size > reach || !p.has(m.header) && r.onlyTitle(m.document, on) {
			rest = append(rest, m)
			continue
		}
		s := selection{header: m.header, cause: on.cause, detail: cmp.Or(on.detail, strconv.FormatFloat(m.score, 'f', 1, 64)), cost: m.Size}
		left := p.budget.left(kept)
		if i == 0 && m.score >= 1 { // a clear best match may use what is kept, and is cut if even that is too little
			if left = p.budget.left(0); m.Size > left && left >= leastCut {
				s.cost, s.cutAt = left, left
			}
		}
		switch reach -= min(m.Size, reach/2+typicalSize); { // one long text leaves room for another ask
		case p.has(m.header):
		case s.cost <= left:
			p.add(s)
		default:
			p.withhold(m.header)
			rest = append(rest, m)
		}
	}
	return rest
}

// onlyTitle reports whether a match should be pointed out and not sent. The client loads a skill, but chooses it by its
// description alone. A rule whose scope is not touched yet would bind work that it is not meant for, if it matched by chance.
func (r ranking) onlyTitle(d document, on trigger) bool {
	const leastOverlap = 1.5 // more than one word
	return d.Route == byHost || d.Route == byPath && (len(on.certain) > 0 || r.relevance.Overlap(d.title+"\n"+d.body) < leastOverlap)
}

// addNearlyAll keeps one item too many from changing everything. When the facts with no scope exceed [wholeLimit] by a
// little, the limit less that excess is still sent once there is work: those that match first, and the short ones.
func (p *plan) addNearlyAll(on trigger, r ranking) {
	const anyScore = 0.3 // for being one of so few
	room := min(2*wholeLimit-p.generalSize-p.log.factsSize(general)-p.budget.ranked, p.budget.leftInWindow()-p.budget.reserved)
	if p.generalSize <= wholeLimit || room <= 0 {
		return
	}
	scores, headers := make([]float32, len(r.scores)), map[int]header{}
	for i, ix := range r.parts {
		ix.listed(ix.Get(generalKey), func(number int, h header) {
			if doc := r.starts[i] + number; doc < len(scores) {
				scores[doc], headers[doc] = (r.scores[doc]+anyScore)*float32(h.weight())/float32(h.Size), h
			}
		})
	}
	inReply := longestEntry(on.limit) // the rest waits for more work, and not for the next event of any kind
	for _, s := range p.selected {
		inReply -= s.Size
	}
	room = min(room, inReply)
	for _, hit := range r.Best(scores, 0, len(headers)) {
		if h := headers[hit.Doc]; h.Size <= room && !p.has(h) {
			room -= h.Size
			p.add(charged(h, nearlyFits, ""))
		}
	}
}
