// Package dryrun tries a rule, approved or not, on its own examples, the current tree, one tool call or recent
// commits. It uses the same code as the guard, so the verdicts agree.
package dryrun

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/guard"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell/exact"
	"ringi/internal/rule/shell/pattern"
)

// Vet refuses a rule whose constraints could not work as written, or fail their own examples.
// It reports every problem, each as a [lang.FileError]. Of any item, it also checks the scope and the text.
func Vet(it item.Item) error {
	v := vetter{file: it.File, extensions: extensionsOf(it.Scope)}
	v.body(it)
	v.scope(it)
	for _, c := range it.Constraints {
		if err := c.Kind.Validate(); err != nil {
			v.fail(c.Line, lang.Msg("%w", err), lang.Message{})
			continue
		}
		found := len(v.problems)
		if v.punctuation(c); len(v.problems) == found {
			v.patterns(c)
		}
		if len(v.problems) == found {
			v.examples(c)
		}
	}
	return errors.Join(v.problems...)
}

type vetter struct {
	file       string
	extensions []string // of the files that an example may stand in
	problems   []error
}

func (v *vetter) fail(line int, problem, hint lang.Message) {
	v.problems = append(v.problems, &lang.FileError{File: v.file, Line: line, Problem: problem, Hint: hint})
}

func (v *vetter) patterns(c rule.Constraint) {
	patterns := c.Patterns()
	for _, source := range patterns.Commands {
		if _, err := pattern.Parse(source); source != "" && err != nil {
			v.fail(c.Line, lang.Msg("%w", err), lang.Message{}) // it brings its own hint
		}
	}
	for _, expr := range patterns.Regexps {
		if expr != "" && matchesEverywhere(expr) {
			v.fail(c.Line, lang.Msg("`%s` matches the empty text, so it would object to everything", expr),
				lang.Msg("use + in place of *, and leave no empty choice beside a |"))
		}
	}
	for _, source := range patterns.Runs {
		if _, err := exact.Parse(source); err != nil {
			v.fail(c.Line, lang.Msg("%w", err), lang.Message{}) // it brings its own hint
		}
	}
	if patterns.Required != "" && matchesEverywhere(patterns.Required) {
		v.fail(c.Line, lang.Msg("`%s` matches the empty text, so it would require nothing", patterns.Required),
			lang.Msg("use + in place of *, and leave no empty choice beside a |"))
	}
	for _, glob := range patterns.Tools {
		if strings.Contains(glob, ".*") || strings.ContainsAny(glob, "|^$( ") {
			v.fail(c.Line, lang.Msg("no tool has a name like %q", glob),
				lang.Msg("tool is a glob on the name alone: write mcp__* or {WebFetch,WebSearch}"))
		}
	}
}

// matchesEverywhere reports whether a pattern matches the empty string in an unrelated text, and so would match
// any text.
func matchesEverywhere(expr string) bool {
	re, err := regex.Compile(expr)
	if err != nil {
		return false
	}
	at := re.FindStringIndex("\x01")
	return at != nil && at[0] == at[1]
}

func (v *vetter) examples(c rule.Constraint) {
	for _, example := range c.Examples {
		call := c.ExampleCall(example.Text)
		switch objections, err := v.judgeInSomeLanguage(call, example.Denied); {
		case err != nil:
			v.fail(example.Line, lang.Msg("cannot try the example %q: %w", example.Text, err), call.Hint)
		case example.Denied && len(objections) == 0:
			v.fail(example.Line, lang.Msg("the example %q is listed under deny, but the constraint does not match it", example.Text),
				lang.Msg("widen the pattern, or correct the example; %s", call.Hint))
		case !example.Denied && len(objections) > 0:
			v.fail(example.Line, lang.Msg("the example %q is listed under allow, but the constraint objects to it", example.Text),
				lang.Msg("narrow the pattern, or correct the example; %s", call.Hint))
		}
	}
}

// judgeInSomeLanguage tries an example of a constraint with `in` as a file of each language
// that the scope names, or else of some common ones. It stops where the example holds.
func (v *vetter) judgeInSomeLanguage(call rule.ExampleCall, denied bool) (objections []guard.Objection, err error) {
	if call.Constraint.In == 0 {
		return judgeExample(call)
	}
	name := call.Path
	for _, extension := range v.extensions {
		call.Path = name + "." + extension
		if objections, err = judgeExample(call); err != nil || denied == (len(objections) > 0) {
			break
		}
	}
	return objections, err
}

func extensionsOf(scope rule.Scope) []string {
	common := []string{"ts", "py", "rs", "sql", "html", "md"}
	var extensions []string
	for _, glob := range scope.Included() {
		extension := path.Ext(glob)
		if extension == "" || strings.Contains(extension, "*") {
			extensions = append(extensions, common...)
		}
		extensions = append(extensions, strings.FieldsFunc(extension, func(r rune) bool { return strings.ContainsRune(".{,}*", r) })...)
	}
	if len(extensions) == 0 {
		return common
	}
	return extensions
}

// judgeExample tests an example against one constraint. It uses a project and a home that
// do not exist, so that the result is the same on every machine.
func judgeExample(call rule.ExampleCall) ([]guard.Objection, error) {
	call.Constraint.Branch = nil   // an example is on no branch
	call.Constraint.Examples = nil // otherwise each example would compile all the others again
	compiled, err := snapshot.Of(snapshot.Rule{Constraints: []rule.Constraint{call.Constraint}})
	if err != nil {
		return nil, err
	}
	user := filepath.VolumeName(os.TempDir()) + filepath.FromSlash("/home/ringi-example")
	root := filepath.Join(user, "project")
	judge := guard.Judge{
		Home: home.Home{User: user, Env: home.Env{"HOME=" + user}}, Project: project.Project{Root: root},
		Rules: []*snapshot.Snapshot{compiled},
	}
	switch {
	case call.Command != "":
		return judge.Command(call.Command, root)
	case call.Sent != "":
		return judge.Call(host.MessageCall(call.Sent), root)
	case call.Tool != "":
		objections, _ := judge.Call(host.Call{Name: call.Tool}, root) // only the tool's name is tested
		return objections, nil
	default:
		return judge.Change(guard.Change{Path: call.Path, Act: call.Act, After: call.Text})
	}
}
