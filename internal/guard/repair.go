package guard

import (
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
)

// reportedFile lists the files that the audit has reported in a session.
var reportedFile = session.NewFile[[]string]("reported")

func rememberReported(s session.Session, path string) {
	// If this fails, a later `git restore` of the file is refused, and allow-once can let it through.
	_ = reportedFile.Update(s, func(paths []string) []string { return append(paths, path) })
}

// withoutRepairs leaves out each `git restore` of a file that the audit reported, since the audit told the agent to undo that change.
func withoutRepairs(call hookio.Invocation, planned toolcall.Analysis) toolcall.Analysis {
	if !slices.ContainsFunc(planned.Files, func(f toolcall.File) bool { return f.Reverts }) {
		return planned
	}
	reported, _ := reportedFile.Read(call.Session()) // if it cannot be read, every restore is judged
	planned.Files = slices.DeleteFunc(slices.Clone(planned.Files), func(f toolcall.File) bool {
		return f.Reverts && slices.ContainsFunc(reported, func(path string) bool { return project.Within(f.Path, path) })
	})
	return planned
}
