// Package query finds the statements that lose data wholesale in what a database's client is given.
package query

import (
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A Statement is one that loses data.
type Statement struct {
	Loss rule.Loss
	Text string // its start, which names what is lost
}

// statements keeps the first statement of each loss.
type statements []Statement

func (found *statements) add(loss rule.Loss, source string) {
	const longest = 120
	if !slices.ContainsFunc(*found, func(s Statement) bool { return s.Loss == loss }) {
		*found = append(*found, Statement{loss, text.Clip(text.OneLine(source), longest)})
	}
}

// InCommand lists the statements that a command gives a database: by a flag, an operand, its input or a file.
func InCommand(c sim.Command) []Statement {
	var found statements
	switch program := c.Key(); program {
	case "mysql", "mariadb", "mycli", "mysqlsh", "clickhouse", "clickhouse-client", "bq", "spark-sql", "hive", "beeline", "snowsql", "snow":
		for _, s := range textsOf(c) {
			found.sql(s, mySQL)
		}
	case "psql", "pgcli", "sqlite3", "sqlite", "litecli", "sqlite-utils", "duckdb", "sqlcmd", "invoke-sqlcmd", "osql", "isql", "tsql", "mssql-cli",
		"sqlplus", "sql", "usql", "cqlsh", "ysqlsh", "cockroach", "trino", "presto", "vsql", "db2", "influx", "influx3", "cypher-shell", "surreal", "dolt":
		for _, s := range textsOf(c) {
			found.sql(s, standardSQL)
		}
	case "wrangler", "turso", "supabase", "prisma", "pscale", "heroku", "fly", "flyctl", "railway", "aws", "gcloud", "rails", "manage.py", "django-admin", "artisan", "console", "wp", "drush":
		if slices.ContainsFunc(c.Args, func(arg string) bool { return scan.InList(sqlSubcommands, arg) }) {
			for _, s := range textsOf(c) {
				found.sql(s, standardSQL)
				found.code(s)
			}
		}
	case "mongosh", "mongo":
		for _, s := range textsOf(c) {
			found.code(s)
		}
	case "redis-cli", "valkey-cli", "keydb-cli", "iredis":
		found.redisClient(c)
	case "curl", "http", "https", "xh":
		found.request(c)
	}
	if len(found) > 0 && (c.OnlyPrintsHelp() || c.HasFlag("--dry_run", "--dry-run") || slices.Contains(c.Args, ":memory:")) {
		return nil
	}
	return found
}

// sqlSubcommands are those of larger tools that take statements, or code on a framework's models.
const sqlSubcommands = "d1 db sql shell dbshell dbconsole connect pg:psql rds-data redshift-data athena execute-sql runner r console tinker " +
	"dbal:run-sql doctrine:query:sql sql:query sqlq"

// textsOf lists the values of a command's flags, its operands, its input and its files.
func textsOf(c sim.Command) []string {
	texts := slices.Clone(c.Texts())
	o, _ := c.Options()
	for _, f := range o.Flags {
		texts = append(texts, f.Value)
	}
	return texts
}

// IsDatabaseTool reports whether a tool's name says that it runs statements.
func IsDatabaseTool(name string) bool {
	name = strings.ToLower(name)
	has := func(part string) bool { return strings.Contains(name, part) }
	return slices.ContainsFunc([]string{
		"sql", "postgres", "supabase", "database", "db_", "mongo", "redis", "cypher", "bigquery", "snowflake", "clickhouse", "neon",
	}, has) && !slices.ContainsFunc([]string{"search", "docs", "notion", "explain", "lint", "format"}, has)
}

// InTexts lists the statements in the arguments of such a tool, in any of the languages.
func InTexts(texts []string) []Statement {
	var found statements
	for _, s := range texts {
		found.sql(s, standardSQL)
		found.redis(s)
		if strings.HasPrefix(strings.TrimSpace(s), "db.") {
			found.code(s)
		}
	}
	return found
}
