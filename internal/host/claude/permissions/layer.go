package permissions

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/paths"
)

// A Layer is one of Claude Code's settings files.
type Layer struct {
	File    string
	JSON    gjson.Result // empty for a file that is missing or blank
	scope   scope
	anchors Anchors

	allow, ask, deny List
}

type scope uint8

const (
	userScope scope = iota
	folderScope
	managedScope
)

// LocalFile is the settings file of a folder that stays out of git.
func LocalFile(folder string) string { return filepath.Join(folder, paths.LocalSettings) }

// UserFile is the settings file that applies in every folder.
func UserFile(h home.Home) string { return filepath.Join(paths.UserDir(h), paths.SettingsName) }

// Load reads the settings that apply in a folder. With an error, it still returns the layers that it could read.
func Load(h home.Home, folder string) (Settings, error) { return load(h, folder, paths.ManagedDir()) }

func load(h home.Home, folder, managed string) (Settings, error) {
	settings := Settings{anchors: Anchors{Folder: folder, User: h.User}}
	var problems error
	add := func(file string, scope scope, source string) {
		content, err := readJSON(file)
		problems = errors.Join(problems, err)
		settings.Layers = append(settings.Layers, newLayer(file, content, scope, Anchors{folder, h.User, source}))
	}
	add(UserFile(h), userScope, paths.UserDir(h))
	for _, file := range FolderFiles(folder) {
		add(file, folderScope, folder)
	}
	add(filepath.Join(managed, paths.ManagedName), managedScope, folder)
	dropIns, _ := filepath.Glob(filepath.Join(managed, paths.ManagedDropIns, "*.json")) // the pattern is valid
	for _, file := range dropIns {
		add(file, managedScope, folder)
	}
	return settings, problems
}

// FolderFiles lists the settings files of a folder and its repository, weakest first.
// Claude Code reads the local settings at the repository's roots, wherever in it a session starts.
func FolderFiles(folder string) []string {
	files := []string{filepath.Join(folder, paths.Root, paths.SettingsName), LocalFile(folder)}
	resolved := project.Resolve(folder)
	for _, root := range project.Checkouts(resolved) {
		if root != resolved {
			files = append(files, LocalFile(root))
		}
	}
	return files
}

// readJSON reads a settings file. It is "" for one that is missing or blank.
func readJSON(file string) (string, error) {
	data, err := safefile.ReadIfExists(file)
	if err != nil {
		return "", err
	}
	return decodeJSON(file, data)
}

func decodeJSON(file string, data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return "", &lang.FileError{
			File:    file,
			Problem: lang.Msg("Claude Code ignores a file saved as big-endian UTF-16"),
			Hint:    lang.Msg("save it again as UTF-8"),
		}
	}
	content, err := text.Decode(file, data)
	if err != nil || strings.TrimSpace(content) == "" {
		return "", err
	}
	if gjson.Valid(content) && gjson.Parse(content).IsObject() {
		return content, nil
	}
	problem := &lang.FileError{
		File: file, Line: 1,
		Problem: lang.Msg("this is not a JSON object"),
		Hint:    lang.Msg("look for a comment, a stray comma or a missing quote"),
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(content), &struct{}{})); ok {
		problem.Line = text.LineAt(content, max(int(syntax.Offset)-1, 0))
	}
	return "", problem
}

func newLayer(file, content string, scope scope, at Anchors) Layer {
	l := Layer{File: file, JSON: gjson.Parse(content), scope: scope, anchors: at}
	for list, rules := range map[string]*List{"allow": &l.allow, "ask": &l.ask, "deny": &l.deny} {
		if entries := l.JSON.Get("permissions." + list); entries.IsArray() {
			for _, entry := range entries.Array() {
				if !isIgnored(entry.Str) {
					*rules = append(*rules, ParseRule(entry.Str))
				}
			}
		}
	}
	return l
}
