package claude

import (
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/process"
)

// attendance says whether a person is known to be at the session, or known not to be.
//
// Under an app's entrypoint, Claude Code says that one is there. But `claude -p` keeps an entrypoint that it inherits,
// and only its arguments then tell it from the app's own process.
func attendance(env home.Env) (attended, headless bool) {
	said, entrypoint := env.Get(attendedVariable), env.Get(entrypointVariable)
	if said != "1" || entrypoint == "cli" || entrypoint == "" || env.Get(processVariable) == "" {
		return said == "1", said == "0"
	}
	pid, _ := strconv.Atoi(env.Get(processVariable))
	args, _ := process.Args(pid) // without them, nothing is known
	return attendanceByArgs(args)
}

// attendanceByArgs counts on an app to stream its prompts in. With -p, it must also take the dialogs.
func attendanceByArgs(args []string) (attended, headless bool) {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	var words []string
	for _, arg := range args {
		words = append(words, strings.SplitN(arg, "=", 2)...)
	}
	format := slices.Index(words, "--input-format") + 1
	streams := format > 0 && format < len(words) && words[format] == "stream-json"
	prints := slices.ContainsFunc(words, func(word string) bool { return slices.Contains([]string{"-p", "-cp", "-pc", "--print"}, word) })
	attended = streams && (!prints || hasAnyWord(words, "--permission-prompt-tool", "--sdk-url"))
	return attended, prints && !attended
}
