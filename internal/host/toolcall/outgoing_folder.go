package toolcall

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// Source code is full of sample keys and authors' addresses, so of a folder only the files of credentials and the tables are read.
const (
	privateNames   = ".env .env.* *.env *.pem *.key id_rsa id_dsa id_ecdsa id_ed25519 credentials credentials.json .npmrc .netrc .pypirc .git-credentials *.csv *.tsv"
	sampleWords    = "example sample template dist test"
	skippedFolders = ".git node_modules vendor venv .venv test tests testdata __tests__ spec fixtures example examples"

	maxFolderFiles = 10_000  // that are looked at in one folder
	maxFolderText  = 8 << 20 // that is read in all the folders of a command
)

// addFolder adds the files of a copied folder that are likely to hold secrets or personal data.
func (out *Outgoing) addFolder(read shell.Effect) {
	seen := 0
	enter := func(path string) bool { return path == read.Path || !scan.InList(skippedFolders, filepath.Base(path)) }
	// The only error is that of a limit far above this one.
	_ = File{Act: rule.Read, Path: read.Path, Picks: read.Picks}.Walk(enter, func(f File) bool {
		if isPrivateName(strings.ToLower(filepath.Base(f.Path))) {
			if data, err := safefile.ReadAtMost(f.Path, maxFolderText); err == nil {
				name := filepath.ToSlash(filepath.Join(filepath.Base(read.Path), f.Path[len(read.Path):]))
				out.begin(lang.Msg("the file %s", shown(name)), false)
				out.text.WriteString(text.FromUTF16(data))
			}
		}
		seen++
		return seen < maxFolderFiles && out.text.Len() < maxFolderText
	})
}

func isPrivateName(name string) bool {
	for glob := range strings.FieldsSeq(privateNames) {
		if matches, _ := filepath.Match(glob, name); matches { // the globs are valid
			words := strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' })
			return !slices.ContainsFunc(words, func(word string) bool { return scan.InList(sampleWords, word) })
		}
	}
	return false
}
