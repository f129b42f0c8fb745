package lang

import (
	"embed"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Each catalogue is CODE.json: one object from English texts to their translations.
//
//go:embed catalogs/*.json
var files embed.FS

var (
	mu       sync.Mutex
	catalogs map[Language]map[string]string
)

// All lists the languages, English first.
func All() []Language {
	all := []Language{English}
	entries, _ := files.ReadDir("catalogs") // the folder is embedded
	for _, entry := range entries {
		all = append(all, Language(strings.TrimSuffix(entry.Name(), ".json")))
	}
	return all
}

// lookUp reads l's catalogue at its first use, since most hook calls say nothing.
func (l Language) lookUp(english string) (translated string, ok bool) {
	if l == English {
		return "", false
	}
	mu.Lock()
	defer mu.Unlock()
	if catalogs == nil {
		catalogs = map[Language]map[string]string{}
	}
	if catalogs[l] == nil {
		catalogs[l] = readCatalog(l)
	}
	translated, ok = catalogs[l][english]
	return translated, ok
}

func readCatalog(l Language) map[string]string {
	data, _ := files.ReadFile("catalogs/" + l.Code() + ".json") // without one, all stays English
	catalog := make(map[string]string, len(data)/100)
	gjson.ParseBytes(data).ForEach(func(english, translated gjson.Result) bool {
		catalog[english.Str] = translated.Str
		return true
	})
	return catalog
}
