package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/plugin"
	"ringi/internal/ui/scratch"
)

// callScenarios time all that a tool call waits for, and what the end of its turn waits for.
func callScenarios() (all []scenario) {
	for _, size := range []struct {
		name  string
		files int
	}{{"10,000", 10_000}, {"100,000", 100_000}} {
		all = append(all,
			scenario{name: "call/script, " + size.name + " files", target: 8, runs: 50, prepare: inRepository(size.files, (*client).timeScript)},
			scenario{name: "stop/after a script, " + size.name + " files", runs: 10, prepare: inRepository(size.files, (*client).timeStop)})
	}
	return append(all, scenario{name: "call/edit, 10,000 files", target: 8, prepare: inRepository(10_000, (*client).timeEdit)})
}

// inRepository commits that many files, approves 100 rules, and shows that the audit misses nothing there.
func inRepository(files int, timed func(*client) (time.Duration, error)) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		m.Env = m.Env.With("RINGI_TIME_SCALE", "1") // the real time limits
		routes, err := plugin.ReadRoutes(filepath.Dir(m.Bin))
		c := &client{machine: m, routes: routes}
		for n := 0; n < files && err == nil; n++ {
			err = m.Write(moduleFile(n), "export const a = 1;\n")
		}
		if err == nil {
			c.edit, err = typicalEdit(m)
		}
		if err == nil {
			err = errors.Join(m.ApproveRules(manyRules(100)), m.Commit())
		}
		if err == nil {
			err = c.plantBreaches(files)
		}
		return trial{timed: func() (time.Duration, error) { return timed(c) }}, err
	}
}

func moduleFile(n int) string { return fmt.Sprintf("src/m%d/f%d.ts", n/100, n) }

// A client sends each event to the hooks that hooks.json names for it, as Claude Code does.
type client struct {
	machine *scratch.Machine
	routes  plugin.Routes
	edit    fields

	calls   int
	running []*exec.Cmd // the hooks that it did not wait for
	replies []*strings.Builder
}

// send starts all the hooks of an event at once, and returns how long it had to wait.
func (c *client) send(name host.EventName, given fields) (waited time.Duration, err error) {
	sent := event(c.machine, name, given)
	var awaited []*exec.Cmd
	hooks := c.routes.Started(claude.Client{}.DecodeEvent(host.InputOf(gjson.Parse(sent))))
	start := time.Now()
	for _, hook := range hooks {
		cmd, reply := c.machine.Command(hook.Program, hook.Args...), &strings.Builder{}
		cmd.Stdin, cmd.Stdout, c.replies = strings.NewReader(sent), reply, append(c.replies, reply)
		if err := cmd.Start(); err != nil {
			return 0, err
		}
		if hook.Async {
			c.running = append(c.running, cmd)
		} else {
			awaited = append(awaited, cmd)
		}
	}
	for _, cmd := range awaited {
		err = errors.Join(err, cmd.Wait())
	}
	return time.Since(start), err
}

// settle waits for the hooks that are still running, and takes all the replies so far.
func (c *client) settle() (replies string, err error) {
	for _, cmd := range c.running {
		err = errors.Join(err, cmd.Wait())
	}
	for _, reply := range c.replies {
		replies += reply.String()
	}
	c.running, c.replies = nil, nil
	return replies, err
}

// call makes a tool call, and returns how long it waited for hooks.
func (c *client) call(tool fields, effect func() error) (time.Duration, error) {
	c.calls++
	given := fields{"tool_name": tool["tool_name"], "tool_input": tool["tool_input"], "tool_use_id": fmt.Sprint("toolu_", c.calls)}
	before, err := c.send(host.PreToolUse, given)
	err = errors.Join(err, effect())
	after, afterErr := c.send(host.PostToolUse, given)
	return before + after, errors.Join(err, afterErr)
}

func scriptCall(background bool) fields {
	return fields{"tool_name": "Bash", "tool_input": fields{"command": "python3 tools/generate.py", "run_in_background": background}}
}

// plantBreaches plays a turn in which scripts, MCP tools and background jobs break a rule in 20 files.
// It fails unless each is reported by the end of that turn.
func (c *client) plantBreaches(files int) error {
	const planted = 20
	_, err := c.send(host.UserPromptSubmit, fields{"prompt": "Generate the client."})
	fileOf := func(n int) string { return moduleFile((n+1)*files/planted - 1) }
	for n := range planted {
		plant := func() error { return c.machine.Append(fileOf(n), forbiddenSource) }
		var callErr error
		switch n % 3 {
		case 0:
			_, callErr = c.call(scriptCall(false), plant)
		case 1:
			_, callErr = c.call(scriptCall(true), func() error { return nil })
			callErr = errors.Join(callErr, plant())
		default:
			_, callErr = c.call(fields{"tool_name": "mcp__codegen__run", "tool_input": fields{}}, plant)
		}
		err = errors.Join(err, callErr)
	}
	_, stopErr := c.send(host.Stop, nil)
	replies, settleErr := c.settle()
	reported := 0
	for n := range planted {
		if strings.Contains(replies, fileOf(n)+":2 gains") {
			reported++
		}
	}
	if reported < planted {
		err = errors.Join(err, fmt.Errorf("%d of %d planted breaches were reported by the end of the turn", reported, planted))
	}
	_, againErr := c.send(host.Stop, nil)
	_, lastErr := c.settle()
	return errors.Join(err, stopErr, settleErr, againErr, lastErr)
}

// harmless settles a timed step, which must have met no objection.
func (c *client) harmless(waited time.Duration, err error) (time.Duration, error) {
	replies, settleErr := c.settle()
	if strings.Contains(replies, "permissionDecision") || strings.Contains(replies, "systemMessage") || strings.Contains(replies, " gains ") {
		err = errors.Join(err, silent(replies))
	}
	return waited, errors.Join(err, settleErr)
}

func (c *client) timeScript() (time.Duration, error) {
	return c.harmless(c.call(scriptCall(false), func() error { return c.machine.Append(moduleFile(0), "// generated\n") }))
}

func (c *client) timeEdit() (time.Duration, error) {
	return c.harmless(c.call(c.edit, func() error { return nil }))
}

func (c *client) timeStop() (time.Duration, error) {
	if _, err := c.timeScript(); err != nil {
		return 0, err
	}
	return c.harmless(c.send(host.Stop, nil))
}
