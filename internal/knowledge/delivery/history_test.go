package delivery

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
)

// A history performs random actions, and tracks what may be shown without asking the ledger or the findings. Each text has
// a unique marker.
type history struct {
	fixture
	rand     *rand.Rand
	markers  int
	slots    []*slot
	claims   []*claim
	files    map[string]string
	contexts map[string]map[string]bool // the markers that each holds
	seen     map[string]int             // what the history has exercised
}

// A slot is one id in one ledger.
type slot struct {
	key      project.Key
	kind     item.Kind
	id       string
	versions []item.Item
	inForce  string // a marker
}

type claim struct {
	id                    findings.ID
	marker, file, content string
	subject               string
	side, against         *claim
	withdrawn, replaced   bool
}

var (
	topics     = []string{"invoice rounding", "webhook retries", "経費精算の締め日"}
	markerForm = regexp.MustCompile(`mark\d+x`)
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (h *history) marker() string {
	h.markers++
	return fmt.Sprintf("mark%dx", h.markers)
}

func (h *history) newVersion(s *slot) item.Item {
	words := pick(h.rand, topics...) + " " + h.marker()
	front := "title: " + words + pick(h.rand, "", "\nscope: src/**")
	switch s.kind {
	case item.Skill:
		front = "name: " + s.id + "\ndescription: " + words
	case item.Agent:
		front = "name: " + s.id + "\ntools: Read\ndescription: " + words
	case item.Preference:
		front = "title: " + words
	default:
	}
	it := h.item(s.kind, s.id, front, "Body: "+words)
	s.versions = append(s.versions, it)
	return it
}

// actOnItem tries any act on any version, by a person or by an agent. Many are refused, and then nothing may change.
func (h *history) actOnItem() {
	s := pick(h.rand, h.slots...)
	act := pick(h.rand, approval.Propose, approval.Propose, approval.Propose, approval.Draft, approval.Withdraw, approval.Expire,
		approval.Approve, approval.Approve, approval.Approve, approval.Revert, approval.Reject, approval.Retire, approval.Erase)
	if len(s.versions) == 0 || (act == approval.Propose || act == approval.Draft) && h.rand.IntN(4) > 0 {
		h.newVersion(s)
	}
	it := pick(h.rand, s.versions[len(s.versions)-1], s.versions[len(s.versions)-1], pick(h.rand, s.versions...))
	actor := pick(h.rand, person, person, person, agent)
	err := approval.Open(h.Home, s.key).Update(func(tx *approval.Tx) error { return tx.AddText(it, approval.Entry{Act: act, Actor: actor}) })
	if err != nil {
		return
	}
	h.seen[string(act)]++
	switch marker := markerForm.FindString(it.Text); {
	case (act == approval.Approve || act == approval.Revert) && actor == person:
		s.inForce = marker
	case marker == s.inForce && (act == approval.Retire || act == approval.Erase):
		s.inForce = ""
	}
}

func (h *history) addFinding() {
	c := &claim{marker: h.marker(), file: pick(h.rand, "src/a.go", "src/b.go"), subject: h.marker()[1:]}
	c.side, c.content = c, h.files[c.file]
	var link findings.Link
	var earlier *claim
	relation := pick(h.rand, "new", "confirms", "replaces", "contradicts")
	if len(h.claims) > 0 && relation != "new" {
		earlier = pick(h.rand, h.claims...)
		c.subject = earlier.subject
		*map[string]*findings.ID{"confirms": &link.Confirms, "replaces": &link.Replaces, "contradicts": &link.Contradicts}[relation] = earlier.id
	}
	f, err := h.writer().Add(findings.Draft{
		Subject: c.subject, Claim: "Body: " + pick(h.rand, topics...) + " " + c.marker, Evidence: []string{c.file}, Dir: h.Root, Link: link,
	})
	if err != nil {
		return
	}
	h.seen[relation]++
	switch {
	case link.Confirms != "":
		c.side = earlier.side
	case link.Contradicts != "":
		c.against = earlier.side
	case link.Replaces != "":
		for _, other := range h.claims {
			other.replaced = other.replaced || other.side == earlier.side && !other.withdrawn
		}
	}
	c.id, h.claims = f.ID, append(h.claims, c)
}

func (h *history) withdrawOrRestore() {
	if len(h.claims) == 0 {
		return
	}
	c := pick(h.rand, h.claims...)
	if c.active() && h.writer().Withdraw(c.id) == nil {
		c.withdrawn = true
	} else if !c.active() && h.writer().Restore(c.id) == nil {
		c.withdrawn, c.replaced = false, false
	}
}

func (h *history) changeFile() {
	file := pick(h.rand, "src/a.go", "src/b.go")
	h.files[file] = pick(h.rand, "one\n", "two\n")
	h.Write(file, h.files[file])
}

func (c *claim) active() bool { return !c.withdrawn && !c.replaced }

// allowed is the markers that may be shown now.
func (h *history) allowed() []string {
	var markers []string
	for _, s := range h.slots {
		if s.inForce != "" {
			markers = append(markers, s.inForce)
		}
	}
	sound := func(c *claim) bool {
		contradicted := slices.ContainsFunc(h.claims, func(other *claim) bool {
			return other.active() && (c.side.against == other.side || other.side.against == c.side)
		})
		return c.active() && !contradicted && c.content == h.files[c.file]
	}
	for i, c := range h.claims {
		if sound(c) && !slices.ContainsFunc(h.claims[i+1:], func(newer *claim) bool { return newer.subject == c.subject && newer.side != c.side && sound(newer) }) {
			markers = append(markers, c.marker)
		}
	}
	return markers
}

// searchAll asks for every topic, so the results are exactly what is allowed.
func (h *history) searchAll() {
	results, err := Search(h.Home, h.Project(), strings.Join(topics, " "), 1000)
	require.NoError(h.t, err)
	found := markerForm.FindAllString(fmt.Sprint(results), -1)
	require.ElementsMatch(h.t, h.allowed(), slices.Compact(found))
}

func (h *history) deliver() {
	name := pick(h.rand, "", "a1", "a2")
	c := h.conversation("s").with(fields{"agent_id": name})
	if h.contexts[name] == nil {
		h.contexts[name] = map[string]bool{}
	}
	var context string
	switch h.rand.IntN(6) {
	case 0:
		context, h.contexts[name] = c.start("compact"), map[string]bool{}
	case 1:
		context = c.read("src/a.go")
	case 2:
		context = c.start("resume") + c.send(host.SubagentStart, nil)
	default:
		context = c.ask(pick(h.rand, topics...) + pick(h.rand, "", " in src/b.go", fmt.Sprintf(" mark%dx", h.rand.IntN(h.markers+1))))
	}
	allowed, held := h.allowed(), h.contexts[name]
	require.Subset(h.t, allowed, markerForm.FindAllString(context, -1), context)
	require.LessOrEqual(h.t, strings.Count(context, ".go)\n"), findings.MostAtOnce, context)
	for marker := range held {
		held[marker] = held[marker] && slices.Contains(allowed, marker) // what was retracted may be sent again
	}
	for _, body := range regexp.MustCompile(`Body: .*`).FindAllString(context, -1) {
		marker := markerForm.FindString(body)
		require.False(h.t, held[marker], "sent twice: %s", context)
		held[marker] = true
		h.seen["delivered"]++
	}
}

func TestNothingUnapprovedStaleOrContradictedIsEverShown(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := &history{
				fixture: newFixture(t), rand: rand.New(rand.NewPCG(seed, 1)), seen: seen,
				files: map[string]string{"src/a.go": "one\n", "src/b.go": "one\n"}, contexts: map[string]map[string]bool{},
			}
			for file, content := range h.files {
				h.Write(file, content)
			}
			for _, kind := range slices.DeleteFunc(item.Kinds(), func(k item.Kind) bool { return k.Traits().Delivery == item.NotDelivered }) {
				h.slots = append(h.slots, &slot{key: pick(h.rand, h.Project().Key, project.Personal), kind: kind, id: "my-" + string(kind)})
			}
			for range 80 {
				for range 3 {
					h.actOnItem()
				}
				pick(h.rand, h.addFinding, h.addFinding, h.withdrawOrRestore, h.changeFile, h.actOnItem, h.actOnItem)()
				h.deliver()
				h.searchAll()
			}
		})
	}
	for what := range strings.FieldsSeq("draft propose withdraw expire approve revert reject retire erase new confirms replaces contradicts delivered") {
		require.Positive(t, seen[what], "no history had: %s", what)
	}
}
