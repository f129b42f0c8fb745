// Package doctor looks for anything that could stop an approved rule from being enforced. It repairs what it can
// without a person's decision.
package doctor

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
)

// Level is how much a result matters.
type Level string

// The levels. Only a problem makes `ringi doctor` fail.
const (
	OK      Level = "ok"
	Warning Level = "warning"
	Problem Level = "problem"
)

// Topic is what was looked at.
type Topic string

// The topics.
const (
	Programs Topic = "programs"
	Plugin   Topic = "plugin"
	Home     Topic = "home"
	Config   Topic = "config"
	Project  Topic = "project"
	Ledger   Topic = "ledger"
	Files    Topic = "files"
	Agents   Topic = "agents"
	Snapshot Topic = "snapshot"
	Journals Topic = "journals"
	Locks    Topic = "locks"
	Clock    Topic = "clock"
)

// A Result is the outcome of one check.
type Result struct {
	Topic   Topic
	Level   Level
	Message lang.Message
}

// An examination is one run of all the checks.
type examination struct {
	lockTimeout time.Duration // how long a lock may be held before it counts as stuck
	home        home.Home
	results     []Result
	probeTime   time.Time // when a test file was written to the home, by the file system's clock; zero if that failed
}

// Examine checks the programs in bin, the home, and the project that contains dir.
func Examine(h home.Home, bin, dir string) []Result {
	return (&examination{home: h, lockTimeout: 5 * time.Second}).run(bin, dir)
}

func (e *examination) run(bin, dir string) []Result {
	h := e.home
	e.programs(bin)
	inClaudeCode := e.usesClaudeCode()
	if inClaudeCode {
		e.host()
	}
	e.homeFolder()
	e.config()
	p, err := project.Find(h, dir)
	if e.failed(Project, err) || e.failed(Project, p.CheckID(h)) {
		return e.results
	}
	if inClaudeCode {
		e.plugin(p)
	}
	e.otherClients(bin, cmp.Or(p.Root, project.Resolve(dir)))
	if p.Exists() {
		e.add(Project, OK, lang.Msg("%s", p.Root))
	} else {
		e.add(Project, OK, lang.Msg("none: only personal items apply here"))
	}
	if p.TakeRestored(h) {
		e.add(Project, Warning, lang.Msg("this folder's id was missing or changed. What you approved at this path is still in force; %s list shows it.", h.Command()))
	}
	e.deleteTemporaryFiles(p)
	if e.locksAreFree() {
		e.ledgers(&review.Workspace{Home: h, Project: p})
	}
	e.agents(p)
	return e.results
}

func (e *examination) add(topic Topic, level Level, message lang.Message) {
	e.results = append(e.results, Result{topic, level, message})
}

// failed reports whether there is an error, and records it as a problem. One cause can fail
// several checks, so an error that is already recorded is not repeated.
func (e *examination) failed(topic Topic, err error) bool {
	if err == nil {
		return false
	}
	message := lang.Msg("%s", err)
	if !slices.ContainsFunc(e.results, func(r Result) bool { return r.Message.In(lang.English) == message.In(lang.English) }) {
		e.add(topic, Problem, message)
	}
	return true
}

func (e *examination) config() {
	_, err := e.home.Config()
	e.failed(Config, err)
	pairs, _ := home.ReadPairs(e.home.ConfigPath()) // reported just above
	lastSetOn := map[string]int{}
	for _, pair := range pairs {
		key := strings.ToLower(pair.Key)
		if earlier := lastSetOn[key]; earlier > 0 {
			e.add(Config, Warning, lang.Msg("%s:%d: %q is set again on line %d, which overrides this line",
				e.home.ConfigPath(), earlier, pair.Key, pair.Line).
				WithHint("delete one of the two lines"))
		}
		lastSetOn[key] = pair.Line
		if _, known := home.SettingNamed(pair.Key); !known && pair.Resembles() == "" {
			e.add(Config, Warning, lang.Msg("%s:%d: %q is not a setting, and has no effect", e.home.ConfigPath(), pair.Line, pair.Key).
				WithHint("ringi config get lists the settings"))
		}
	}
}
