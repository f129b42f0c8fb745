package approval

import (
	"bytes"
	"fmt"
	"hash/crc32"
)

const sumLength = len(`,"sum":"00000000"}`)

func sumOf(body []byte) []byte { return fmt.Appendf(nil, `,"sum":"%08x"}`, crc32.ChecksumIEEE(body)) }

// AppendWithSum appends a JSON object to out as one line. It gives the object a last key, "sum", which is the CRC-32 of
// the bytes before that key.
func AppendWithSum(out, object []byte) []byte {
	body := bytes.TrimSuffix(bytes.TrimSpace(object), []byte("}"))
	return fmt.Appendf(out, "%s%s\n", body, sumOf(body))
}

// SumMatches reports whether a line, without its line end, is as [AppendWithSum] wrote it.
func SumMatches(line []byte) bool {
	body := line[:max(0, len(line)-sumLength)]
	return bytes.Equal(line[len(body):], sumOf(body))
}
