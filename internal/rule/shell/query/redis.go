package query

import (
	"slices"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

func (found *statements) redisClient(c sim.Command) {
	o := argv.Grammar{
		Valued:   "-h -p -s -a -u -n -r -i -d -t --user --pass --cacert --cacertdir --cert --key --sni --pattern --url --eval --rdb",
		Complete: true, Ordered: true,
	}.Parse(c.Args)
	words := o.Words()
	if o.Has("--cluster") && len(words) > 2 && words[0] == "call" {
		words = words[2:]
	}
	if len(words) == 0 {
		found.redis(c.Stdin())
		return
	}
	found.redisCommand(words)
}

// redis reads a command on each line.
func (found *statements) redis(source string) {
	for line := range strings.Lines(source) {
		if words := strings.Fields(line); len(words) > 0 {
			found.redisCommand(words)
		}
	}
}

func (found *statements) redisCommand(words []string) {
	flushes := func(script string) bool {
		script = strings.ToLower(script)
		return strings.Contains(script, "flushall") || strings.Contains(script, "flushdb")
	}
	if name := strings.ToLower(words[0]); scan.InList("flushall flushdb", name) || name == "eval" && slices.ContainsFunc(words[1:], flushes) {
		found.add(rule.Flush, words[0])
	}
}
