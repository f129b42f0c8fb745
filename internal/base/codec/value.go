package codec

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
)

// Encode appends every field of a value, so a field that is added to its type cannot be left out.
// The value may be built of structs, slices, maps with string keys, strings, integers and booleans.
// Any other type, or a field that is not exported, is a mistake in the program and panics.
func Encode[T any](w *Writer, value T) { w.value(reflect.ValueOf(value)) }

// Decode takes a value that [Encode] appended. An empty slice or map comes back as nil.
func Decode[T any](r *Reader) T {
	var value T
	r.value(reflect.ValueOf(&value).Elem())
	return value
}

// Shape appends the names and kinds of all that [Encode] writes of a T. A file that
// stores a checksum of its shape can tell that it was written with other fields.
func Shape[T any](w *Writer) { w.shape(reflect.TypeFor[T]()) }

func (w *Writer) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanInterface():
		panic("codec: cannot encode an unexported field of type " + v.Type().String())
	case kind == reflect.String:
		w.Text(v.String())
	case kind == reflect.Bool && v.Bool():
		w.Int(1)
	case kind == reflect.Bool:
		w.Int(0)
	case v.CanInt():
		*w = binary.AppendUvarint(*w, uint64(v.Int())) //nolint:gosec // the reader converts it back
	case v.CanUint():
		*w = binary.AppendUvarint(*w, v.Uint())
	case kind == reflect.Slice:
		w.Int(v.Len())
		for i := range v.Len() {
			w.value(v.Index(i))
		}
	case isStringMap(v.Type()):
		w.entries(v)
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slower
			w.value(v.Field(i))
		}
	default:
		panic("codec: cannot encode a " + v.Type().String())
	}
}

func (r *Reader) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		v.SetString(r.Text())
	case kind == reflect.Bool:
		v.SetBool(r.Int() != 0)
	case v.CanInt():
		v.SetInt(int64(r.uvarint())) //nolint:gosec // as the writer converted it
	case v.CanUint():
		v.SetUint(r.uvarint())
	case kind == reflect.Slice:
		// An element takes at least a byte, so a damaged count cannot ask for more elements than the data could hold.
		count := r.Int()
		count = min(count, len(*r))
		v.Grow(count)
		for i := 0; i < count && r.More(); i++ {
			v.SetLen(i + 1)
			r.value(v.Index(i))
		}
	case isStringMap(v.Type()):
		r.entries(v)
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields also describes each field, which is slower
			r.value(v.Field(i))
		}
	default:
		panic("codec: cannot decode a " + v.Type().String())
	}
}

func isStringMap(t reflect.Type) bool {
	return t.Kind() == reflect.Map && t.Key().Kind() == reflect.String
}

// entries writes a map in the order of its keys, so that equal maps have equal bytes.
func (w *Writer) entries(m reflect.Value) {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	w.Int(len(keys))
	for _, key := range keys {
		w.Text(key.String())
		w.value(m.MapIndex(key))
	}
}

func (r *Reader) entries(m reflect.Value) {
	for count := r.Int(); count > 0 && r.More(); count-- {
		if m.IsNil() {
			m.Set(reflect.MakeMap(m.Type()))
		}
		key, value := reflect.New(m.Type().Key()).Elem(), reflect.New(m.Type().Elem()).Elem()
		key.SetString(r.Text())
		r.value(value)
		m.SetMapIndex(key, value)
	}
}

func (w *Writer) shape(t reflect.Type) {
	w.Int(int(t.Kind())) //nolint:gosec // a small constant
	if t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		w.shape(t.Elem())
	}
	if t.Kind() == reflect.Struct {
		w.Int(t.NumField())
		for field := range t.Fields() {
			w.Text(field.Name)
			w.shape(field.Type)
		}
	}
}
