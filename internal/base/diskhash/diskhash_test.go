package diskhash_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/diskhash"
)

func sample() map[string]string {
	entries := map[string]string{"": "empty key", "稟議": "stamp"}
	for i := range 20 {
		entries[fmt.Sprint("key", i)] = fmt.Sprint("value", i)
	}
	return entries
}

func open(data []byte) *diskhash.Table { return diskhash.Open(bytes.NewReader(data), int64(len(data))) }

func TestEveryKeyIsFoundAndNoOther(t *testing.T) {
	stored := open(diskhash.Encode(sample()))
	for key, value := range sample() {
		assert.Equal(t, value, stored.Get(key))
		assert.Empty(t, stored.Get(key+"?"))
	}
	require.NoError(t, stored.Err())
}

func TestDamageAnywhereIsNoticed(t *testing.T) {
	whole := diskhash.Encode(sample())
	for at := range whole {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1
		for _, data := range [][]byte{flipped, whole[:at]} {
			stored := open(data)
			for key, want := range sample() {
				if got := stored.Get(key); got != want {
					require.Empty(t, got, "byte %d", at)
					require.ErrorIs(t, stored.Err(), diskhash.ErrDamaged, "byte %d", at)
				}
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(diskhash.Encode(sample()), "key1")
	f.Fuzz(func(t *testing.T, data []byte, key string) {
		assert.LessOrEqual(t, len(open(data).Get(key)), len(data))
	})
}
