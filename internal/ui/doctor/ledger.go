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
	"ringi/internal/guard/compile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/knowledge/findings"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/job"
	"ringi/internal/review/upkeep"
)

func (c *checkup) ledgers(workspace *review.Workspace) {
	for _, key := range workspace.Project.Keys() {
		if !c.repair(workspace.Store(key)) {
			return
		}
	}
	mended, lost := upkeep.RestoreTexts(workspace)
	for _, id := range mended {
		c.add(Ledger, Warning, lang.Msg("the stored text of %s was lost, and has been restored from its file", id))
	}
	if !c.failed(Ledger, lost) {
		for _, key := range workspace.Project.Keys() {
			c.recompile(key)
		}
	}
	c.tend(workspace)
	c.journals(workspace.Project)
	for _, key := range workspace.Project.Keys() {
		if ledger, err := workspace.Ledger(key); !c.failed(Ledger, err) && len(ledger.Records()) > 0 {
			c.tally(key, ledger)
		}
	}
}

// repair reports whether the ledger can be read afterwards.
func (c *checkup) repair(store approval.Store) bool {
	left, err := store.Inspect()
	if c.failed(Ledger, err) || left == nil {
		return err == nil
	}
	damage := *left.Damage
	if !left.Whole() {
		damage.Hint = lang.Msg("its copy cannot make up for that. Restore the folder from a backup, or run in a terminal: %s doctor --salvage", c.home.Command())
		return !c.failed(Ledger, &damage)
	}
	damage.Hint = lang.Message{}
	keptAs, err := store.Restore(left, approval.Ringi(approval.Upkeep))
	if err != nil {
		return !c.failed(Ledger, errors.Join(&damage, err))
	}
	c.add(Ledger, Warning, lang.Msg("%s\nIt has been repaired, and nothing was lost.%s", &damage, Kept(keptAs)))
	return true
}

// Kept says where a damaged ledger was put, if there was one to put.
func Kept(path string) lang.Message {
	if path == "" {
		return lang.Message{}
	}
	return lang.Msg(" The damaged file is kept as %s", path)
}

// Describe is what a person must read before accepting a salvage that is not whole.
func Describe(left *approval.Salvage, l lang.Language) string {
	const mostShown = 20
	lines := []string{l.Sprintf("%s is damaged.", left.Damage.File)}
	if left.Missing > 0 {
		lines = append(lines, l.Sprintf("Entries that are gone: %d", left.Missing))
	}
	if len(left.Unread) > 0 {
		lines = append(lines, l.Sprintf("Lines that would be dropped: %d", len(left.Unread)))
	}
	for _, unread := range left.Unread[:min(len(left.Unread), mostShown)] {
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
		l.Translate("What is lost may be an approval, a rejection or a retirement: look for it in these lists, and decide again afterwards.")), "\n")
}

// recompile compares the snapshot with a new one, since the guard checks only the parts that it reads.
func (c *checkup) recompile(key project.Key) {
	path := snapshot.Path(c.home, key)
	_, openErr := snapshot.Open(c.home, key)
	before, _ := safefile.ReadIfExists(path) // what cannot be read differs
	if c.probed.IsZero() {
		_, err := compile.Open(c.home, key) // as the guard does, where nothing can be stored
		c.failed(Snapshot, err)
		return
	}
	if c.failed(Snapshot, compile.Snapshot(c.home, key)) || errors.Is(openErr, snapshot.ErrStale) {
		return
	}
	if after, err := safefile.ReadIfExists(path); !c.failed(Snapshot, err) && !bytes.Equal(before, after) {
		c.add(Snapshot, Warning, lang.Msg("%s was missing or damaged, and has been compiled again from the ledger", path))
	}
}

func (c *checkup) tend(workspace *review.Workspace) {
	jobs := func() (count int) {
		for _, key := range workspace.Project.Keys() {
			count += len(job.Unfinished(workspace, key))
		}
		return count
	}
	before := jobs()
	strays, err := upkeep.Run(workspace)
	c.failed(Files, err)
	if finished := before - jobs(); finished > 0 {
		c.add(Files, Warning, lang.Msg("brought the files in line with decisions that were cut short: %d", finished))
	}
	for _, stray := range strays {
		level := Problem
		if stray.Decided {
			level = Warning
		}
		c.add(Files, level, lang.Msg("%s", stray.Why))
	}
}

func (c *checkup) tally(key project.Key, ledger *approval.Ledger) {
	var inForce, pending int
	var latest time.Time
	for _, r := range ledger.Records() {
		if r.InForce() != nil {
			inForce++
		}
		if r.Pending() != nil {
			pending++
		}
		for _, e := range r.History {
			if e.Time.After(latest) {
				latest = e.Time
			}
		}
	}
	c.add(Ledger, OK, lang.Msg("%d in force, %d waiting: %s", inForce, pending, key.Dir(c.home)))
	if now := c.home.Now(); latest.Sub(now) > time.Hour {
		c.add(Clock, Warning, lang.Msg("the clock says %s, but the ledger has an entry of %s\nRules hold as before; only what expires is affected.",
			now.Format(time.DateTime), latest.In(now.Location()).Format(time.DateTime)))
	}
}

// journals reads the records that need no approval, since one damaged line keeps all of a journal back.
func (c *checkup) journals(p project.Project) {
	_, err := findings.Load(c.home, p)
	c.failed(Journals, err)
	_, err = refresh.Queue{Home: c.home, Project: p}.Tasks()
	c.failed(Journals, err)
}
