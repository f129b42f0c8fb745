package secrets

import "strings"

// placeholder reports whether a value only stands for a secret: $TOKEN, ${token}, <token>, {{token}}.
func placeholder(value string) bool {
	name, expands := strings.CutPrefix(value, "$")
	return expands && (strings.IndexAny(name, "{(") == 0 || strings.Trim(name, capitals+"_") == "") || strings.HasPrefix(value, "{{") ||
		strings.HasPrefix(value, "<") && !strings.ContainsAny(value, digits) || strings.HasPrefix(value, Masked)
}

const (
	// standIns are what documentation writes in the place of a secret.
	standIns wordList = "xxxxx|*****|.....|^your|example|placeholder|redacted|changeme|change_me|change-me|replace_|replace-|replaceme|" +
		"^insert_|^insert-|_here$|-here$|^dummy|^todo$|…|●●|••|○○"
	// references start a value that says where the secret is.
	references wordList = "$|%(|%s|%v|#{|{|<|[|op://|vault:|env:|enc[|!vault|!secret|!ref|process.env|os.environ|secrets.|var."
)

// standsIn is like [placeholder], but also takes values that might be real, and so are still masked.
func standsIn(value string) bool {
	lower := lowerASCII(after(value, 0, longRun))
	return placeholder(value) || strings.HasPrefix(value, "arn:") || standIns.in(lower) || strings.HasSuffix(value, "...") || strings.HasPrefix(value, "***") || lower == "xxx" || lower == "xxxx" ||
		references.starts(lower) && letterDigitBorders(value) < 3 || len(value) > 2 && value[0] == '%' && value[len(value)-1] == '%' || len(value) >= passwordLength && repeats(lower)
}

// repeats reports whether a value has no more than two different letters or digits.
func repeats(value string) bool {
	var seen []byte
	for i := 0; i < len(value) && len(seen) <= 2; i++ {
		if (classOf(value[i]) != other || value[i] > '~') && strings.IndexByte(string(seen), value[i]) < 0 {
			seen = append(seen, value[i])
		}
	}
	return len(seen) <= 2
}

// isCode reports whether a value without quotation marks is an expression: a call, an index or a member.
func isCode(value string) bool {
	name := runOf(value, "_.")
	if name > 0 && name < len(value) && letterDigitBorders(value[:name]) < 3 && wordList("(|[|<|->|::|?.").starts(value[name:]) {
		return true
	}
	return name == len(value) && strings.Contains(value, ".") && letterDigitBorders(value) < 3 && classOf(value[name-1]) != numeral && !generated(value)
}
