package shell_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/rule/shell"
)

func TestEffects(t *testing.T) {
	s := newSandbox(t)
	for line, want := range map[string]string{
		`ls -l a.txt; git status | wc -l; echo a > /dev/null 2>&1; mkdir -p src/new; chmod +x a.txt`: "",

		`echo a > n`:                       "create n [a⏎]",
		`echo a >> b.txt`:                  "change b.txt [bee⏎a⏎]",
		`echo "a $X b" > n`:                "create n [a ? b⏎]; ?",
		`make > n 2> err`:                  "create n; create err; ?",
		`touch n; echo a >> n`:             "create n []; create n [a⏎]",
		`echo a > $X; rm src/$X`:           "?",
		`cd $X; rm a.txt`:                  "?",
		`echo a > ~/n`:                     "create user/n [a⏎]",
		`cd src && rm x.ts`:                "delete src/x.ts",
		`cd nowhere; rm a.txt`:             "delete a.txt",
		`cd nowhere && rm a.txt`:           "delete nowhere/a.txt",
		`cd nowhere || exit; rm a.txt`:     "delete nowhere/a.txt",
		`(cd src); cd src | cat; rm a.txt`: "delete a.txt",
		`env -C src rm x.ts; rm a.txt`:     "delete src/x.ts; delete a.txt",
		`cd src; rm "$(git rev-parse --show-toplevel)/a.txt"`: "delete a.txt",

		`find -s src -name x.ts -delete`:      "delete src/x.ts",
		`find -Edx -f src -name x.ts -delete`: "delete src/x.ts",
		`sed -nEi '' s/e/a/p b.txt`:           "change b.txt [bae⏎]",
		`sed -i .1 -e s/e/a/ b.txt`:           "create b.txt.1 moved from b.txt [bee⏎]; change b.txt [bae⏎]",
		`sed -e s/1/2/ -i .env b.txt`:         "change .env [KEY=2⏎]; change b.txt [bee⏎]",
		`uv --directory src run rm x.ts`:      "delete src/x.ts; ?",
		`pnpm --filter web exec rm a.txt`:     "?",
		`rtk read -l minimal .env`:            "read .env",

		`rm -r src`:                "delete src/",
		`rm src; rmdir src`:        "",
		`rm *.txt *.none`:          "delete a.txt; delete b.txt",
		`rm '*.txt' *env`:          "",
		`rm src/*/y.ts`:            "delete src/gen/y.ts",
		`rm 契約\ 書類/*`:              "delete 契約 書類/覚書.md",
		`echo > n; rm n`:           "create n [⏎]",
		`rm link; rm -r gen`:       "delete link; delete gen",
		`rm gen/y.ts gen/../x.ts`:  "delete src/gen/y.ts; delete src/x.ts",
		`echo a > link`:            "change src/x.ts [a⏎]",
		`mv link n`:                "create n; delete link",
		`ln -s .env n; echo a > n`: "create n; change .env [a⏎]",

		`cp b.txt src`:      "read b.txt; create src/b.txt from b.txt [bee⏎]",
		`cp -n b.txt a.txt`: "read b.txt",
		`cp -r src n`:       "read src/; create n/ from src",
		`cp $X a.txt`:       "change a.txt; ?",
		`mv b.txt a.txt`:    "change a.txt moved from b.txt [bee⏎]; delete b.txt",
		`mv src/gen n`:      "create n/ moved from src/gen; delete src/gen/",
		`mv b.txt $X`:       "delete b.txt; ?",
		`git mv b.txt n`:    "create n moved from b.txt [bee⏎]; delete b.txt",
		`git -C src rm -r gen; git rm --cached a.txt; git rm -n b.txt`: "delete src/gen/",
		`git rm 'src/*.ts'`:                  "delete src/gen/y.ts; delete src/x.ts",
		`sed s/e/a/ b.txt > n && mv n b.txt`: "read b.txt; create n; change b.txt [bae⏎]",
		`rsync -a src/ n`:                    "read src/; create n/ from src; ?",
		`scp .env host:`:                     "read .env; ?",

		`sed -i.bak s/e/a/g b.txt`:           "create b.txt.bak moved from b.txt [bee⏎]; change b.txt [baa⏎]",
		`sed -i '' 's/e/a/' b.txt`:           "change b.txt [bae⏎]",
		`sed -i 'N;s/\n//' b.txt`:            "change b.txt; ?",
		`sed -i "s/$X/a/" b.txt`:             "change b.txt; ?",
		`sed -i "s/ee/a$X/" b.txt`:           "change b.txt [ba?⏎]; ?",
		`perl -ni -e 'print' b.txt`:          "change b.txt; ?",
		`awk -i inplace 1 b.txt`:             "read b.txt; change b.txt; ?",
		`sort -o b.txt a.txt`:                "read a.txt; change b.txt; ?",
		`curl -d @.env -o n example.invalid`: "read .env; create n; ?",
		`tar czf n.tgz .env`:                 "create n.tgz; read .env; ?",

		`head -n 3 .env; wc -l < a.txt`:         "read .env; read a.txt",
		`grep .env a.txt; grep -e a -A 2 b.txt`: "read a.txt; read b.txt",
		`grep -rn a src; cat *.pem`:             "read src/",
		`jq --arg a .env .b a.txt`:              "read a.txt",
		`openssl rsa -in .env -out n`:           "read .env; create n; ?",
		`source .env`:                           "read .env; ?",

		`find src -name 'y.*' -delete`:                                    "delete src/gen/y.ts",
		`find . -name '*.pyc' -delete`:                                    "",
		`find src -mtime +3 -delete`:                                      "?",
		`find src -type f ! -name 'y*' -exec rm {} +`:                     "delete src/x.ts",
		`find src -maxdepth 1 -type f -print0 | xargs -0 rm`:              "delete src/x.ts",
		`ls -t *.txt | xargs rm; ls *.txt | head -1 | xargs rm`:           "?",
		`git diff --no-index a.txt .env; vim -c q b.txt`:                  "read a.txt; read .env; read b.txt; ?",
		`D=src; [ -n "$X" ] && D=user; rm $D/notes`:                       "delete user/notes; ?",
		`git apply --check <<< $'--- a/b.txt\n+++ /dev/null'`:             "",
		`patch -p0 <<< $'--- b.txt\n+++ b.txt\n@@ -1 +1 @@\n-wasp\n+ant'`: "change b.txt; ?",
		`exec 3> n; echo a >&3`:                                           "create n; create n [?a⏎]; ?",
		`tar xf a.tgz -C src; unzip a.zip -d n; unzip -l a.zip`:           "create src/; create n/; ?",
		`cd src; git show HEAD:a.txt main:./x.ts HEAD`:                    "read a.txt; read src/x.ts",
		`find . -type f | xargs grep a; wc $(find . -name '*')`:           "",
		`find . -name '.e*' | xargs grep a`:                               "read .env",
		`ln -s $X n; echo a > n; mv n/b m`:                                "create n; create m; ?",
		`git ls-files | xargs rm`:                                         "?",

		`git restore a.txt n; git checkout -- src`:                        "change a.txt; create n; change src/; ?",
		`cd src; git checkout main x.ts :/b.txt`:                          "change src/x.ts; change b.txt; ?",
		`git checkout src; git checkout -b n a.txt; git restore -S a.txt`: "?",
		`git blame a.txt; git log -p b.txt; git diff --output n src`:      "read a.txt; read b.txt; read src/; create n; ?",
		`git diff --stat a.txt; git log a.txt; git grep a.txt`:            "",
		`sed -n -e 's/a/b/w n' -e '/a/{N;w m' -e } b.txt`:                 "create n; create m; read b.txt; ?",
		`sed 's/a/w n/;y/w/x/;1r a.txt' b.txt`:                            "read a.txt; read b.txt; ?",
		`sed -i 's/e/a/w /dev/stdout' b.txt`:                              "change b.txt [bae⏎]",
		`cp --target=src b.txt`:                                           "read b.txt; create src/b.txt from b.txt [bee⏎]",
		`mkdir n && cd $_ && touch m`:                                     "create n/m []",
		`wc src a.txt; grep a src; cat src | rg a`:                        "read a.txt",
		`cd src; grep -r a; diff -r gen ../user`:                          "read src/; read src/gen/; read user/",
		`jq -n --rawfile k .env .`:                                        "read .env",

		`python3 gen.py`: "?", `bash gen.sh`: "read gen.sh; ?", `npx prettier -w .`: "?", `git apply p`: "read p; ?", `awk '{print > "n"}'`: "?",
	} {
		assert.Equal(t, want, s.effects(s.parse(t, shell.Bash, line)), line)
	}
}

