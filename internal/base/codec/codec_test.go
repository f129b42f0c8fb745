package codec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/codec"
)

type sample struct {
	Name    string
	Count   int
	Small   uint8
	Set     bool
	Words   []string
	Members []member
}

type member struct {
	Name string
	Rank int8
}

func TestValuesComeBackInOrder(t *testing.T) {
	var w codec.Writer
	w.Uint32(7, 1<<31)
	w.Uint64(1<<63 | 5)
	w.Int(300)
	w.Texts([]string{"a", "", "日本"})
	w.Text("end")

	assert.Equal(t, uint32(1<<31), codec.Uint32At(string(w), codec.Uint32Size))
	r := codec.Reader(w)
	assert.Equal(t, []uint32{7, 1 << 31}, []uint32{r.Uint32(), r.Uint32()})
	assert.Equal(t, uint64(1<<63|5), r.Uint64())
	assert.Equal(t, 300, r.Int())
	assert.Equal(t, []string{"a", "", "日本"}, r.Texts())
	assert.Equal(t, "end", r.Text())
	assert.False(t, r.More())
	assert.Zero(t, codec.Decode[sample](&r), "past the end")
}

func TestAFieldThatCannotBeStoredIsNeverSkipped(t *testing.T) {
	assert.Panics(t, func() { codec.Encode(new(codec.Writer), struct{ Counts map[int]int }{}) })
	assert.Panics(t, func() { codec.Encode(new(codec.Writer), struct{ Next *member }{}) })
	assert.Panics(t, func() { codec.Encode(new(codec.Writer), struct{ hidden string }{"a"}) })
}

func shapeOf[T any]() string {
	var w codec.Writer
	codec.Shape[T](&w)
	return string(w)
}

func TestTheShapeChangesWithAnyField(t *testing.T) {
	shapes := map[string]bool{}
	for _, shape := range []string{
		shapeOf[struct{ A, B string }](),
		shapeOf[struct{ B, A string }](),
		shapeOf[struct{ A, B, C string }](),
		shapeOf[struct{ A, B int }](),
		shapeOf[struct{ A, B []string }](),
		shapeOf[struct{ A, B []member }](),
	} {
		shapes[shape] = true
	}
	assert.Len(t, shapes, 6)
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("稟議", -300, uint8(200), true, "")
	f.Fuzz(func(t *testing.T, name string, count int, small uint8, set bool, word string) {
		want := sample{name, count, small, set, []string{word, name}, []member{{word, int8(small)}, {}}}
		var w codec.Writer
		codec.Encode(&w, want)
		r := codec.Reader(w)
		assert.Equal(t, want, codec.Decode[sample](&r))
		assert.False(t, r.More())
	})
}

// FuzzReader checks that any bytes can be read, and never yield more than they hold.
func FuzzReader(f *testing.F) {
	f.Add("\x01a\x02\x03\x01\x01\x01b\xff\xff\xff\xff\xff\xff\xff\xff\x7f")
	f.Add("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01")
	f.Fuzz(func(t *testing.T, data string) {
		r := codec.Reader(data)
		assert.GreaterOrEqual(t, r.Int(), 0)
		assert.LessOrEqual(t, len(r.Texts())+len(r.Text()), len(data))
		r.Uint32()
		r.Uint64()

		r = codec.Reader(data)
		decoded := codec.Decode[sample](&r)
		assert.LessOrEqual(t, len(decoded.Name)+len(decoded.Words)+len(decoded.Members), len(data))

		var w codec.Writer
		codec.Encode(&w, decoded)
		again := codec.Reader(w)
		assert.Equal(t, decoded, codec.Decode[sample](&again))
	})
}

func TestAMapIsWrittenInTheOrderOfItsKeys(t *testing.T) {
	want := map[string]int{"b": 2, "": 0, "a": 1}
	var w codec.Writer
	codec.Encode(&w, want)
	assert.Equal(t, "\x03\x00\x00\x01a\x01\x01b\x02", string(w))
	r := codec.Reader(w)
	assert.Equal(t, want, codec.Decode[map[string]int](&r))
}
