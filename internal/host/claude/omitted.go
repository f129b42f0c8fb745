package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
	"ringi/internal/host/claude/permissions"
)

// When in doubt, a file counts as omitted: a statement had better arrive twice than never.

// getsInstructions reports whether a conversation is surely given instruction files. A subagent is not if its definition
// has omitClaudeMd, as Explore's and Plan's do. That of a plugin's agent, or of one from the command line, is unknown.
func getsInstructions(to host.Recipient) bool {
	if to.Home.Env.Get("CLAUDE_CODE_DISABLE_CLAUDE_MDS") != "" {
		return false
	}
	if !to.Subagent {
		return true
	}
	omits := false
	defines := func(front string) bool {
		named := host.SameAgent(valueIn(front, "name"), to.AgentType)
		omits = omits || named && strings.Contains(front, "omitClaudeMd") && valueIn(front, "omitClaudeMd") != "false"
		return named
	}
	definitions := markdownWhere(filepath.Join(paths.UserDir(to.Home), "agents"), defines)
	for dir := to.StartDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		definitions = append(definitions, markdownWhere(filepath.Join(dir, paths.Agents), defines)...)
	}
	return !omits && (len(definitions) > 0 || to.AgentType == defaultSubagent)
}

// valueIn is the value of a key that stands on one line of front matter.
func valueIn(front, key string) string {
	_, rest, _ := strings.Cut("\n"+front, "\n"+key+":")
	value, _, _ := strings.Cut(rest, "\n")
	return strings.Trim(value, " \t\r\"'")
}

// exclusions are the globs of the setting claudeMdExcludes, which are matched against absolute paths.
type exclusions []string

func exclusionsOf(to host.Recipient) (globs exclusions) {
	settings, _ := permissions.Load(to.Home, to.StartDir) // Claude Code ignores a broken file too
	for _, layer := range settings.Layers {
		for _, glob := range stringsOf(layer.JSON.Get("claudeMdExcludes")) {
			if globs = append(globs, glob); filepath.IsAbs(glob) {
				globs = append(globs, project.Resolve(glob))
			}
		}
	}
	return globs
}

func (globs exclusions) cover(file string) bool {
	plain := func(path string) string { return strings.ToLower(filepath.ToSlash(path)) }
	return slices.ContainsFunc(globs, func(glob string) bool {
		matches := func(path string) bool {
			return plain(glob) == plain(path) || doublestar.MatchUnvalidated(plain(glob), plain(path))
		}
		unknownSyntax := strings.HasPrefix(glob, "!") || strings.Contains(glob, "(") // a negation, or a group as in @(a|b)
		return unknownSyntax || matches(file) || matches(project.Resolve(file))
	})
}
