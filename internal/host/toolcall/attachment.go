package toolcall

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
	"ringi/internal/host"
)

// attached lists the files of this machine that an argument may name for a tool to upload.
func (c Analysis) attached(name string, v gjson.Result) (paths []string) {
	const longestPath = 4096
	name = strings.ToLower(name)
	namesFile := strings.Contains(name, "attach") || strings.Contains(name, "local") || c.Uploads() && (name == "file" || name == "files")
	if !namesFile && !strings.Contains(strings.ToLower(c.Name), "upload") {
		return nil
	}
	for _, one := range v.Array() {
		for _, path := range []string{Native(one.Str), Native(one.Get("path").Str)} {
			if path != "" && len(path) <= longestPath && (namesFile || filepath.IsAbs(path)) {
				paths = append(paths, host.Under(c.Cwd, path))
			}
		}
	}
	return paths
}

// addFile leaves out a file that is not text or is too large to be, and one that the tool could not read either.
func (out *Outgoing) addFile(path string) {
	if content, err := OnDisk(path)(); err == nil && content != "" && !strings.Contains(content, "\x00") {
		out.begin(lang.Msg("the file %s", shown(filepath.Base(path))), false)
		out.writeContent(content)
	}
}

// writeContent adds the content of a file, or of a command's input, to the part just begun.
func (out *Outgoing) writeContent(content string) {
	out.text.WriteString(content)
	if !utf8.ValidString(content) && !strings.Contains(content, "\x00") {
		out.unread = lang.Msg("%s, whose words cannot be read because it is not saved as UTF-8", out.parts[len(out.parts)-1].place)
	}
}
