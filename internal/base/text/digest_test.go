package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/text"
)

func TestDigestIsSHA256InHex(t *testing.T) {
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	assert.Equal(t, want, text.Digest("abc"))
	assert.Equal(t, want, text.Digest([]byte("abc")))
	assert.Len(t, want, text.DigestLength)
}
