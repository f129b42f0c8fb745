package guard

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// MatchRequiredRead objects if the agent has not read a required file in this context.
func (m *matcher) MatchRequiredRead() {
	for r, before := range m.unmetInContext() {
		file := text.VisibleLine(r.Path)
		if rule.HasWildcard(r.Path) || safefile.Exists(filepath.Join(m.Project.Root, r.Path)) {
			m.lack(r.row, Objection{}, lang.Msg("%s must be read before %s", file, before), lang.Msg("Read the whole of %s first.", file))
		} else if !m.globs.match(r.Path, m.part.change.path) { // it must be possible to create that file
			m.fail(lang.Errorf("a rule requires reading %s, which does not exist", file).WithHint("restore the file, or propose a change to the rule"))
		}
	}
}

// MatchRequiredSkill objects if the agent has not used a required skill in this context.
func (m *matcher) MatchRequiredSkill() {
	for r, before := range m.unmetInContext() {
		skill := text.VisibleLine(r.Skill)
		m.lack(r.row, Objection{}, lang.Msg("the skill %s must be used before %s", skill, before), lang.Msg("Use the skill %s first.", skill))
	}
}

// MatchRequiredTool objects if the agent has not used a required tool in this context.
func (m *matcher) MatchRequiredTool() {
	for r, before := range m.unmetInContext() {
		tool := text.VisibleLine(r.Tool)
		m.lack(r.row, Objection{}, lang.Msg("the tool %s must be used before %s", tool, before), lang.Msg("Use the tool %s first.", tool))
	}
}

// unmetInContext yields the requirements that this part of a call needs and the context lacks, each with what it holds up.
func (m *matcher) unmetInContext() iter.Seq2[requirement, lang.Message] {
	return func(yield func(requirement, lang.Message) bool) {
		for _, r := range m.neededInContext() {
			if m.Context.Has(func(u require.Use) bool { return m.meets(u, r.Constraint) }) {
				continue
			}
			before := lang.Msg("writing %s", text.VisibleLine(m.part.change.path))
			if gate := m.part.gate; gate != nil {
				if before = m.heldUp(r.Constraint); gate.IsStop() {
					cause, err := gate.Cause(r.need)
					if m.fail(err); cause == "" {
						continue
					}
				}
			}
			if !yield(r, before) {
				return
			}
		}
	}
}

func (m *matcher) neededInContext() (requirements []requirement) {
	if m.part.gate != nil {
		return m.gated()
	}
	ch := m.part.change
	for _, row := range m.table.Cued(snapshot.AtEdit) {
		if entry := m.table.Entry(row); entry.When&ch.act == 0 || !m.globs.covers(entry, ch.path) {
			continue
		}
		if r, ok := m.requirement(m.table, row); ok && m.partOnBranch(r.Constraint) {
			requirements = append(requirements, r)
		}
	}
	return requirements
}

// meets reports whether a use is what a constraint requires. Reading a skill's file is using it, as it is in some clients.
func (ev *evaluation) meets(u require.Use, c rule.Constraint) bool {
	switch {
	case c.Kind == rule.RequiredSkill && u.Kind == rule.RequiredRead:
		return strings.HasSuffix(u.Name, host.Folders{Skills: string(filepath.Separator) + "skills"}.SkillFile(c.Skill))
	case c.Kind != u.Kind:
		return false
	case c.Kind == rule.RequiredSkill:
		name, wanted := strings.ToLower(u.Name), strings.ToLower(strings.TrimPrefix(c.Skill, "/"))
		return name == wanted || strings.HasSuffix(name, ":"+wanted) // a plugin's skill
	case c.Kind == rule.RequiredTool:
		return host.Call{Name: u.Name, LosesHyphens: u.LosesHyphens}.IsNamed(strings.ToLower(c.Tool), rule.IgnoreCase.Match)
	}
	if rel, within := ev.globs.rel(u.Name); within && ev.globs.match(c.Path, rel) {
		return true
	}
	// The rule may name a link, as CLAUDE.md often is.
	named := filepath.Join(ev.Project.Root, c.Path)
	info, err := os.Lstat(named)
	return err == nil && (info.Mode()&fs.ModeSymlink != 0 || path.Base(c.Path) == filepath.Base(u.Name)) && project.Same(toolcall.Resolve(named), u.Name)
}

// edit applies the requirements that stand before a write. Unlike the constraints on files, only the guard can apply them.
func (ev *evaluation) edit(f toolcall.File) {
	if f.Act == rule.Read || !ev.constrains(rule.OnEdit) {
		return
	}
	judge := func(file toolcall.File) bool {
		if path, within := ev.globs.rel(file.Path); within {
			for _, s := range ev.Rules {
				ev.match(s, part{on: rule.OnEdit, change: change{path: path, act: file.Act, switches: f.Switches}})
			}
		}
		return Strongest(ev.objections) < rule.Deny
	}
	if !f.Folder {
		judge(f)
		return
	}
	var globs []string
	for table := range ev.requirementTables(rule.OnEdit) {
		for _, row := range table.Cued(snapshot.AtEdit) {
			if scope := table.Entry(row).Scope(nil); scope.Everywhere() {
				globs = append(globs, "**")
			} else {
				globs = append(globs, scope.Included()...)
			}
		}
	}
	ev.fail(f.Walk(func(folder string) bool {
		rel, within := ev.globs.rel(folder)
		return within && slices.ContainsFunc(globs, func(glob string) bool { return ev.globs.reaches(glob, rel) })
	}, judge))
}
