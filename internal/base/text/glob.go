package text

import "strings"

// EscapeGlob makes a glob that matches only s.
func EscapeGlob(s string) string { return BackslashBefore(s, `*?[]{}\`) }

// BackslashBefore puts a backslash before each of the ASCII characters in special.
func BackslashBefore(s, special string) string {
	if !strings.ContainsAny(s, special) {
		return s
	}
	var escaped strings.Builder
	for i := range len(s) {
		if strings.IndexByte(special, s[i]) >= 0 {
			escaped.WriteByte('\\')
		}
		escaped.WriteByte(s[i])
	}
	return escaped.String()
}
