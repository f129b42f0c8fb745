package manual

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// RunByTestscript lists the commands that a testscript file always runs, and expects to be understood.
func RunByTestscript(script []byte) (run []Command) {
	for line := range strings.Lines(string(txtar.Parse(script).Comment)) {
		switch words := testscriptWords(line); {
		case len(words) == 0:
		case words[0] == "skip" || words[0] == "stop":
			return run
		case words[0] == "exec":
			run = append(run, executed(words[1:]))
		case len(words) > 2 && (words[0] == "person" || words[0] == "status" && words[1] != "2"):
			run = append(run, executed(words[2:]))
		}
	}
	return run
}

var (
	storyWord  = regexp.MustCompile(`#.*|(?:'[^']*'|[^\s'#])+`)
	storyQuote = regexp.MustCompile(`'((?:[^']|'')*)'`)
)

// testscriptWords splits a line as testscript does.
func testscriptWords(line string) (words []string) {
	for _, word := range storyWord.FindAllString(line, -1) {
		if word[0] == '#' || word[0] == '&' {
			break
		}
		words = append(words, storyQuote.ReplaceAllStringFunc(word, func(quoted string) string {
			return strings.ReplaceAll(quoted[1:len(quoted)-1], "''", "'")
		}))
	}
	return words
}

func executed(words []string) Command {
	if len(words) == 3 && slices.Contains([]string{"sh", "bash", "zsh", "fish"}, words[0]) && words[1] == "-c" {
		line, _ := Parse(words[2]) // the script itself fails on a faulty line
		return line
	}
	return Command{Calls: [][]string{words}}
}

// RunByGo lists the lines that a Go test hands, as literals, to a method named Shell or Type.
func RunByGo(source []byte) (run []Command, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		method, isMethod := call.Fun.(*ast.SelectorExpr)
		literal, isLiteral := call.Args[len(call.Args)-1].(*ast.BasicLit)
		if isMethod && isLiteral && (method.Sel.Name == "Shell" || method.Sel.Name == "Type") {
			line, _ := strconv.Unquote(literal.Value)
			if command, err := Parse(line); err == nil { // else it is a prompt for the model
				run = append(run, command)
			}
		}
	}
	return run, nil
}

// RunByScript lists the commands that stand at the top level of a shell script.
func RunByScript(script []byte) (run []Command) {
	for line := range strings.Lines(string(script)) {
		if command, err := Parse(line); err == nil && line[0] != '\t' {
			run = append(run, command)
		}
	}
	return run
}
