package lookalike

import (
	"hash/maphash"
	"math"
	"math/bits"
)

// MaxRequests is the most that a corpus can hold.
const MaxRequests = math.MaxUint16 - 1

// A Corpus is a set of requests to search. It is not safe for concurrent use.
//
// A hook builds one for each prompt, and most of that time goes on touching new memory. So its fields use small integer
// types.
type Corpus struct {
	reader   reader
	features []feature // of all the texts, one after another
	texts    []text
	requests []uint16 // the text of each request: equal ones share it

	counters []counter
	rarities []float32 // by the number of texts
	crowding float64
}

type text struct {
	summary
	from, to uint32  // in features
	size     float32 // 0 until needed
}

// A counter counts the texts that have a feature. Two features occasionally share one, and then seem a little less rare.
type counter struct {
	texts  uint16
	latest uint16 // from 1
}

// New reads up to [MaxRequests] requests, in time and memory that grow in step with them.
func New(requests []string) *Corpus {
	letters := 0
	for _, request := range requests {
		letters += len(request)
	}
	c := &Corpus{
		reader: reader{lexicon: newLexicon()}, features: make([]feature, 0, letters),
		texts: make([]text, 0, len(requests)), requests: make([]uint16, len(requests)),
		counters: make([]counter, 1<<max(12, bits.Len(uint(letters/2)))),
	}
	seed, known := maphash.MakeSeed(), make(map[key]uint16, len(requests))
	for i, request := range requests {
		k := key(maphash.String(seed, request))
		if equal, ok := known[k]; ok && requests[equal] == request {
			c.requests[i] = c.requests[equal]
			continue
		}
		known[k], c.requests[i] = uint16(i), uint16(len(c.texts))
		c.add(request)
	}
	c.rarities = make([]float32, len(c.texts)+1)
	for texts := range c.rarities {
		// A small corpus is treated as if it had fewRequests texts. Otherwise, in a corpus of one, a shared word would seem
		// common.
		c.rarities[texts] = float32(1 + math.Log(float64(max(len(c.texts), fewRequests)+1)/float64(texts+1)))
	}
	c.crowding = math.Log(max(float64(len(c.texts))/fewRequests, 1))
	return c
}

// add keeps each of a request's features once.
func (c *Corpus) add(request string) {
	from, number := len(c.features), uint16(len(c.texts)+1)
	all, s := c.reader.read(c.features, request)
	c.features = all[:from]
	for _, f := range all[from:] {
		if t := c.counter(f.key); t.latest != number {
			t.texts, t.latest = t.texts+1, number
		} else if weightIn(c.features[from:], f.key) > 0 {
			continue
		}
		c.features = append(c.features, f)
	}
	c.texts = append(c.texts, text{summary: s, from: uint32(from), to: uint32(len(c.features))})
}

func (c *Corpus) featuresOf(t *text) []feature { return c.features[t.from:t.to] }

func (c *Corpus) counter(k key) *counter { return &c.counters[int(k^k>>15)&(len(c.counters)-1)] }

func (c *Corpus) rarity(k key) float32 { return c.rarities[c.counter(k).texts] }
