package delivery

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"ringi/internal/approval"
	"ringi/internal/base/codec"
	"ringi/internal/base/diskhash"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
	"ringi/internal/knowledge/search"
)

// indexFormat changes with the layout of an index or of a document.
const indexFormat = "9"

// formats starts each stamp and each content digest, so that an index of another version is rebuilt.
const formats = indexFormat + "." + search.Version + "."

// The keys of an index, in addition to those that package search stores in it.
const (
	stampKey         = "S"
	alwaysKey        = "A" // the numbers and headers of the rules that apply everywhere, in the order of delivery
	generalKey       = "G" // likewise, of the facts with no scope
	skillsKey        = "K" // and of the skills
	generalSizeKey   = "Z" // the sum of the sizes of those facts
	routesKey        = "R" // one route for each document
	numberKey        = "D" // and an id: the number of its document
	documentKey      = "P" // and a number
	anyCommandKey    = "Y" // present if there is a programKey
	programKey       = "X" // and a program, or nothing for a glob: see commandIndex
	placeKey         = "F" // and a folder or a file: see pathIndex
	headersKey       = "C" // one header for each document
	contentDigestKey = "E" // a digest of those headers
	outdatedKey      = "O" // in a delta: the documents that were removed
)

// A source is a ledger or a journal of findings, from which an index is derived.
type source struct {
	file      string
	indexFile string
	under     string // for a project around the checkout, the way down to the checkout
	personal  bool
	findings  bool
	// load calls wanted with the header of each document that may be sent, and reads those that it accepts.
	load func(wanted func(header) bool) ([]document, error)
}

func ledgerSource(h home.Home, key project.Key) source {
	load := func(wanted func(header) bool) (documents []document, problems error) {
		store := approval.Open(h, key)
		ledger, err := store.Load()
		if err != nil {
			return nil, err
		}
		for _, r := range ledger.Records() {
			if v := r.InForce(); v == nil || r.Kind.Traits().Delivery == item.NotDelivered || !wanted(header{Name: Name{ID: string(r.ID)}, Kind: v.Proposal.Kind, Version: v.Digest.Short()}) {
				continue
			}
			if verified, err := store.Verify(ledger, r.ID); err != nil {
				problems = errors.Join(problems, err)
			} else {
				documents = append(documents, documentOfItem(verified))
			}
		}
		return documents, problems
	}
	return source{file: key.Ledger(h), indexFile: indexPath(h, key), personal: key == project.Personal, load: load}
}

func findingsSource(h home.Home, p project.Project) source {
	load := func(wanted func(header) bool) ([]document, error) {
		all, err := findings.Load(h, p)
		if err != nil {
			return nil, err // the line that cannot be read may be a withdrawal
		}
		var documents []document
		for _, f := range all.Active() {
			if found := documentOfFinding(all, f); len(all.Contradictions(f.ID)) == 0 && wanted(found.header) {
				documents = append(documents, found)
			}
		}
		return documents, nil
	}
	return source{file: findings.Log(h, p), indexFile: filepath.Join(p.Key.Dir(h), "findings.index"), findings: true, load: load}
}

func indexPath(h home.Home, key project.Key) string {
	return filepath.Join(key.Dir(h), "delivery.index")
}

// DropIndex deletes the only copies that delivery keeps of a ledger's texts. They are made again when needed.
func DropIndex(h home.Home, key project.Key) error {
	var err error
	for _, file := range append(outerIndexFiles(h, key), indexPath(h, key), indexPath(h, key)+deltaSuffix) {
		err = errors.Join(err, safefile.Remove(file))
	}
	return err
}

// An index holds the documents of one source, ready to be looked up by id, path or words.
type index struct {
	source
	*diskhash.Table
	stamp   string   // of the source; "" if there is none, and for a delta
	problem error    // why some of the source is missing here
	opened  *os.File // nil for an index in memory

	delta        *index         // what was added since the index was built, or nil
	outdated     map[string]int // what was removed since: the number of each id's document
	outdatedSize int            // of the facts with no scope among those
}

// openIndex trusts the stored index if one stat shows that its source has not changed.
func openIndex(src source) *index {
	ix := &index{source: src, Table: &diskhash.Table{}}
	info, err := os.Stat(src.file)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			ix.problem = err
		}
		return ix
	}
	ix.stamp = formats + strconv.FormatInt(info.Size(), 36) + "." + strconv.FormatInt(info.ModTime().UnixNano(), 36)
	if ix.open(); ix.Get(stampKey) != ix.stamp && !ix.applyDelta() {
		ix.rebuild()
	}
	return ix
}

