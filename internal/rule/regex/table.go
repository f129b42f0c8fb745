package regex

import "ringi/internal/base/codec"

// A table is a list of strings that is read in place, without decoding. It holds the count, the offset of each
// string and of the end, and then the strings.
type table string

const numberSize = codec.Uint32Size

func pack(items ...string) string {
	out := appendNumbers(nil, len(items))
	offset := numberSize * (len(items) + 2)
	for _, item := range items {
		out = appendNumbers(out, offset)
		offset += len(item)
	}
	out = appendNumbers(out, offset)
	for _, item := range items {
		out = append(out, item...)
	}
	return string(out)
}

func (t table) len() int { return number(string(t), 0) }

func (t table) at(i int) string {
	return string(t[number(string(t), i+1):number(string(t), i+2)])
}

func numbers(values ...int) string { return string(appendNumbers(nil, values...)) }

func appendNumbers(out codec.Writer, values ...int) codec.Writer {
	for _, n := range values {
		out.Uint32(uint32(n)) //nolint:gosec // offsets and counts, all small
	}
	return out
}

// number is the ith of the numbers that s starts with.
func number(s string, i int) int { return int(codec.Uint32At(s, i*numberSize)) }

const spanSize = numberSize + 256/8

// encode writes the shortest length, the number of left spans, then all spans.
func (r reach) encode() string {
	out := appendNumbers(nil, r.shortest, len(r.left))
	for _, spans := range [][]span{r.left, r.right} {
		for _, s := range spans {
			out = appendNumbers(out, s.most)
			out.Uint64(s.over[:]...)
		}
	}
	return string(out)
}

func decodeReach(data string) reach {
	shortest, left, data := number(data, 0), number(data, 1), data[2*numberSize:]
	spans := make([]span, len(data)/spanSize)
	for i := range spans {
		stored := data[i*spanSize:]
		spans[i].most = number(stored, 0)
		for j := range spans[i].over {
			spans[i].over[j] = codec.Uint64At(stored, numberSize+codec.Uint64Size*j)
		}
	}
	return reach{spans[:left], spans[left:], shortest}
}
