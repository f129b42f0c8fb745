package home

import (
	"runtime"
	"slices"
	"strings"
)

// Env is a process's environment, as NAME=value strings. The last of two equal names wins.
type Env []string

// Get is the value of a variable, or "".
func (e Env) Get(name string) string {
	value, _ := e.lookup(name)
	return value
}

func (e Env) lookup(name string) (string, bool) {
	for _, entry := range slices.Backward(e) {
		if len(entry) <= len(name) || entry[len(name)] != '=' {
			continue
		}
		if key := entry[:len(name)]; key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

// Has reports whether a variable is set, even if to nothing.
func (e Env) Has(name string) bool {
	_, found := e.lookup(name)
	return found
}

// With is a copy of e with one variable set.
func (e Env) With(name, value string) Env { return append(slices.Clip(e), name+"="+value) }

// First is the value of the first of the variables that is set.
func (e Env) First(names ...string) string {
	for _, name := range names {
		if value := e.Get(name); value != "" {
			return value
		}
	}
	return ""
}

// ClientVariables names the variables that the clients set. This package knows no client, so [Locate] is given them.
type ClientVariables struct {
	Agent   []string // each is set in the processes that some agent starts
	Folders []string // each holds the path of a folder
	Shell   []string // each names the shell that runs an agent's commands, in place of SHELL
}

// InsideAgent reports whether a coding agent started this process.
func (h Home) InsideAgent() bool { return h.Env.First(h.ClientVariables.Agent...) != "" }
