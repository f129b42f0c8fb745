package search

import (
	"math"
	"slices"
	"strings"

	"ringi/internal/base/codec"
)

// An occurrence is how often one document holds a term.
type occurrence struct {
	doc       int32
	frequency float32
	scopeOnly bool
}

// A builder gathers the terms of documents.
type builder struct {
	analyzer    analyzer
	numbers     map[string]int32 // of the terms
	occurrences [][]occurrence   // by term
	words       [][]int32        // by document: its terms, but for pairs and sounds
	lengths     []float64
	total       float64
	termWeights codec.Writer
}

// Build makes the keys and values of an index.
func Build(docs []Document) map[string]string {
	b := builder{analyzer: analyzer{vocabulary: map[string]term{}}, numbers: map[string]int32{}}
	for _, doc := range docs {
		b.add(doc)
	}
	families := familiesOf(b.words)
	var count codec.Writer
	count.Int(len(docs))
	entries := make(map[string]string, len(b.numbers)+3)
	entries[countKey], entries[termWeightsKey], entries[familiesKey] = string(count), string(b.termWeights), encodeFamilies(families)
	lastTerm := make([]int32, len(docs)) // by family, plus one
	for text, number := range b.numbers {
		var postings codec.Writer
		previous, repeats := 0, 0
		for _, o := range b.occurrences[number] {
			step := (int(o.doc) - previous) << 1 // the lowest bit says that only the scope has the term
			if o.scopeOnly {
				step |= 1
			}
			postings.Int(step)
			postings.Int(impact(float64(o.frequency), b.lengths[o.doc]*float64(len(docs))/b.total))
			if lastTerm[families[o.doc]] == number+1 && !o.scopeOnly {
				repeats++
			}
			previous, lastTerm[families[o.doc]] = int(o.doc), number+1
		}
		var head codec.Writer
		head.Int(repeats)
		entries[termKey+text] = string(head) + string(postings)
	}
	return entries
}

func (b *builder) add(d Document) {
	doc := int32(len(b.words)) //nolint:gosec // far fewer than that
	var words []int32
	length, termWeight := 0.0, 0.0
	note := func(t term, field float64) {
		number, known := b.numbers[t.text]
		if !known {
			number = int32(len(b.occurrences)) //nolint:gosec // far fewer than that
			b.numbers[t.text], b.occurrences = number, append(b.occurrences, nil)
		}
		list := b.occurrences[number]
		if len(list) == 0 || list[len(list)-1].doc != doc {
			list = append(list, occurrence{doc: doc, scopeOnly: field == scopeWeight})
			b.occurrences[number] = list
			if termWeight += t.weight; t.weight > pairWeight {
				words = append(words, number)
			}
		}
		list[len(list)-1].frequency += float32(field)
		length += t.weight
	}
	d.eachTerm(&b.analyzer, func(t term, field float64) {
		note(t, field)
		if t.sound != "" {
			note(term{text: t.sound}, field)
		}
	})
	slices.Sort(words)
	b.words, b.lengths, b.total = append(b.words, words), append(b.lengths, length), b.total+length
	b.termWeights.Int(int(math.Round(termWeight * scale)))
}

// impact is BM25's share for a term's frequency in a document of some length, where the average length is 1.
func impact(frequency, length float64) int {
	return max(1, int(math.Round(scale*frequency*(saturation+1)/(frequency+saturation*(1-lengthBias+lengthBias*length)))))
}

func (d Document) eachTerm(c *analyzer, visit func(t term, field float64)) {
	for _, t := range c.analyze(d.Title) {
		visit(t, titleWeight)
	}
	for _, t := range c.analyze(d.Body) {
		visit(t, 1)
	}
	// Each word of the paths counts once, since many paths share their first folders.
	for _, t := range distinct(c.analyze(strings.Join(d.Paths, "\n"))) {
		visit(t, pathWeight)
	}
	for _, t := range distinct(c.analyze(strings.Join(d.Scope, "\n"))) {
		visit(t, scopeWeight)
	}
}
