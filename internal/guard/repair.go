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

func noteReported(s session.Session, path string) {
	// A lost note costs one refusal, which allow-once lifts.
	_ = reportedFile.Update(s, func(paths []string) []string { return append(paths, path) })
}

// withoutRepairs leaves out each `git restore` of a file that the audit reported, since it told the model to put that right.
func withoutRepairs(call hookio.Call, planned toolcall.Call) toolcall.Call {
	if !slices.ContainsFunc(planned.Files, func(f toolcall.File) bool { return f.Reverts }) {
		return planned
	}
	reported, _ := reportedFile.Read(call.Session()) // without it, nothing is excused
	planned.Files = slices.DeleteFunc(slices.Clone(planned.Files), func(f toolcall.File) bool {
		return f.Reverts && slices.ContainsFunc(reported, func(path string) bool { return project.Within(f.Path, path) })
	})
	return planned
}
