package hookify

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/rule/shell/exact"
	"ringi/internal/rule/shell/scan"
)

// checkers are programs that test or check a project. A transcript that is searched for another word is not surely about a command.
const checkers = "npm npx yarn pnpm bun deno make just task cargo go dotnet mvn mvnw gradle gradlew swift flutter dart mix rake bundle composer " +
	"uv poetry python python3 tox nox pytest unittest mypy pyright ruff flake8 jest vitest mocha playwright tsc eslint biome prettier " +
	"phpunit pest phpstan rspec rubocop ctest bazel golangci-lint pre-commit terraform shellcheck"

// requiredRuns lists the commands of a rule that holds a stop unless the transcript names one of them. It is nil for any other rule.
func (c *converter) requiredRuns() (runs []string) {
	if c.event != "stop" {
		return nil
	}
	for _, cond := range c.conditions {
		if cond.field != "transcript" || cond.operator != "not_contains" {
			return nil
		}
		for choice := range strings.SplitSeq(cond.pattern, "|") {
			run := strings.TrimSpace(choice) + " ..."
			p, err := exact.Parse(run)
			if err != nil || strings.ContainsAny(choice, `\*?[^`) || !scan.InList(checkers, p.Program()) && !strings.HasPrefix(run, "./") {
				return nil
			}
			if !slices.Contains(runs, run) {
				runs = append(runs, run)
			}
		}
	}
	if runs != nil {
		c.addCaveat(lang.Msg("a mention is no longer enough: one of the commands must have succeeded, in the project's root, on the files as the turn leaves them"))
	}
	return runs
}
