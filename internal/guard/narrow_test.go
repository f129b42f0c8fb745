package guard_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	_ "ringi/internal/guard/region/lexer" // in place of the ringi program
)

func TestInLeavesCommentsAndStringsAlone(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", `forbid: [{content: 'console\.log\(', in: code, instead: Use the logger.}]`)
	m.expect("pass", m.write("a.ts", "// never console.log(x)\r\nconst tip = 'console.log(x)';\r\n"))
	m.expect("pass", m.write("a.md", "Never call console.log(x).\n"))
	m.expect("deny", m.write("a.md", "Call `console.log(x)`.\n"))
	m.expect("deny", m.write("a.unknown9", "// console.log(x)\n"))
	m.expectCommands("pass", "echo '// console.log(1)' >> a.ts")
	refused := m.write("a.ts", "// console.log(x)\nconst s = `${console.log(1)}`;\n")
	assert.Contains(t, refused.reason, "a.ts:2 gains `console.log(`\n")

	m.Write("b.ts", "/*\nconsole.log(1)\n*/\n// console.log(2)\nconsole.log(3)\n")
	m.expect("deny", m.edit("b.ts", "// console", "console"))
	m.expect("deny", m.edit("b.ts", "/*\n", "/**/\n"))
	m.expect("pass", m.edit("b.ts", "console.log(3)", "// console.log(3)"))
	m.expect("pass", m.edit("b.ts", "(3)", "(4)"))
}

func TestEachConstraintHasItsOwnIn(t *testing.T) {
	m := newMachine(t)
	m.approve("words", `forbid:
  - {content: '\s*TODO', in: comment, instead: Open a ticket.}
  - {content: localhost, in: [string, code], instead: Read the setting.}`)
	m.expect("pass", m.write("a.go", "package a\nvar c = context.TODO() // not localhost\n"))
	m.expect("deny", m.write("a.go", "package a\nvar c = 1 // TODO\n"))
	m.expect("deny", m.write("a.go", "package a\nvar c = context.TODO(\"localhost\")\n"))
}

func TestUnlessIsSoughtOnTheLineAndTheLineAbove(t *testing.T) {
	m := newMachine(t)
	m.approve("unwrap", `forbid: [{content: '\.unwrap\(\)', unless: ['SAFETY:\s*\S', '^\s*assert'], instead: Return the error.}]`)
	for content, verdict := range map[string]string{
		"x.unwrap(); // SAFETY: set above":             "pass",
		"// SAFETY: set\r\nx.unwrap().y.unwrap();\r\n": "pass",
		"a;\n  assert!(x.unwrap());\n":                 "pass",
		"// SAFETY: set\n\nx.unwrap();\n":              "deny",
		"// SAFETY: set\nx.unwrap();\ny.unwrap();\n":   "deny",
		"x.unwrap();\n// SAFETY: set\n":                "deny",
		"// SAFETY:\nx.unwrap();\n":                    "deny",
	} {
		assert.Equal(t, verdict, m.write("a.rs", content).verdict, content)
	}
	m.Write("a.rs", "// SAFETY: set\nx.unwrap();\n")
	m.expect("deny", m.edit("a.rs", "// SAFETY: set\n", ""))
}

func TestACommandThatOnlyPrintsItsHelpBreaksNoRule(t *testing.T) {
	m := newMachine(t)
	m.approve("few", `forbid:
  - {command: cargo update, instead: No.}
  - {command: git push|commit, instead: No.}
  - {command: rm -r, instead: No.}
  - {command: npm|yarn|docker|ssh|sudo|deployer|deploy.sh|terraform|psql, instead: No.}
  - {command_regex: '^helm', instead: No.}`)
	m.expectCommands("pass", "cargo update --help", "cargo update -h | head", "git push --force --help", "git commit -h", "npm help install",
		"timeout 5 cargo update --help", "docker run --help", "yarn add --help", "deployer prod --help", "terraform destroy -help", "helm uninstall x --help")
	m.expectCommands("deny", "cargo update --help; cargo update", "git commit -m --help", "git commit -m -h", "git push -- --help", "rm -r build --help",
		"npm run deploy -- --help", "docker run image --help", "yarn deploy --help", "ssh host reboot --help", "sudo ls --help", "psql -h db",
		"./deploy.sh --help", "deployer --name --help", "cargo update --help=false", "git commit $X --help")
}

func TestOnlyTheNamedCommandMayWriteAPath(t *testing.T) {
	m := newMachine(t)
	m.approve("generated", `forbid: [{path: gen/**, unless: [make generate, cp schema gen/schema], instead: Generate it.}]`)
	m.Write("schema", "1\n")
	m.Write("gen/old", "1\n")
	m.expectCommands("pass", "make generate", "cp schema gen/schema", "cp schema gen/schema > log && git status")
	m.expectCommands("deny", "make generate > gen/a", "cp schema gen/schema > gen/a", "make generate && echo x >> gen/a", "echo make generate > gen/a",
		"python3 other.py; cp schema gen/schema", "X=1 cp schema gen/schema", "cp gen/old gen/schema", "rm -r gen && make generate")
	m.expect("deny", m.write("gen/a", "x"))
}
