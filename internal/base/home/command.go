package home

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Command is how this person runs ringi in a terminal: its bare name if that
// is on their PATH, else its full path, quoted for their shell.
func (h Home) Command() string {
	self, err := os.Executable()
	if err != nil {
		return "ringi"
	}
	name := "ringi"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	bin := filepath.Dir(self)
	for _, dir := range filepath.SplitList(h.Env.Get("PATH")) {
		// A client adds the plugin's bin to the agent's PATH, but the person's own PATH may lack it.
		if h.InsideAgent() && filepath.Clean(dir) == bin {
			continue
		}
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && dir != "" {
			return "ringi"
		}
	}
	return quoteProgram(filepath.Join(bin, name))
}

func quoteProgram(path string) string {
	switch {
	case !strings.ContainsAny(path, " \t'\"$`&|;<>()*?[]#!{}"):
		return path
	case runtime.GOOS == "windows":
		return "& '" + strings.ReplaceAll(path, "'", "''") + "'"
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
