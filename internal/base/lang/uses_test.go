package lang_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/require"

	"ringi/internal/item/packs"
	"ringi/internal/test/testenv"
)

// A use is one English text in the source.
type use struct {
	at, text string
	args     int // -1 where they cannot be counted
}

var uses []use

// translators are the functions that look their first argument up in a catalogue.
var translators = []string{"Msg", "Errorf", "Sprintf", "Translate", "WithHint", "Say", "say", "Progress"}

func usesInSource(t *testing.T) []use {
	if uses != nil {
		return uses
	}
	checkout := os.DirFS(testenv.Checkout(t))
	names, err := doublestar.Glob(checkout, "{hooks,internal,scripts}/**/*.{go,html}")
	require.NoError(t, err)
	positions, packages := token.NewFileSet(), map[string][]*ast.File{}
	for _, name := range names {
		source, err := os.ReadFile(path.Join(testenv.Checkout(t), name))
		require.NoError(t, err)
		if path.Ext(name) == ".html" {
			uses = append(uses, usesInTemplate(t, name, string(source))...)
		} else if !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
			require.NoError(t, err)
			packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
		}
	}
	for _, text := range packs.Prose() {
		uses = append(uses, use{"a ready rule", text, 0})
	}
	for _, files := range packages {
		uses = append(uses, usesInPackage(positions, files)...)
	}
	return uses
}

const quoted = `("(?:[^"\\]|\\.)*")`

var templateCall = regexp.MustCompile(`[{(|\s]t ` + quoted + `|\bcount [^"]+` + quoted + ` ` + quoted)

func usesInTemplate(t *testing.T, name, source string) (found []use) {
	for _, m := range templateCall.FindAllStringSubmatch(source, -1) {
		for _, literal := range slices.DeleteFunc(m[1:], func(s string) bool { return s == "" }) {
			text, err := strconv.Unquote(literal)
			require.NoError(t, err, name)
			found = append(found, use{name, text, -1})
		}
	}
	return found
}

func usesInPackage(positions *token.FileSet, files []*ast.File) (found []use) {
	for _, file := range files {
		receiver := ""
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if receiver = ""; node.Recv != nil {
					receiver = fmt.Sprint(node.Recv.List[0].Type)
				}
			case *ast.CallExpr:
				for _, u := range usesInCall(node, func() []string { return constantsOf(receiver, files) }) {
					u.at = positions.Position(node.Pos()).String()
					found = append(found, u)
				}
			}
		}
	}
	return found
}

func usesInCall(call *ast.CallExpr, terms func() []string) (found []use) {
	fun, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) == 0 || slices.Contains([]string{"fmt", "t"}, fmt.Sprint(fun.X)) {
		return nil
	}
	first, isConstant := constant(call.Args[0])
	switch name := fun.Sel.Name; {
	case name == "Count" && fmt.Sprint(fun.X) == "lang":
		for _, form := range call.Args[1:] {
			if text, ok := constant(form); ok {
				found = append(found, use{text: text, args: 1})
			}
		}
	case name == "Term" && isConstant:
		for _, term := range terms() {
			found = append(found, use{text: "{" + first + "}" + term})
		}
	case slices.Contains(translators, name) && isConstant:
		if call.Ellipsis.IsValid() || name == "Translate" {
			return []use{{text: first, args: -1}}
		}
		return []use{{text: first, args: len(call.Args) - 1}}
	}
	return found
}

// constantsOf lists the values of a string type's constants.
func constantsOf(typeName string, files []*ast.File) (values []string) {
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 && fmt.Sprint(spec.Type) == typeName {
				if value, _ := constant(spec.Values[0]); value != "" {
					values = append(values, value)
				}
			}
		}
	}
	return values
}

func constant(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		s, err := strconv.Unquote(expr.Value)
		return s, err == nil
	case *ast.BinaryExpr:
		left, leftOK := constant(expr.X)
		right, rightOK := constant(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}
