package shell

import (
	"cmp"
	"path/filepath"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/home"
)

// Parse reads a command line that would start in dir. It looks at the disk, and changes nothing.
// The error is a [*SyntaxError] or a [*LimitError], and comes with all that was read before it.
func Parse(dialect Dialect, line, dir string, h home.Home) (script Script, err error) {
	r := &reader{dialect: dialect, home: h}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *LimitError:
			r.err = cause
		default:
			panic(cause)
		}
		script, err = r.script, r.err
		script.Unforeseen = script.Unforeseen || err != nil
	}()
	sc := &scope{reader: r}
	if filepath.IsAbs(dir) {
		sc.dir, r.start = filepath.Clean(dir), filepath.Clean(dir)
	}
	if len(line) > MaxBytes {
		panic(&LimitError{Size})
	}
	if dialect == PowerShell {
		sc.powerShell(line, unknownText())
	} else {
		sc.bash(line, unknownText())
		sc.uncalledFunctions()
	}
	return r.script, r.err
}

// A reader is the state of one [Parse]. A limit ends the reading with a panic, which Parse catches.
type reader struct {
	dialect Dialect
	start   string
	script  Script
	err     error
	home    home.Home
	disk    disk

	named       map[string][]*function
	functions   []*function
	descriptors map[string]string
	aliases     map[string]string
	psVars      map[string]psValue
	fileTexts   map[*syntax.CmdSubst]content // what a substitution took out of files
	written     map[string][]int             // the effects that wrote each path
	temps       int                          // names that mktemp has given
	seen        int                          // files that find has looked at
	used        [Words + 1]int
}

func (r *reader) spend(what Limit, amount int) {
	// Text is counted again wherever a variable or a wrapper repeats it.
	limits := [...]int{Size: 8 * MaxBytes, Nesting: MaxNesting, Commands: MaxCommands, Words: MaxWords}
	if r.used[what] += amount; r.used[what] > limits[what] {
		panic(&LimitError{what})
	}
}

// nest goes one level deeper. Call the result to come back.
func (r *reader) nest() func() {
	r.spend(Nesting, 1)
	return func() { r.used[Nesting]-- }
}

// unroll repeats a body for each item. A long loop is no problem, so past a share of the limit the rest is unknown.
func (r *reader) unroll(items []string, body func(item string) content) content {
	if len(items) == 0 { // a rule against the body holds even if there is nothing to give it today
		return body(Unknown)
	}
	var out []content
	for _, item := range items {
		if r.used[Commands] > MaxCommands/4 {
			return concat(append(out, body(Unknown))...)
		}
		out = append(out, body(item))
	}
	return concat(out...)
}

// unforeseen notes that anything may have been written, and gives the output of such a command.
func (r *reader) unforeseen() content {
	r.script.Unforeseen = true
	return unknownText()
}

// misread notes a syntax error, unless a part of the source that is not known may be to blame.
func (r *reader) misread(source string, err error) content {
	if known(source) || r.used[Nesting] <= 1 {
		r.err = cmp.Or(r.err, err)
	}
	return r.unforeseen()
}

// A scope is the state of one shell or subshell.
type scope struct {
	*reader
	parent *scope

	dir, oldDir string // "" when unknown
	dirStack    []string
	vars        map[string][]string
	exports     []string // NAME=value
	exported    map[string]bool
	params      []string // from $0
	checked     bool     // what follows a cd runs only if it worked
}

func (sc *scope) subshell() *scope {
	sub := *sc
	sub.parent, sub.vars, sub.exported = sc, nil, nil
	sub.dirStack, sub.exports = slices.Clip(sc.dirStack), slices.Clip(sc.exports)
	return &sub
}

func (sc *scope) set(name string, values ...string) {
	if sc.vars == nil {
		sc.vars = map[string][]string{}
	}
	sc.vars[name] = values
}

// pathVariables are all that is taken from the environment. Others may hold
// secrets, and a command that names one does not spell the secret out.
const pathVariables = "HOME USERPROFILE USER USERNAME TMPDIR TEMP TMP APPDATA LOCALAPPDATA XDG_CONFIG_HOME XDG_DATA_HOME " +
	"RINGI_HOME CLAUDE_PROJECT_DIR CLAUDE_PLUGIN_ROOT CLAUDE_CONFIG_DIR"

// lookup is a variable's elements. It is false if the line does not say what they are.
func (sc *scope) lookup(name string) ([]string, bool) {
	for s := sc; s != nil; s = s.parent {
		if values, ok := s.vars[name]; ok {
			return values, true
		}
	}
	var value string
	switch {
	case name == "PWD":
		value = sc.dir
	case name == "OLDPWD":
		value = sc.oldDir
	case name == "HOME" || name == "USERPROFILE":
		value = sc.home.User
	case listed(pathVariables, name):
		value = sc.home.Env.Get(name)
	}
	return []string{cmp.Or(filepath.ToSlash(value), Unknown)}, value != ""
}

// variable is the value of a variable that is not an array.
func (sc *scope) variable(name string) string {
	values, _ := sc.lookup(name)
	if len(values) == 0 {
		return ""
	}
	return values[0]
}

// chdir follows a cd. One that would fail leaves the shell where it is.
func (sc *scope) chdir(name string) {
	dir := sc.abs(name)
	if dir != "" {
		dir = filepath.Clean(dir)
		if !sc.checked && !sc.script.Unforeseen && sc.disk.at(sc.disk.resolve(dir)).kind != folder {
			return
		}
	}
	sc.dir, sc.oldDir = dir, sc.dir
}

func (sc *scope) pushd(name string) {
	sc.dirStack = append(sc.dirStack, sc.dir)
	sc.chdir(name)
}

func (sc *scope) popd() {
	if last := len(sc.dirStack) - 1; last >= 0 {
		sc.dir, sc.oldDir, sc.dirStack = sc.dirStack[last], sc.dir, slices.Clip(sc.dirStack[:last])
	}
}
