package doctor

import (
	"bytes"
	"cmp"
	"errors"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/check/dryrun"
	"ringi/internal/guard/compile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/knowledge/findings"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/bringover"
	"ringi/internal/review/job"
	"ringi/internal/review/upkeep"
)

func (e *examination) ledgers(workspace *review.Workspace) {
	for _, key := range workspace.Project.Keys() {
		if !e.repair(workspace.Store(key)) {
			return
		}
	}
	restored, lost := upkeep.RestoreTexts(workspace)
	for _, id := range restored {
		e.add(Ledger, Warning, lang.Msg("the stored text of %s was lost, and has been restored from its file", id))
	}
	if !e.failed(Ledger, lost) {
		for _, key := range workspace.Project.Keys() {
			e.recompile(key)
		}
	}
	e.syncFiles(workspace)
	e.journals(workspace.Project)
	for _, key := range workspace.Project.Keys() {
		if ledger, err := workspace.Ledger(key); !e.failed(Ledger, err) && len(ledger.Records()) > 0 {
			e.vetRules(workspace, key, ledger)
			e.summarize(key, ledger)
		}
	}
}

// repair restores a damaged ledger from its copy, and reports whether the ledger can now be read.
func (e *examination) repair(store approval.Store) bool {
	left, err := store.Inspect()
	if e.failed(Ledger, err) || left == nil {
		return err == nil
	}
	damage := *left.Damage
	if !left.Complete() {
		damage.Hint = lang.Msg("it cannot be repaired from its copy. Restore the folder from a backup, or run in a terminal: %s doctor --salvage", e.home.Command())
		return !e.failed(Ledger, &damage)
	}
	damage.Hint = lang.Message{}
	keptAs, err := store.Restore(left, approval.Ringi(approval.Upkeep))
	if err != nil {
		return !e.failed(Ledger, errors.Join(&damage, err))
	}
	e.add(Ledger, Warning, lang.Msg("%s\nIt has been repaired, and nothing was lost.%s", &damage, Kept(keptAs)))
	return true
}

// Kept says where the damaged ledger file was moved. It is empty if there was no such file.
func Kept(path string) lang.Message {
	if path == "" {
		return lang.Message{}
	}
	return lang.Msg(" The damaged file is kept as %s", path)
}

// Describe lists what would be lost and what would remain, for a person to read before accepting a partial repair.
func Describe(left *approval.Salvage, l lang.Language) string {
	const mostShown = 20
	lines := []string{l.Sprintf("%s is damaged.", left.Damage.File)}
	if left.Missing > 0 {
		lines = append(lines, l.Sprintf("Entries that are gone: %d", left.Missing))
	}
	if len(left.Dropped) > 0 {
		lines = append(lines, l.Sprintf("Lines that would be dropped: %d", len(left.Dropped)))
	}
	for _, unread := range left.Dropped[:min(len(left.Dropped), mostShown)] {
		lines = append(lines, l.Sprintf("  line %d: %s", unread.Number, text.Clip(text.VisibleLine(unread.Text), 300)))
	}
	var inForce, others []string
	for _, r := range left.Ledger.Records() {
		if v := r.InForce(); v != nil {
			inForce = append(inForce, l.Sprintf("%s (version %d)", r.ID, v.Number))
		} else {
			others = append(others, l.Sprintf("%s (%s)", r.ID, r.Latest().State))
		}
	}
	list := func(names []string) string { return cmp.Or(strings.Join(names, ", "), l.Translate("nothing")) }
	return strings.Join(append(lines, "",
		l.Sprintf("In force afterwards: %s", list(inForce)),
		l.Sprintf("Not in force: %s", list(others)), "",
		l.Translate("A lost entry may be an approval, a rejection or a retirement. Check these lists, and afterwards decide again on any item that is wrong.")), "\n")
}

// recompile compares the snapshot with a new one, since the guard checks only the parts that it reads.
func (e *examination) recompile(key project.Key) {
	path := snapshot.Path(e.home, key)
	_, openErr := snapshot.Open(e.home, key)
	before, _ := safefile.ReadIfExists(path) // an unreadable file counts as different
	if e.probeTime.IsZero() {
		_, err := compile.Open(e.home, key) // the home is read-only, so compile in memory as the guard would
		e.failed(Snapshot, err)
		return
	}
	if e.failed(Snapshot, compile.Snapshot(e.home, key)) || errors.Is(openErr, snapshot.ErrStale) {
		return
	}
	if after, err := safefile.ReadIfExists(path); !e.failed(Snapshot, err) && !bytes.Equal(before, after) {
		e.add(Snapshot, Warning, lang.Msg("%s was missing or damaged, and has been compiled again from the ledger", path))
	}
}

func (e *examination) syncFiles(workspace *review.Workspace) {
	jobs := func() (count int) {
		for _, key := range workspace.Project.Keys() {
			count += len(job.Unfinished(workspace, key))
		}
		return count
	}
	before := jobs()
	ignored, err := upkeep.Run(workspace)
	e.failed(Files, err)
	if finished := before - jobs(); finished > 0 {
		e.add(Files, Warning, lang.Msg("finished writing the files of interrupted decisions: %d", finished))
	}
	if offer, found := bringover.Find(workspace); found {
		e.add(Ledger, Warning, offer.Notice(e.home))
	}
	for _, file := range upkeep.PackageFiles(workspace, workspace.Project.Root) {
		e.add(Files, Warning, lang.Msg("%s", file.Why))
	}
	for _, file := range ignored {
		level := Problem
		if file.Decided {
			level = Warning
		}
		e.add(Files, level, lang.Msg("%s", file.Why))
	}
}

// vetRules finds the rules that are in force but would be refused today, such as one with pasted punctuation.
func (e *examination) vetRules(workspace *review.Workspace, key project.Key, ledger *approval.Ledger) {
	for _, r := range ledger.Records() {
		if r.InForce() == nil || !r.Kind.Traits().Enforced {
			continue
		}
		// A text that cannot be read is reported with the ledger.
		if it, err := workspace.Read(review.Record{Record: r, Key: key}, r.InForce()); err == nil {
			e.failed(Ledger, dryrun.Vet(it))
		}
	}
}

func (e *examination) summarize(key project.Key, ledger *approval.Ledger) {
	var inForce, pending int
	var latest time.Time
	for _, r := range ledger.Records() {
		if r.InForce() != nil {
			inForce++
		}
		if r.Pending() != nil {
			pending++
		}
		for _, entry := range r.History {
			if entry.Time.After(latest) {
				latest = entry.Time
			}
		}
	}
	e.add(Ledger, OK, lang.Msg("%d in force, %d waiting: %s", inForce, pending, key.Dir(e.home)))
	if now := e.home.Now(); latest.Sub(now) > time.Hour {
		e.add(Clock, Warning, lang.Msg("the clock says %s, but the ledger has an entry of %s\nRules hold as before; only what expires is affected.",
			now.Format(time.DateTime), latest.In(now.Location()).Format(time.DateTime)))
	}
}

// journals checks the findings and the refresh tasks. One damaged line makes a whole journal unreadable.
func (e *examination) journals(p project.Project) {
	_, err := findings.Load(e.home, p)
	e.failed(Journals, err)
	_, err = refresh.Queue{Home: e.home, Project: p}.Tasks()
	e.failed(Journals, err)
}