func (ix *index) open() {
	var err error
	if ix.opened, err = os.Open(ix.indexFile); err == nil {
		if info, err := ix.opened.Stat(); err == nil {
			ix.Table = diskhash.Open(ix.opened, info.Size())
		}
	}
}

// rebuild reads the source after its stamp was taken, so a write in between only costs another rebuild.
func (ix *index) rebuild() {
	if ix.outdated, ix.outdatedSize = nil, 0; ix.delta != nil {
		ix.delta.close()
	}
	var documents []document
	documents, ix.problem = ix.load(func(header) bool { return true })
	ix.fill(entriesOf(documents, ix.stamp))
	_ = safefile.Remove(ix.indexFile + deltaSuffix) // it belongs to the old index, and would be ignored
}

// fill replaces the index with new entries, in memory and on disk.
func (ix *index) fill(entries map[string]string) {
	ix.close()
	data := diskhash.Encode(entries)
	ix.Table = diskhash.Open(bytes.NewReader(data), int64(len(data)))
	if ix.problem == nil { // a repair need not change the stamp
		_ = safefile.WriteDerived(ix.indexFile, data) // without it the next call is slower, and no less right
	}
}

func (ix *index) damaged() bool { return ix.Err() != nil || ix.delta != nil && ix.delta.damaged() }

// close leaves the index empty.
func (ix *index) close() {
	if ix.opened != nil {
		_ = ix.opened.Close() // only read
	}
	ix.opened, ix.Table = nil, &diskhash.Table{}
}

func entriesOf(documents []document, stamp string) map[string]string {
	slices.SortStableFunc(documents, func(a, b document) int { return byRank(a.header, b.header) })
	searchable := make([]search.Document, len(documents))
	for i, d := range documents {
		searchable[i] = d.searchable()
	}
	entries := search.Build(searchable)
	var all, rules, facts, skills codec.Writer
	routes, placed, commands, generalSize := make([]byte, len(documents)), pathIndex{}, commandIndex{}, 0
	for i, d := range documents {
		entries[numberKey+d.ID], entries[documentKey+strconv.Itoa(i)] = strconv.Itoa(i), d.encode()
		d.write(&all)
		commands.add(d, i)
		if d.Kind == item.Skill {
			skills.Int(i)
			d.write(&skills)
		}
		switch routes[i] = byte(d.Route); d.Route {
		case always:
			rules.Int(i)
			d.write(&rules)
		case general:
			facts.Int(i)
			d.write(&facts)
			generalSize += d.Size
		default:
			placed.add(d, i)
		}
	}
	placed.store(entries)
	commands.store(entries)
	entries[stampKey], entries[routesKey], entries[skillsKey] = stamp, string(routes), string(skills)
	entries[alwaysKey], entries[generalKey], entries[generalSizeKey] = string(rules), string(facts), strconv.Itoa(generalSize)
	entries[headersKey], entries[contentDigestKey] = string(all), formats+text.Digest(all)
	return entries
}

// byRank puts rules first, and within a section the higher priority.
func byRank(a, b header) int {
	return cmp.Or(cmp.Compare(sectionOf(a.Kind), sectionOf(b.Kind)), cmp.Compare(b.Priority, a.Priority))
}

func (ix *index) document(id string) (document, bool) {
	number, err := strconv.Atoi(ix.Get(numberKey + id))
	if err != nil {
		return document{}, false
	}
	return ix.documentAt(number)
}

func (ix *index) documentAt(number int) (document, bool) {
	stored := ix.Get(documentKey + strconv.Itoa(number))
	d := readDocument(codec.Reader(stored), ix.personal)
	if _, gone := ix.outdated[d.ID]; gone {
		return document{}, false
	}
	return d, stored != ""
}

// listed visits a list in which each header follows the number of its document.
func (ix *index) listed(list string, visit func(number int, h header)) {
	for r := codec.Reader(list); r.More(); {
		number, h := r.Int(), readHeader(&r, ix.personal)
		if _, gone := ix.outdated[h.ID]; !gone {
			visit(number, h)
		}
	}
}

func (ix *index) headers(list string, visit func(header)) {
	for r := codec.Reader(list); r.More(); {
		h := readHeader(&r, ix.personal)
		if _, gone := ix.outdated[h.ID]; !gone {
			visit(h)
		}
	}
}
