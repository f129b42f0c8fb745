package delivery

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/knowledge/search"

	"golang.org/x/text/unicode/norm"
)

const (
	// mostPlaces bounds the work on one event, whose prompt may be a pasted log.
	mostPlaces  = 40
	longestPath = 1024
	// The paths of a longer prompt are sought in its start and its end.
	promptEnds = 16 << 10
)

// triggerOf finds the paths that a request names, and the words to search by.
func (e event) triggerOf(request string) trigger {
	if len(request) > 2*promptEnds {
		request = request[:promptEnds] + "\n" + request[len(request)-promptEnds:]
	}
	on := trigger{turn: true, prompt: true, cause: matched}
	topic := request
	words := append(e.spacedPaths(request), pathWords(request)...)
	for _, word := range words[:min(len(words), mostPlaces)] {
		places := e.mentionedBy(word)
		on.mentioned = append(on.mentioned, places...)
		if len(places) > 0 && strings.ContainsAny(word, `/\`) && e.startsOnDisk(places[0]) {
			on.certain = append(on.certain, places...)
			topic = strings.ReplaceAll(topic, word, topicOf(places[0]))
		}
	}
	on.asks, on.foreseen = search.Asks(topic), foreseenByRequest(topic)
	return on
}

// spacedPaths finds the paths with a space in them: in quotes, or escaped as a terminal does with a file that is
// dropped on it. Only the disk tells one from a quoted command or sentence.
func (e event) spacedPaths(request string) []string {
	var spans []string
	for _, quotes := range [...][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}, {"「", "」"}} {
		// Every quotation mark is tried as the opening one, since an apostrophe would otherwise pair the wrong ones.
		for _, rest := range strings.Split(request, quotes[0])[1:] {
			span, _, _ := strings.Cut(rest, quotes[1])
			spans = append(spans, span)
		}
	}
	if strings.Contains(request, `\ `) {
		for word := range strings.FieldsSeq(strings.ReplaceAll(request, `\ `, "\x00")) {
			spans = append(spans, trimPathWord(strings.ReplaceAll(word, "\x00", " ")))
		}
	}
	spans = slices.DeleteFunc(spans, func(span string) bool {
		return len(span) > longestPath || !strings.Contains(span, " ") || strings.Contains(span, "\n") || !looksLikePath(span)
	})
	return slices.DeleteFunc(spans[:min(len(spans), mostPlaces)], func(span string) bool {
		return !safefile.Exists(project.CleanAbsolute(e.checkout.Root, e.native(span))) && !safefile.Exists(project.CleanAbsolute(e.Cwd, e.native(span)))
	})
}

// native spells a path that a person wrote as this system does.
func (e event) native(word string) string {
	return filepath.FromSlash(strings.ReplaceAll(e.Home.ExpandTilde(word), `\`, "/"))
}

// topicOf leaves out a path's first folder and its extension, which it shares with half the project.
func topicOf(at place) string {
	topic := strings.TrimSuffix(at.path, path.Ext(at.path))
	return topic[strings.IndexByte(topic, '/')+1:]
}

// startsOnDisk tells a path from words with a slash between them, such as read/write.
func (e event) startsOnDisk(at place) bool {
	if !at.folder {
		return true
	}
	first, _, _ := strings.Cut(at.path, "/")
	return safefile.Exists(filepath.Join(e.checkout.Root, first))
}

// mentionedBy reads a relative path from the root, and from where the agent stands if it exists there.
func (e event) mentionedBy(word string) []place {
	folder := strings.HasSuffix(word, "/") || strings.HasSuffix(word, `\`)
	word = e.native(word)
	candidates := []string{project.CleanAbsolute(e.checkout.Root, word)}
	if near := project.CleanAbsolute(e.Cwd, word); near != candidates[0] && safefile.Exists(near) {
		candidates = append(candidates, near)
	}
	places := e.placesOf(candidates)
	for i, at := range places {
		if !at.folder && (folder || !looksLikeFile(path.Base(at.path))) && !safefile.Exists(filepath.Join(e.checkout.Root, at.path)) {
			places[i].folder = true
		}
	}
	return places
}

// pathWords finds the words that look like paths. Japanese text may follow a path without a space, or be part of it, so
// both readings are tried.
func pathWords(request string) []string {
	var words []string
	add := func(word string) {
		if word = trimPathWord(word); len(words) < mostPlaces && looksLikePath(word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	for word := range strings.FieldsFuncSeq(request, endsPath) {
		if !strings.ContainsAny(word, `/\.／．f`) || len(word) > longestPath || strings.Contains(word, "://") {
			continue
		}
		word = norm.NFKC.String(word)
		if !strings.ContainsFunc(word, isWide) {
			add(word)
			continue
		}
		add(withoutParticles(word))
		for part := range strings.FieldsFuncSeq(word, isWide) {
			if !strings.HasPrefix(part, ".") || len(part) > len(".xlsx") {
				add(part)
			}
		}
	}
	return words
}

func isWide(r rune) bool { return r >= utf8.RuneSelf }

func endsPath(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`<>|,;=*、。，「」『』（）【】？！：“”‘’", r)
}

// withoutParticles cuts the sentence off a path with Japanese in it: after its extension, or its last slash.
func withoutParticles(word string) string {
	if dot := strings.LastIndexByte(word, '.'); dot > strings.LastIndexByte(word, '/') {
		if end := strings.IndexFunc(word[dot:], isWide); end > 0 {
			return word[:dot+end]
		}
		return word
	}
	return word[:strings.LastIndexByte(word, '/')+1]
}

// trimPathWord drops what a sentence, a link or a compiler puts round a path.
func trimPathWord(word string) string {
	if _, target, isLink := strings.Cut(word, "]("); isLink {
		word = target
	}
	const drive = len("C:")
	if at := strings.IndexAny(word[min(drive, len(word)):], ":#"); at >= 0 {
		word = word[:drive+at]
	}
	return strings.TrimRight(strings.TrimLeft(word, "@([{"), ".:!?)]}")
}

func looksLikePath(word string) bool {
	if strings.ContainsAny(word, `/\`) {
		return strings.Trim(word, `./\`) != ""
	}
	// Names such as Node.js are not files.
	return looksLikeFile(word) && (!strings.HasSuffix(word, ".js") || word[0] < 'A' || word[0] > 'Z') && word != "e.g" && word != "i.e"
}

func looksLikeFile(name string) bool {
	ext := strings.TrimPrefix(path.Ext(name), ".")
	if ext == "" {
		return len(name) > len("file") && strings.HasSuffix(name, "file") && name[0] >= 'A' && name[0] <= 'Z' // as Makefile
	}
	return ext[0] > '9' && !strings.ContainsFunc(ext, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
