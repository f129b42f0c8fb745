package tamper

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// compilers write a program to the path after -o. Only this package counts that as a write:
// a `path` rule must not, since its advice may be to rebuild the file.
const compilers = "go gcc g++ cc c++ clang clang++ rustc swiftc"

// checkBuild objects to a build whose output would replace one of ringi's files.
func (p *protected) checkBuild(c shell.Command, call toolcall.Analysis) lang.Message {
	for _, output := range outputsOf(c) {
		if why := p.checkReadOnly(toolcall.File{Act: rule.Change, Path: toolcall.Resolve(output)}, call); !why.IsZero() {
			return why
		}
	}
	return lang.Message{}
}

// outputsOf lists the files that -o names. Given a folder, go names each program after its package.
func outputsOf(c shell.Command) []string {
	output := c.FlagValue("-o")
	if output == "" || strings.Contains(output, shell.Unknown) || c.Key() == "go" && slices.Contains(c.Operands(), "run") {
		return nil
	}
	output = absolute(c, output)
	if info, err := os.Stat(output); err != nil || !info.IsDir() {
		return []string{output}
	}
	var outputs []string
	for _, pkg := range c.Operands() {
		tree, all := strings.CutSuffix(pkg, "...")
		for _, program := range append(host.HookPrograms(), "ringi") {
			holds := func(folder string) bool {
				return safefile.Exists(absolute(c, path.Join(tree, folder, program, "main.go")))
			}
			if path.Base(pkg) == program || all && (holds(".") || holds("hooks")) {
				outputs = append(outputs, filepath.Join(output, program))
			}
		}
	}
	return outputs
}
