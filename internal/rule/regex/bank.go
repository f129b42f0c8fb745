package regex

import (
	"math/bits"

	"ringi/internal/base/codec"
)

// A bank finds a few probes in one pass, by the shift-and method. It lays them in the bits of one
// word, with a gap after each. A bit is set while the text so far ends with its probe up to there.
// It is stored as a table.
const (
	bankMasks  = iota // for each byte, the bits at which it may stand; then first bits, last bits
	bankOwners        // a table, by last bit: the probe's length, then its branches

	bankBits  = 64
	firstBits = 256
	lastBits  = 257
)

type masks [lastBits + 1]uint64

// fillBank encodes as many probes as fit in one bank, and returns the rest.
func fillBank(probes []sharedProbe) (string, []sharedProbe) {
	var m masks
	var owners [bankBits]string
	for bit := 0; len(probes) > 0 && bit+len(probes[0].probe) <= bankBits; probes = probes[1:] {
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

// findProbes is false if the work ran out.
func (sc *scanner) findProbes(bank table) bool {
	var m masks
	stored, owners := bank.at(bankMasks), table(bank.at(bankOwners))
	for i := range m {
		m[i] = codec.Uint64At(stored, 8*i)
	}
	var state uint64
	for at := 0; at < len(sc.text) && m[lastBits] != 0; {
		at, state = m.advance(sc.text, at, state)
		for ended := state & m[lastBits]; ended != 0; ended &= ended - 1 {
			bit := bits.TrailingZeros64(ended)
			probe := owners.at(bit)
			heeded, ok := sc.hitAll(probe[numberSize:], at-number(probe, 0))
			if !ok {
				return false
			}
			if !heeded {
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
