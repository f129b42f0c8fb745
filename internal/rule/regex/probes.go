package regex

import (
	"math/bits"

	"ringi/internal/base/codec"
)

// A group of probes is searched in one pass, by the shift-and algorithm. Each position of each probe
// gets one bit of a 64-bit word, with an unused bit after each probe. A bit is set while the text read
// so far ends with that probe's bytes up to that position. A group is stored as a table of two parts.
const (
	groupMasks  = iota // for each byte, the bits at which it may stand; then first bits, last bits
	groupOwners        // a table, by last bit: the probe's length, then its branches

	groupBits = 64
	firstBits = 256
	lastBits  = 257
)

type masks [lastBits + 1]uint64

// fillGroup encodes as many probes as fit in one group, and returns the rest.
func fillGroup(probes []sharedProbe) (string, []sharedProbe) {
	var m masks
	var owners [groupBits]string
	for bit := 0; len(probes) > 0 && bit+len(probes[0].probe) <= groupBits; probes = probes[1:] {
		p := probes[0]
		for i, set := range p.probe {
			for b := range set.members() {
				m[b] |= 1 << (bit + i)
			}
		}
		last := bit + len(p.probe) - 1
		m[firstBits] |= 1 << bit
		m[lastBits] |= 1 << last
		owners[last] = numbers(len(p.probe)) + numbers(p.owners...)
		bit = last + 2
	}
	var encoded codec.Writer
	encoded.Uint64(m[:]...)
	return pack(string(encoded), pack(owners[:]...)), probes
}

// findProbes records the hits of one group. It reports false if the budget ran out.
func (sc *scanner) findProbes(group table) bool {
	var m masks
	stored, owners := group.at(groupMasks), table(group.at(groupOwners))
	for i := range m {
		m[i] = codec.Uint64At(stored, 8*i)
	}
	var state uint64
	for at := 0; at < len(sc.text) && m[lastBits] != 0; {
		at, state = m.advance(sc.text, at, state)
		for ended := state & m[lastBits]; ended != 0; ended &= ended - 1 {
			bit := bits.TrailingZeros64(ended)
			probe := owners.at(bit)
			needed, ok := sc.hitAll(probe[numberSize:], at-number(probe, 0))
			if !ok {
				return false
			}
			if !needed {
				m[lastBits] &^= 1 << bit
			}
		}
	}
	return true
}

// advance reads s from at until a probe ends, or s does. Thanks to the gaps, adding the first
// bits never carries, so one instruction does the shift and the or.
func (m *masks) advance(s string, at int, state uint64) (int, uint64) {
	first, last := m[firstBits], m[lastBits]
	for ; at+4 <= len(s); at += 4 {
		four := s[at : at+4]
		a := (state*2 + first) & m[four[0]]
		b := (a*2 + first) & m[four[1]]
		c := (b*2 + first) & m[four[2]]
		d := (c*2 + first) & m[four[3]]
		if (a|b|c|d)&last != 0 {
			break
		}
		state = d
	}
	for at < len(s) {
		state = (state*2 + first) & m[s[at]]
		if at++; state&last != 0 {
			return at, state
		}
	}
	return at, 0
}
