package item

import (
	"strings"

	"ringi/internal/base/text"
)

// A Digest identifies one exact text: its SHA-256, in hex.
type Digest string

// DigestOf is the digest of a text. Line ends and a BOM do not change it.
func DigestOf(s string) Digest {
	return Digest(text.Digest(text.Normalize(s)))
}

// Short is the start of the digest, as it is shown to people.
func (d Digest) Short() string { return string(d[:min(len(d), 12)]) }

// Valid reports whether d has the form of a digest, and so is safe in a file's name.
func (d Digest) Valid() bool {
	return len(d) == text.DigestLength && strings.Trim(string(d), "0123456789abcdef") == ""
}
