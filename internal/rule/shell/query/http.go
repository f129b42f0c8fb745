package query

import (
	"slices"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// request reads what is sent to a database that speaks HTTP. It knows one by its usual port or by its host's name.
func (found *statements) request(c sim.Command) {
	o, _ := c.Options()
	words := append(o.Words(), o.Values("--url")...)
	deletes := strings.EqualFold(o.Value("--request"), "delete") || strings.EqualFold(o.First(), "delete")
	for _, url := range words {
		if _, rest, ok := strings.Cut(url, "://"); ok {
			url = rest
		}
		url, parameters, _ := strings.Cut(url, "?")
		host, path, _ := strings.Cut(url, "/")
		host, path = strings.ToLower(host[strings.LastIndexByte(host, '@')+1:]), strings.Trim(path, "/")
		isAt := func(marks ...string) bool {
			return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(host, mark) })
		}
		switch {
		case isAt(":8123", "clickhouse"):
			for _, s := range append(textsOf(c), scan.UnescapeURL(strings.TrimPrefix(parameters, "query="))) {
				found.sql(s, mySQL)
			}
		case strings.HasSuffix(path, "/_delete_by_query"):
			if slices.ContainsFunc(c.Texts(), func(s string) bool { return strings.Contains(s, "match_all") }) {
				found.add(rule.DeleteAll, "/"+path)
			}
		case !deletes || path == "":
		case isAt(":9200", ":5984", "elastic", "opensearch", ".es.") && !strings.Contains(path, "/"),
			isAt(":7700", ":6333", ":8108", "meili", "qdrant", "typesense") && strings.Count(path, "/") == 1 && scan.InList("indexes collections", path[:strings.IndexByte(path, '/')]):
			found.add(rule.Drop, "DELETE /"+path)
		}
	}
}
