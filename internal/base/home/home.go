// Package home locates a person's private state, and carries the environment and the clock as values.
package home

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

// Home is where ringi keeps one person's state. The folder need not exist yet: see [Home.Ensure].
type Home struct {
	Dir  string // ringi's own folder
	User string // the user's home directory; "" if the environment names none
	Env  Env
	Now  func() time.Time // in the local zone, so its date is the local day

	ClientVariables ClientVariables
}

// Locate works out the home from the environment. It touches no file.
// On an error the result still has Env and Now, so that the error can be translated.
func Locate(env Env, variables ClientVariables) (Home, error) {
	h := Home{Dir: env.Get("RINGI_HOME"), User: userHome(env), Env: env, Now: time.Now, ClientVariables: variables}
	switch {
	case h.Dir == "" && h.User == "":
		return h, lang.Errorf("cannot find your home directory").WithHint("set HOME or RINGI_HOME")
	case h.Dir == "":
		h.Dir = filepath.Join(h.User, ".ringi")
		return h, nil
	}
	given := h.Dir
	if h.Dir = h.ExpandTilde(given); !filepath.IsAbs(h.Dir) {
		h.Dir = ""
		return h, lang.Errorf("RINGI_HOME is %q, which is not a full path", given).
			WithHint("give a full path outside the project, or unset it")
	}
	if fixed := env.Get("RINGI_NOW"); fixed != "" {
		now, err := time.Parse(time.RFC3339, fixed)
		if err != nil {
			return h, lang.Errorf("RINGI_NOW is %q, which is not a time", fixed).
				WithHint("write it like 2026-06-09T10:00:00+09:00")
		}
		h.Now = now.Local
	}
	return h, nil
}

func userHome(env Env) string {
	dir := env.First("HOME", "USERPROFILE")
	if runtime.GOOS == "windows" {
		dir = env.First("USERPROFILE", "HOME")
	}
	if dir == "" {
		return ""
	}
	return filepath.Clean(dir)
}

// ExpandTilde cleans a path, and reads a leading ~ as the user's home directory.
func (h Home) ExpandTilde(path string) string {
	if rest, ok := strings.CutPrefix(path, "~"); ok && h.User != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		return filepath.Join(h.User, rest)
	}
	return filepath.Clean(path)
}

// Path names a file in the home.
func (h Home) Path(parts ...string) string { return filepath.Join(h.Dir, filepath.Join(parts...)) }

// Ensure makes the home, private and ignored by git, unless it is there. Call it before a first write.
func (h Home) Ensure() error {
	ignore := h.Path(".gitignore")
	if _, err := os.Stat(ignore); err == nil {
		return nil
	}
	if err := os.MkdirAll(h.Dir, 0o700); err != nil {
		return err
	}
	if err := os.Chmod(h.Dir, 0o700); err != nil {
		return err
	}
	return safefile.WriteDerived(ignore, []byte("*\n"))
}

// FirstTime reports whether this is the first call with that name, ever. Of several
// processes, one gets true. If the home cannot be written, every call gets true.
func (h Home) FirstTime(name string) bool { return h.Claim(h.Path("told", FileName(name))) }

// Claim creates a marker file. It is false if the file was there already.
func (h Home) Claim(marker string) bool {
	if h.Dir == "" {
		return true
	}
	if _, err := os.Stat(marker); err == nil {
		return false
	}
	if h.Ensure() != nil || os.MkdirAll(filepath.Dir(marker), 0o700) != nil {
		return true
	}
	file, err := os.OpenFile(marker, os.O_CREATE|os.O_EXCL|os.O_WRONLY, safefile.Private)
	if err != nil {
		return !os.IsExist(err)
	}
	_ = file.Close() // nothing was written
	return true
}

// FileName makes a name that came from outside safe as one element of a path.
func FileName(name string) string {
	safe := strings.Map(func(r rune) rune {
		if r == '-' || r == '.' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' {
			return r
		}
		return '_'
	}, name)
	if strings.Trim(safe, ".") == "" {
		return "_" + safe + "_"
	}
	return safe[:min(len(safe), 160)]
}
