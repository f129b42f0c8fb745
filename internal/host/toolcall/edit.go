package toolcall

import (
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
)

func (f File) edited(edits []host.Replacement) File {
	f.Before = OnDisk(f.Path)
	return f.written(once(func() (string, error) {
		content, err := f.Before()
		for i := 0; err == nil && i < len(edits); i++ {
			if content = replace(content, edits[i]); len(content) > MaxFileSize {
				err = TooLarge(f.Path)
			}
		}
		return content, err
	}))
}

// replace gives the text that an edit tool would write. It copies the quirks of Claude Code's.
func replace(content string, e host.Replacement) string {
	old, replacement := text.Normalize(e.Old), text.Normalize(e.New)
	if old == "" {
		return replacement
	}
	found, ok := findQuoted(content, old)
	if !ok {
		// The client should refuse this edit. In case it matches more loosely, the new text is judged anyway.
		if strings.Contains(old, replacement) {
			return content
		}
		return content + "\n" + replacement
	}
	if found != old {
		replacement = curlLike(found, replacement)
	}
	if replacement == "" && !strings.HasSuffix(found, "\n") && strings.Contains(content, found+"\n") {
		found += "\n"
	}
	count := 1
	if e.All {
		// Past the limit the result is refused anyway, and it could be too large to hold.
		count = MaxFileSize/max(len(replacement)-len(found), 1) + 1
	}
	return strings.Replace(content, found, replacement, count)
}

// findQuoted finds old in content, where curly quotes match straight ones, and returns it as content spells it.
func findQuoted(content, old string) (string, bool) {
	if strings.Contains(content, old) {
		return old, true
	}
	straightContent, straightOld := strings.Map(straighten, content), strings.Map(straighten, old)
	before, _, ok := strings.Cut(straightContent, straightOld)
	if !ok {
		return "", false
	}
	start := len([]rune(before))
	return string([]rune(content)[start : start+len([]rune(straightOld))]), true
}

func straighten(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	}
	return r
}

// curlLike makes the quotes of s curly: double ones if model has curly double quotes, and single ones likewise.
func curlLike(model, s string) string {
	double, single := strings.ContainsAny(model, "“”"), strings.ContainsAny(model, "‘’")
	runes := []rune(s)
	for i, r := range runes {
		opens := i == 0 || strings.ContainsRune(" \t\n\r([{—–", runes[i-1])
		switch {
		case r == '"' && double && opens:
			runes[i] = '“'
		case r == '"' && double:
			runes[i] = '”'
		case r == '\'' && single && opens:
			runes[i] = '‘'
		case r == '\'' && single:
			runes[i] = '’'
		}
	}
	return string(runes)
}