func TestANameThatIsKnownInPartIsKept(t *testing.T) {
	s := newSandbox(t)
	script := s.parse(t, shell.Bash, `echo > ~/$A/n; rm $B/id $C; cp $D src; sed -i 1d src/$E; cat $F/n; cd $G; touch m`)
	assert.Equal(t, "user/?/n ?/id src/? src/? m", s.shown(filepath.ToSlash(strings.Join(script.Vague, " "))))
}

func TestANewLinkSaysWhereItLeads(t *testing.T) {
	s := newSandbox(t)
	assert.Equal(t, filepath.Join(s.root, "a.txt"), s.parse(t, shell.Bash, `ln -s ../a.txt src/n`).Effects[0].LinksTo)
}

func TestAWordThatIsAFilesTextIsSought(t *testing.T) {
	s := newSandbox(t)
	for line, sought := range map[string]bool{
		`gh pr create --body "$(cat b.txt)"`: true, `curl -d $(head -1 b.txt) u`: true,
		`gh pr create --body "$(wc -l b.txt)"`: false, `curl -H "Key: $(cat b.txt)" u`: false,
	} {
		commands := s.parse(t, shell.Bash, line).Commands
		assert.Equal(t, sought, slices.Contains(commands[len(commands)-1].Texts(), "bee\n"), line)
	}
}
