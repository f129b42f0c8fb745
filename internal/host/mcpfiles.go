package host

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// MCP has no way to say that a tool acts on a file. File servers and
// editors are recognised by the words in the names of their tools and arguments.
const (
	// These arguments always hold a file's path, and plainPathKeys only in a tool whose name is about files.
	pathKeys      = "relativepath pathinproject filepath filepaths localpath localfilepath absolutepath targetfile"
	plainPathKeys = "path paths file files filename"

	// A call with one of these arguments, or to a server with one of these words in its name, works on another machine.
	remoteKeys    = "owner repo repository repoid projectid bucket host hostname container containerid sandboxid pod driveid siteid"
	remoteServers = "github gitlab bitbucket gitea drive gdrive onedrive dropbox box sharepoint s3 ssh sftp ftp remote sandbox e2b docker"
)

// serverFiles decodes what a tool of an MCP server does to files.
func serverFiles(tool string, in Input) []Access {
	split := strings.LastIndex(tool, "__")
	name := wordsOf(tool[split+2:])
	aboutFiles := name.has("file files editor")
	file := operationOf(name, in)
	if file.Operation == 0 || strings.HasPrefix(tool, OwnToolPrefix) {
		return nil
	}
	file.MaybeRemote = wordsOf(strings.ToLower(tool[:split])).has(remoteServers) || in.find(remoteKeys).Exists()
	paths := in.find(pathKeys)
	switch {
	case name.has("upload attach"): // what it sends is here, wherever it goes
		file.MaybeRemote = file.MaybeRemote && !paths.Exists()
		paths = firstOf(in.find("localpath localfilepath"), paths, in.find(plainPathKeys))
	case file.Operation == Move:
		paths = firstOf(in.find("source sourcepath src oldpath from"), paths, in.find(plainPathKeys))
	case !paths.Exists() && (aboutFiles || file.Replacements != nil):
		paths = in.find(plainPathKeys)
	}
	file.FromServer = !file.MaybeRemote
	var files []Access
	for _, path := range paths.Array() {
		if file.Path = path.Str; file.Path != "" {
			files = append(files, file)
		}
	}
	return files
}

// operationOf returns an access with no path. Its operation is 0 if the tool does nothing to a file's text.
func operationOf(name words, in Input) Access {
	if name.has("editor") { // one tool, with an argument that says what to do
		name = append(wordsOf(in.Text("command")), "file")
	}
	text := in.find("content contents text filetext body newstr inserttext")
	to := in.find("destination destinationpath dest newpath to target").Str
	switch replacements := replacementsOf(in); {
	case name.has("directory dir folder list info stat metadata exists"):
		return Access{}
	case name.has("upload attach send"):
		return Access{Operation: Read}
	case name.has("move rename") && to != "":
		return Access{Operation: Move, To: to}
	case name.has("delete remove") && name.has("file files") && !name.has("line lines text contents"):
		return Access{Operation: Delete}
	case name.has("insert append") || in.Text("mode") == "append":
		return Access{Operation: Insert, Content: text.Str}
	case name.has("write create save") && text.Type == gjson.String:
		return Access{Operation: Write, Content: text.Str}
	case name.has("edit replace update") && replacements != nil:
		return Access{Operation: Edit, Replacements: replacements}
	case name.has("write create save edit replace update patch apply delete remove rename reformat"):
		return Access{Operation: Modify}
	case name.has("read view cat search grep") || name.has("get") && name.has("text content contents") || in.Get("include_body").Bool():
		return Access{Operation: Read}
	}
	return Access{}
}

// replacementsOf reads one replacement of fixed text, or a list of them. It is nil for any other edit.
func replacementsOf(in Input) []Replacement {
	edits := []Input{in}
	if list := in.Get("edits"); list.IsArray() {
		edits = nil
		for _, edit := range list.Array() {
			edits = append(edits, InputOf(edit))
		}
	}
	var replacements []Replacement
	for _, edit := range edits {
		old, with := edit.find("oldtext oldstring oldstr needle"), edit.find("newtext newstring newstr repl")
		if !old.Exists() || edit.Text("mode") == "regex" {
			return nil
		}
		replacements = append(replacements, Replacement{Old: old.Str, New: with.Str, All: edit.find("replaceall allowmultipleoccurrences").Bool()})
	}
	return replacements
}

// ServedFrom makes absolute the relative paths that an MCP server is given. It is not known
// which of the folders the server starts from, so each path is taken from all of them.
func (c Call) ServedFrom(folders ...string) Call {
	var accesses []Access
	folders = slices.Compact(folders)
	for _, access := range c.Accesses {
		if !access.FromServer {
			accesses = append(accesses, access)
			continue
		}
		for _, folder := range folders {
			if served := access; folder != "" {
				served.Path, served.To = Under(folder, access.Path), Under(folder, access.To)
				accesses = append(accesses, served)
			}
		}
	}
	c.Accesses = accesses
	return c
}

// Under is a path as seen from a folder. It leaves alone one that starts with ~.
func Under(folder, path string) string {
	if path == "" || filepath.IsAbs(path) || path[0] == '~' || path[0] == '/' {
		return path
	}
	return filepath.Join(folder, path)
}

// find is the first argument whose name, in lower case and without underscores, is in a list.
func (in Input) find(names string) gjson.Result {
	for _, argument := range in {
		if (words{strings.ToLower(strings.ReplaceAll(argument.Name, "_", ""))}).has(names) {
			return in.Get(argument.Name)
		}
	}
	return gjson.Result{}
}

func firstOf(values ...gjson.Result) gjson.Result {
	return values[max(slices.IndexFunc(values, gjson.Result.Exists), 0)]
}

// words are the parts of a name such as read_file or readFile, in lower case.
type words []string

func wordsOf(name string) words {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return strings.ContainsRune(" _-.", r) })
}

// has reports whether one of the words is in a list that is separated by spaces.
func (w words) has(list string) bool {
	for word := range strings.SplitSeq(list, " ") {
		if slices.Contains(w, word) {
			return true
		}
	}
	return false
}
