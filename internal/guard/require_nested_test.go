package guard_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// nestedStory has a repository at src/lib, which the project ignores.
func nestedStory(t *testing.T, rules ...string) *story {
	s := newStory(t, rules...)
	s.person("echo lib/ >> .git/info/exclude; git init -q src/lib; cd src/lib; echo a > a.ts; git add .; git commit -qm start")
	s.prompt("Go on.")
	return s
}

const commitNested = "git -C src/lib commit -qam x"

func TestARequiredRunGatesANestedRepository(t *testing.T) {
	s := nestedStory(t, requires("run: make test, before: git commit"))
	s.passes(commitNested)
	s.put("src/lib/a.ts", "b\n")
	s.refuses(commitNested, "cd src/lib && git add . && git commit -m x")
	assert.Contains(t, s.bash(commitNested).raw, "in `"+s.Root+"`")
	s.passes("make test && "+commitNested, commitAll)
	s.run("make test")
	s.passes(commitNested, "cd src/lib && git add :/a.ts && git commit -m x")
	s.person("echo c > src/lib/a.ts")
	s.refuses(commitNested)
}

func TestARequirementGatesThePushOfANestedRepository(t *testing.T) {
	s := nestedStory(t, requires("run: make test, before: git push"), requires("change: NEWS, before: git push"))
	const push = "git -C src/lib push"
	s.person(addRemote + " && cd src/lib && git init -q --bare ../../../lib && git remote add origin ../../../lib && git push -qu origin HEAD")
	s.passes(push)
	s.put("src/lib/a.ts", "b\n")
	s.run(commitNested)
	s.passes("git push")
	assert.Contains(t, s.bash(push).reason, "`make test` must succeed")
	s.run("make test")
	s.refuses(push)
	s.put("NEWS", "more\n")
	s.passes(push)
	s.person("echo c > src/lib/a.ts && " + commitNested)
	s.refuses(push, "cd src/lib && git push origin HEAD")
}

func TestAScopeThatMissesANestedRepositoryDoesNotGateIt(t *testing.T) {
	s := nestedStory(t, "scope: docs/**\nrequire: [{run: make test, before: git commit}]")
	s.put("src/lib/docs/a.md", "b\n")
	s.passes("cd src/lib && git add . && git commit -m x")
}

func TestANestedCommitNeedsTheProjectsChangeAndMessage(t *testing.T) {
	s := nestedStory(t, requires("change: NEWS, before: git commit"), "require: [{command: git commit, message: '^x'}]")
	s.put("src/lib/a.ts", "b\n")
	s.refuses(commitNested)
	s.put("NEWS", "more\n")
	s.passes(commitNested)
	s.refuses("git -C src/lib commit -qam y")
}

func TestAnEditInANestedRepositoryHoldsTheStop(t *testing.T) {
	s := nestedStory(t, requires("run: make test, before: stop"), requires("change: NEWS, before: stop"))
	for _, content := range []string{"b\n", "c\n"} {
		s.put("src/lib/a.ts", content)
		s.stops("back")
		s.put("NEWS", "more\n")
		s.run("make test")
		s.stops("quietly")
		s.prompt("Go on.")
	}
}
