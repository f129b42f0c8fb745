package toolcall

import (
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/text"
)

// An edit is one replacement by the Edit tool.
type edit struct {
	old, new string
	all      bool
}

func editOf(in Input) edit {
	return edit{in.Text("old_string"), in.Text("new_string"), in.Get("replace_all").Bool()}
}

func editsOf(in Input, read func(Input) edit) []edit {
	var edits []edit
	in.Get("edits").ForEach(func(_, one gjson.Result) bool {
		edits = append(edits, read(inputOf(one)))
		return true
	})
	return edits
}

func (f File) edited(edits []edit) (File, bool) {
	f.Before = OnDisk(f.Path)
	return f.written(once(func() (string, error) {
		content, err := f.Before()
		for i := 0; err == nil && i < len(edits); i++ {
			if content = edits[i].apply(content); len(content) > MaxFileSize {
				err = TooLarge(f.Path)
			}
		}
		return content, err
	}))
}

// apply gives the text that the host would write, quirks included.
func (e edit) apply(content string) string {
	old, replacement := text.Normalize(e.old), text.Normalize(e.new)
	if old == "" {
		return replacement
	}
	found, ok := findQuoted(content, old)
	if !ok {
		// The host refuses this. Should it know a looser way to match, what is new is still judged.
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
	if e.all {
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

// curlLike curls the quotes of s, of each sort that is curly in model.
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
