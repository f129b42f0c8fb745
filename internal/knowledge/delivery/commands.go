package delivery

import (
	"cmp"
	"slices"

	"ringi/internal/base/codec"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// A commandIndex lists the command patterns of every item's on, by program.
type commandIndex map[string]codec.Writer

func (commands commandIndex) add(d document, number int) {
	for _, written := range d.commands {
		parsed, _ := pattern.Parse(written) // it was checked with the item
		programs := parsed.Programs()
		if programs == nil {
			programs = []string{""}
		}
		for _, program := range programs {
			w := commands[program]
			w.Text(written)
			w.Int(number)
			commands[program] = w
		}
	}
}

func (commands commandIndex) store(entries map[string]string) {
	for program, w := range commands {
		entries[programKey+program], entries[anyCommandKey] = string(w), "1"
	}
}

func (ix *index) namesCommands() bool { return ix.Get(anyCommandKey) != "" }

// naming visits the documents whose on names a command.
func (ix *index) naming(command shell.Command, visit func(number int, written string)) {
	command.Managed = false // what holds for pytest is worth knowing for `uv run pytest` too
	matches := map[string]bool{}
	for r := codec.Reader(ix.Get(programKey+command.Key()) + ix.Get(programKey)); r.More(); {
		written, number := r.Text(), r.Int()
		if _, tried := matches[written]; !tried {
			parsed, err := pattern.Parse(written)
			matches[written] = err == nil && parsed.Match(command)
		}
		if matches[written] {
			visit(number, written)
		}
	}
}

// A named document is one whose on names a command of the event.
type named struct {
	selection
	doc int // its number among all the indexes
}

// addCommands adds the documents whose on names a command that was run or is foreseen. They may overdraw the turn's
// budget, and if there are too many even so, the ranking orders them.
func (p *plan) addCommands(on trigger, r ranking) {
	var found []named
	collect := func(commands []shell.Command, why cause) {
		for _, command := range commands {
			for i, ix := range r.parts {
				ix.naming(command, func(number int, written string) {
					found = append(found, named{selection{cause: why, detail: written}, r.starts[i] + number})
				})
			}
		}
	}
	if on.failed {
		collect(on.ran, onFailure)
	} else {
		collect(on.ran, onCommand)
	}
	collect(on.foreseen, onForeseen)
	found = slices.DeleteFunc(found, func(n named) bool { return n.doc >= len(r.scores) })
	slices.SortStableFunc(found, func(a, b named) int { return cmp.Compare(r.scores[b.doc], r.scores[a.doc]) })

	room, facts := turnLimit, 0
	for _, n := range found {
		if !route(r.routes[n.doc]).binds() {
			if facts++; facts > poolSize {
				continue
			}
		}
		d, ok := r.document(n.doc)
		if !ok || p.planned[d.Name] {
			continue
		}
		s := charged(d.header, n.cause, n.detail)
		// What a context got long before is worth saying again when it is needed, but only once.
		remind := n.cause == onFailure && p.log.of(d.Name).Cause != onFailure
		switch room -= s.cost; {
		case p.log.has(d.header) && !remind:
		case s.cost > 0 && (room < 0 && facts > 1 || s.cost > p.budget.leftInWindow()):
			p.withhold(d.header)
		default:
			p.force(s)
		}
	}
}
