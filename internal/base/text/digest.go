package text

import (
	"crypto/sha256"
	"encoding/hex"
)

// DigestLength is the number of characters in a [Digest].
const DigestLength = 2 * sha256.Size

// Digest is the SHA-256 of exactly these bytes, in lower-case hex. Call [Normalize] first if line ends should not count.
func Digest[T ~string | ~[]byte](content T) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:])
}
