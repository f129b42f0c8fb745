package replay

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/shell"

	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/host/claude/simulate"
	"ringi/internal/host/clients"
	"ringi/internal/host/plugin"
)

// send gives an event to the hooks named in the step's header. If it names none, hooks.json decides.
func (r *run) send(s step) error {
	words := strings.Fields(s.arg)
	name, data := host.EventName(words[0]), r.expand(s.body)
	if !s.has("raw") {
		if data = cmp.Or(strings.TrimSpace(data), "{}"); !gjson.Valid(data) || data[0] != '{' {
			return lang.Errorf("the event is not a JSON object").WithHint("check its quotes, commas and braces")
		}
		data = r.Event(name, data)
	}
	raw := host.InputOf(gjson.Parse(data))
	client := clients.Sender(r.Env, raw, gjson.Valid(data))
	event := client.DecodeEvent(raw)
	event.Name = name
	hooks, err := r.hooksFor(event, words[1:], s.has("raw"))
	if err != nil {
		return err
	}
	if err := r.checkConfined(event.Cwd); err != nil {
		return err
	}
	r.output = ""
	for _, hook := range hooks {
		reply, err := r.Hook(hook, data)
		if err != nil {
			return err
		}
		if client != clients.Default() {
			reply = simulate.AsOwn(name, reply)
		}
		r.output += r.unexpand(simulate.Describe(name, reply))
	}
	if !r.replyFollows(s) {
		r.compare(s, "", r.output)
	}
	return nil
}

// hooksFor lists the hooks to run. An event or a hook that is not in hooks.json is an error:
// a misspelled name would otherwise look like a hook that had nothing to say.
func (r *run) hooksFor(event host.Event, named []string, raw bool) ([]string, error) {
	routes, err := plugin.ReadRoutes(filepath.Dir(r.Bin))
	if err != nil {
		return nil, err
	}
	for _, name := range named {
		if all := routes.Programs(); !slices.Contains(all, name) {
			return nil, lang.Errorf("%q is not a hook", name).WithHint("name one of: %s", strings.Join(all, ", "))
		}
	}
	if _, known := routes.Hooks[event.Name]; !known && !raw {
		return nil, lang.Errorf("no hook answers the event %q", event.Name).
			WithHint("spell it as Claude Code does, like PreToolUse")
	}
	if len(named) > 0 {
		return named, nil
	}
	return routes.For(event), nil
}

// command runs ringi with the step's arguments. If no reply section follows, it only has to succeed.
func (r *run) command(s step) error {
	args, err := shell.Fields(s.arg, func(name string) string { return r.expand("${" + name + "}") })
	if err != nil {
		return err
	}
	if len(args) == 0 || !slices.Contains(runnable(), args[0]) {
		return lang.Errorf("a fixture cannot run %q", s.arg).WithHint("it may run: %s", strings.Join(runnable(), ", "))
	}
	var paths []string
	for _, arg := range args {
		paths = append(paths, arg, arg[strings.IndexByte(arg, '=')+1:])
	}
	if err := r.checkConfined(paths...); err != nil {
		return err
	}
	out, code, err := r.Ringi(args...)
	if r.output = r.unexpand(out); code != 0 {
		r.output += fmt.Sprintf("exit %d\n", code)
	}
	if code != 0 && !r.replyFollows(s) {
		return lang.Errorf("the command failed:\n%s", r.output)
	}
	return err
}
