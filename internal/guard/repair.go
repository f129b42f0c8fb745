package guard

import (
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
)

// reportedFile lists the files that the audit has reported in a session.
const reportedFile = "reported"

func noteReported(session home.Session, path string) {
	paths, _ := session.Read(reportedFile) // a lost note costs one refusal, which allow-once lifts
	_ = session.Write(reportedFile, append(paths, path+"\x00"...))
}

// withoutRepairs leaves out each `git restore` of a file that the audit reported, since it told the model to put that right.
func withoutRepairs(call hookio.Call, planned toolcall.Call) toolcall.Call {
	if !slices.ContainsFunc(planned.Files, func(f toolcall.File) bool { return f.Reverts }) {
		return planned
	}
	paths, _ := call.Session().Read(reportedFile) // without it, nothing is excused
	reported := strings.FieldsFunc(string(paths), func(r rune) bool { return r == 0 })
	planned.Files = slices.DeleteFunc(slices.Clone(planned.Files), func(f toolcall.File) bool {
		return f.Reverts && slices.ContainsFunc(reported, func(path string) bool { return project.Within(f.Path, path) })
	})
	return planned
}
