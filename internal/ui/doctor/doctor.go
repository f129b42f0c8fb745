// Package doctor looks for whatever could keep an approved rule from holding, and rebuilds what can be derived.
package doctor

import (
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
)

// Level is how much a result matters.
type Level string

// The levels. Only a problem makes the check-up fail.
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

// A Result is one thing that was found.
type Result struct {
	Topic Topic
	Level Level
	Says  lang.Message
}

type checkup struct {
	home    home.Home
	results []Result
	probed  time.Time // when the home took a write, by the clock that dates files; zero if it took none
}

// Examine checks the programs in bin, the home, and the project of work that starts in dir.
func Examine(h home.Home, bin, dir string) []Result {
	c := &checkup{home: h}
	c.programs(bin)
	c.host()
	c.folder()
	c.config()
	p, err := project.Find(h, dir)
	if c.failed(Project, err) || c.failed(Project, p.CheckID(h)) {
		return c.results
	}
	c.plugin(p)
	if p.Exists() {
		c.add(Project, OK, lang.Msg("%s", p.Root))
	} else {
		c.add(Project, OK, lang.Msg("none: only personal items apply here"))
	}
	c.leftovers(p)
	if c.locksAreFree() {
		c.ledgers(&review.Workspace{Home: h, Project: p})
	}
	c.agents(p)
	return c.results
}

func (c *checkup) add(topic Topic, level Level, says lang.Message) {
	c.results = append(c.results, Result{topic, level, says})
}

func (c *checkup) failed(topic Topic, err error) bool {
	if err != nil {
		c.add(topic, Problem, lang.Msg("%s", err))
	}
	return err != nil
}

func (c *checkup) config() {
	_, err := c.home.Config()
	c.failed(Config, err)
	pairs, _ := home.ReadPairs(c.home.ConfigPath()) // reported just above
	lastSetOn := map[string]int{}
	for _, pair := range pairs {
		key := strings.ToLower(pair.Key)
		if earlier := lastSetOn[key]; earlier > 0 {
			c.add(Config, Warning, lang.Msg("%s:%d: %q is set again on line %d, and that one counts",
				c.home.ConfigPath(), earlier, pair.Key, pair.Line).
				WithHint("keep one"))
		}
		lastSetOn[key] = pair.Line
		if _, known := home.SettingNamed(pair.Key); !known {
			c.add(Config, Warning, lang.Msg("%s:%d: %q is no setting, and has no effect", c.home.ConfigPath(), pair.Line, pair.Key).
				WithHint("ringi config get lists them"))
		}
	}
}
