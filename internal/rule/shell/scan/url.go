package scan

import (
	"encoding/hex"
	"strings"
)

// UnescapeURL decodes a web address or a form. Package net/url would refuse a lone %, and would slow every call's start.
func UnescapeURL(s string) string {
	var plain strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(s, "+", " "), "%") {
		if code, err := hex.DecodeString(part[:min(2, len(part))]); i > 0 && err == nil && len(code) == 1 {
			plain.Write(code)
			part = part[2:]
		} else if i > 0 {
			plain.WriteByte('%')
		}
		plain.WriteString(part)
	}
	return plain.String()
}
