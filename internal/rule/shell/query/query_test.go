package query_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/query"
	"ringi/internal/rule/shell/sim"
)

func TestAStatementIsQuotedFromItsStartAndWithoutItsStrings(t *testing.T) {
	found := query.InTexts([]string{"SELECT 1; /* a */ DROP  TABLE\nusers;\nUPDATE users SET password = 'hunter2'"})
	assert.Equal(t, []query.Statement{{Loss: rule.Drop, Text: "DROP TABLE users"}, {Loss: rule.UpdateAll, Text: "UPDATE users SET password ="}}, found)
}

func FuzzInCommand(f *testing.F) {
	for _, seed := range []string{"DROP TABLE a; -- b\n", "db.a.deleteMany({}).", "/*!1 ", "'\\", "$$ with a as (delete from b) \xff", "localhost:8123/?query=%"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, program := range []string{"psql", "mysql", "mongosh", "redis-cli", "curl"} {
			for _, s := range query.InCommand(sim.Command{Program: program, Args: []string{source}, Input: sim.Literal(source)}) {
				assert.NotEmpty(t, s.Loss)
			}
		}
		inString := "select '" + strings.NewReplacer("'", "", "\n", " ").Replace(source) + "'"
		assert.Empty(t, query.InTexts([]string{inString}), "a string is no statement")
	})
}
