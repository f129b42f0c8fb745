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
	"ringi/internal/knowledge/findings"
	"ringi/internal/knowledge/search"
)

// indexFormat changes with the layout of a shelf, or of a parcel.
const indexFormat = "4"

// formats starts each stamp and edition.
const formats = indexFormat + "." + search.Version + "."

// The keys of a shelf, beside those of its search index.
const (
	stampKey    = "S"
	alwaysKey   = "A" // cards, in the order of delivery
	routesKey   = "R" // one route for each document
	docKey      = "D" // and a number: the id
	parcelKey   = "P" // and an id
	placeKey    = "F" // and a folder or a file: see filing
	cardsKey    = "C" // one card for each document
	editionKey  = "E" // a digest of those cards
	outdatedKey = "O" // of an annex
)

// A source is one file of the home, with the parcels that follow from it.
type source struct {
	file     string
	index    string
	personal bool
	findings bool
	// load offers the card of all that may be sent, and reads those that are wanted.
	load func(wanted func(card) bool) ([]parcel, error)
}

func ledgerSource(h home.Home, key project.Key) source {
	load := func(wanted func(card) bool) (parcels []parcel, problems error) {
		store := approval.Open(h, key)
		ledger, err := store.Load()
		if err != nil {
			return nil, err
		}
		for _, r := range ledger.Records() {
			if v := r.InForce(); v == nil || !wanted(card{Name: Name{ID: string(r.ID)}, Kind: v.Proposal.Kind, Version: v.Digest.Short()}) {
				continue
			}
			if verified, err := store.Verify(ledger, r.ID); err != nil {
				problems = errors.Join(problems, err)
			} else {
				parcels = append(parcels, parcelOfItem(verified))
			}
		}
		return parcels, problems
	}
	return source{file: key.Ledger(h), index: indexPath(h, key), personal: key == project.Personal, load: load}
}

func findingsSource(h home.Home, p project.Project) source {
	load := func(wanted func(card) bool) ([]parcel, error) {
		book, err := findings.Load(h, p)
		if err != nil {
			return nil, err // the line that cannot be read may be a withdrawal
		}
		var parcels []parcel
		for _, f := range book.Active() {
			if found := parcelOfFinding(f); len(book.Opponents(f.ID)) == 0 && wanted(found.card) {
				parcels = append(parcels, found)
			}
		}
		return parcels, nil
	}
	return source{file: findings.Log(h, p), index: filepath.Join(p.Key.Dir(h), "findings.index"), findings: true, load: load}
}

func indexPath(h home.Home, key project.Key) string {
	return filepath.Join(key.Dir(h), "delivery.index")
}

// DropIndex deletes the only copies that delivery keeps of a ledger's texts. They are made again when needed.
func DropIndex(h home.Home, key project.Key) error {
	return errors.Join(safefile.Remove(indexPath(h, key)), safefile.Remove(indexPath(h, key)+annexSuffix))
}

// A shelf is the index of one source.
type shelf struct {
	source
	*diskhash.Table
	stamp   string   // of the source; "" if there is none, and for an annex
	problem error    // why some of the source is missing here
	opened  *os.File // nil for an index in memory

	annex    *shelf         // what has come since the index was made, or nil
	outdated map[string]int // what has gone since: the number of each id's document
}

// openShelf trusts the stored index if one stat shows that its source has not changed.
func openShelf(src source) *shelf {
	s := &shelf{source: src, Table: &diskhash.Table{}}
	info, err := os.Stat(src.file)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			s.problem = err
		}
		return s
	}
	s.stamp = formats + strconv.FormatInt(info.Size(), 36) + "." + strconv.FormatInt(info.ModTime().UnixNano(), 36)
	if s.open(); s.Get(stampKey) != s.stamp && !s.catchUp() {
		s.rebuild()
	}
	return s
}

func (s *shelf) open() {
	var err error
	if s.opened, err = os.Open(s.index); err == nil {
		if info, err := s.opened.Stat(); err == nil {
			s.Table = diskhash.Open(s.opened, info.Size())
		}
	}
}

// rebuild reads the source after its stamp was taken, so a write in between only costs another rebuild.
func (s *shelf) rebuild() {
	if s.outdated = nil; s.annex != nil {
		s.annex.close()
	}
	var parcels []parcel
	parcels, s.problem = s.load(func(card) bool { return true })
	s.fill(entriesOf(parcels, s.stamp))
	_ = safefile.Remove(s.index + annexSuffix) // it is of another edition, and would be passed over
}

// fill puts entries in the place of the index.
func (s *shelf) fill(entries map[string]string) {
	s.close()
	data := diskhash.Encode(entries)
	s.Table = diskhash.Open(bytes.NewReader(data), int64(len(data)))
	if s.problem == nil { // a repair need not change the stamp
		_ = safefile.WriteDerived(s.index, data) // without it the next call is slower, and no less right
	}
}

func (s *shelf) damaged() bool { return s.Err() != nil || s.annex != nil && s.annex.damaged() }

// close leaves the shelf empty.
func (s *shelf) close() {
	if s.opened != nil {
		_ = s.opened.Close() // only read
	}
	s.opened, s.Table = nil, &diskhash.Table{}
}

func entriesOf(parcels []parcel, stamp string) map[string]string {
	slices.SortStableFunc(parcels, func(a, b parcel) int { return byRank(a.card, b.card) })
	docs := make([]search.Document, len(parcels))
	for i, p := range parcels {
		docs[i] = p.document()
	}
	entries := search.Build(docs)
	var all, everywhere codec.Writer
	routes, placed := make([]byte, len(parcels)), filing{}
	for i, p := range parcels {
		entries[docKey+strconv.Itoa(i)], entries[parcelKey+p.ID] = p.ID, p.encode()
		p.write(&all)
		if routes[i] = byte(p.route()); p.route() == always {
			p.write(&everywhere)
		} else {
			placed.add(p)
		}
	}
	placed.store(entries)
	entries[stampKey], entries[alwaysKey], entries[routesKey] = stamp, string(everywhere), string(routes)
	entries[cardsKey], entries[editionKey] = string(all), formats+text.Digest(all)
	return entries
}

// byRank puts rules first, and within a section the higher priority.
func byRank(a, b card) int {
	return cmp.Or(cmp.Compare(sectionOf(a.Kind), sectionOf(b.Kind)), cmp.Compare(b.Priority, a.Priority))
}

func (s *shelf) parcel(id string) (parcel, bool) {
	if _, gone := s.outdated[id]; gone {
		return parcel{}, false
	}
	stored := s.Get(parcelKey + id)
	return readParcel(codec.Reader(stored), s.personal), stored != ""
}

func (s *shelf) cards(list string, visit func(card)) {
	for r := codec.Reader(list); r.More(); {
		c := readCard(&r, s.personal)
		if _, gone := s.outdated[c.ID]; !gone {
			visit(c)
		}
	}
}
