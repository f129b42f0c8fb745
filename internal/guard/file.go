package guard

import (
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell/sim"
)

// A change is a [Change] whose texts are read only if a rule needs them.
type change struct {
	path, from            string
	act                   rule.When
	before, after, origin toolcall.Text                   // origin is a moved file's text at its old path
	interim               bool                            // the call writes the file again later
	whole                 toolcall.Text                   // if not nil, all that the file holds afterwards, where after leaves something out
	switches              []sim.Switch                    // the changes of branch before it in a command line
	madeOnlyBy            func(toolcall.CommandTest) bool // see [toolcall.File]
}

// file judges one act of a call, if the file is in the project.
func (ev *evaluation) file(f toolcall.File) {
	if ev.Trace == nil && !ev.constrains(rule.OnFile) {
		return
	}
	path, within := ev.globs.rel(f.Path)
	switch {
	case f.Folder:
		ev.folder(f)
	case within:
		ch := change{path: path, act: f.Act, before: f.Before, after: f.After, interim: f.Interim, switches: f.Switches, madeOnlyBy: f.MadeOnlyBy}
		if from, ok := ev.globs.rel(f.From); ok && f.Moved && f.Writes() {
			ch.from, ch.origin = from, toolcall.OnDisk(f.From)
		}
		ev.change(ch)
	default:
		ev.step(lang.Msg("%s is outside the project, where its rules do not reach", text.VisibleLine(f.Path)))
	}
}

func (ev *evaluation) change(ch change) {
	ev.step(describeAct(ch.act, ch.path))
	for _, s := range ev.Rules {
		ev.match(s, part{on: rule.OnFile, change: ch})
	}
}

// fileTables lists the tables of the constraints that apply to files.
// An entry in them has a glob and the acts that it forbids, or else no acts and a scope.
func (ev *evaluation) fileTables() []snapshot.Table {
	var tables []snapshot.Table
	for _, s := range ev.Rules {
		for kind := range rule.Kinds() {
			if kind.AppliesOn(rule.OnFile) && s.Has(kind) {
				tables = append(tables, ev.tableOf(s, kind))
			}
		}
	}
	return tables
}
