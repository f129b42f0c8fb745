package packs

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/item"
)

// The names, as globs in lower case, that show what a folder is used for.
const (
	databaseSigns = "*.sql *.prisma *.sqlite *.sqlite3 *.db migrations migrate supabase manage.py artisan alembic.ini database.yml " +
		"drizzle.config.* knexfile.* .sequelizerc flyway.* liquibase.* redis.conf"
	infrastructureSigns = "*.tf terragrunt.hcl pulumi.yaml cdk.json serverless.yml samconfig.toml *.bicep chart.yaml kustomization.yaml k8s kubernetes helm " +
		"dockerfile* containerfile *compose.y*ml fly.toml wrangler.* vercel.json .github .gitlab-ci.yml *.gemspec " + manifests
	secretSigns = ".env .env.* *.env .envrc .dev.vars *.pem *.p12 *.pfx *.tf credentials.json secrets.* go.mod " + manifests + " " + dependencyLists

	manifests       = "package.json pyproject.toml setup.py cargo.toml pom.xml build.gradle* *.csproj pubspec.yaml mix.exs"
	dependencyLists = "requirements*.txt gemfile composer.json"
	// A manifest, or a file of containers, that has one of these words uses a database.
	databaseWords = "postgres psycopg \"pg\" pgx lib/pq mysql mariadb mongo redis sqlite sqlalchemy prisma typeorm sequelize drizzle diesel sqlx " +
		"gorm jdbc entityframework supabase"
)

// Fitting lists the ready rules that suit what a folder holds. Two suit any folder. With no folder, all do.
func Fitting(root string) []item.ID {
	if root == "" {
		return IDs()
	}
	fits := map[item.ID]bool{PersonalData: true, DestructiveCommands: true}
	for _, file := range nearTop(root) {
		name := strings.ToLower(filepath.Base(file))
		fits[Databases] = fits[Databases] || isAmong(databaseSigns, name) ||
			isAmong(manifests+" "+dependencyLists+" go.mod *compose.y*ml", name) && namesADatabase(file)
		fits[Infrastructure] = fits[Infrastructure] || isAmong(infrastructureSigns, name)
		fits[SecretFiles] = fits[SecretFiles] || isAmong(secretSigns, name)
	}
	return slices.DeleteFunc(IDs(), func(id item.ID) bool { return !fits[id] })
}

// nearTop lists a tree's files and folders, the nearest first, up to a number that is quick to read.
func nearTop(root string) (found []string) {
	const enough = 5000
	for folders := []string{root}; len(folders) > 0 && len(found) < enough; folders = folders[1:] {
		entries, _ := os.ReadDir(folders[0]) // a folder that cannot be read shows no sign
		for _, e := range entries {
			if strings.EqualFold(e.Name(), "thumbs.db") {
				continue
			}
			file := filepath.Join(folders[0], e.Name())
			if found = append(found, file); e.IsDir() && !isAmong(".* node_modules vendor venv target dist build", e.Name()) {
				folders = append(folders, file)
			}
		}
	}
	return found
}

func isAmong(globs, name string) bool {
	for glob := range strings.FieldsSeq(globs) {
		if matched, _ := path.Match(glob, name); matched { // the globs are valid
			return true
		}
	}
	return false
}

func namesADatabase(file string) bool {
	data, _ := safefile.ReadAtMost(file, 1<<20) // a file that cannot be read shows no sign
	content := strings.ToLower(string(data))
	return slices.ContainsFunc(strings.Fields(databaseWords), func(word string) bool { return strings.Contains(content, word) })
}
