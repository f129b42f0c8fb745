package transcript

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/jsonl"
)

// longestName is where Claude Code cuts the name of a project's folder, before it adds a hash.
const longestName = 200

// List finds the transcripts that have changed since a time, and may have started in or below one of the folders.
func List(h home.Home, folders []string, since time.Time) (found []host.Conversation) {
	projects, _ := os.ReadDir(projectsDir(h)) // without the folder there is no transcript
	for _, project := range projects {
		name := lettersOf(project.Name())
		if slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name, lettersOf(folder)) }) {
			found = append(found, listFolder(filepath.Join(projectsDir(h), project.Name()), since)...)
		}
	}
	return found
}

// lettersOf is the part of a path that is sure to be in the name of its folder, where all but ASCII letters and digits
// become hyphens. So two projects with Japanese names may share a folder.
func lettersOf(path string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' || 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, strings.ToLower(text.Clip(path, longestName)))
}

func listFolder(dir string, since time.Time) (found []host.Conversation) {
	files, _ := os.ReadDir(dir) // it may be a stray file
	for _, file := range files {
		id, isTranscript := strings.CutSuffix(file.Name(), ".jsonl")
		if info, err := file.Info(); isTranscript && err == nil && info.Mode().IsRegular() && info.ModTime().After(since) {
			path := filepath.Join(dir, file.Name())
			found = append(found, host.Conversation{ID: session.ID(id), Path: path, StartDir: jsonl.FirstText(path, "cwd"), Modified: info.ModTime()})
		}
	}
	return found
}
