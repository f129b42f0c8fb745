package argv

import (
	"ringi/internal/rule/shell/scan"
)

// GrammarOf returns the grammar of a program. It uses switches and not a map, so it costs nothing when a hook
// starts.
func GrammarOf(program string) Grammar {
	if g, ok := fileToolGrammar(program); ok {
		g.Complete, g.Abbreviates = true, !scan.InList("rsync find", program)
		return g
	}
	if g, ok := textToolGrammar(program); ok {
		g.Complete, g.Abbreviates = true, scan.InList("sed gsed grep sort patch", program)
		return g
	}
	if w, ok := WrapperOf(program); ok {
		return Grammar{Valued: w.Valued, Complete: true}
	}
	return developerToolGrammar(program)
}

func fileToolGrammar(program string) (Grammar, bool) {
	const placing = "-f=--force -t=--target-directory -T=--no-target-directory -n=--no-clobber -i=--interactive -v=--verbose"
	switch program {
	case "rm":
		return Grammar{Synonyms: "-r=-R=--recursive -f=--force -d=--dir -v=--verbose -i=--interactive"}, true
	case "cp":
		return Grammar{Valued: "-t -S --target-directory --suffix", Synonyms: placing + " -r=-R=--recursive -a=--archive -s=--symbolic-link -l=--link"}, true
	case "mv":
		return Grammar{Valued: "-t -S --target-directory --suffix", Synonyms: placing}, true
	case "ln":
		return Grammar{Valued: "-t -S --target-directory --suffix", Synonyms: "-s=--symbolic -n=-h=--no-dereference -r=--relative " + placing}, true
	case "install":
		return Grammar{Valued: "-t -S -m -o -g --target-directory --suffix --mode --owner --group", Synonyms: placing + " -d=--directory"}, true
	case "mkdir", "rmdir":
		return Grammar{Valued: "-m --mode", Synonyms: "-p=--parents"}, true
	case "touch":
		return Grammar{Valued: "-d -r -t --date --reference", Synonyms: "-c=--no-create"}, true
	case "truncate":
		return Grammar{Valued: "-s -r --size --reference", Synonyms: "-s=--size -c=--no-create"}, true
	case "shred":
		return Grammar{Valued: "-n -s --iterations --size", Synonyms: "-u=--remove -f=--force"}, true
	case "chmod", "chown", "chgrp":
		return Grammar{Synonyms: "-R=--recursive"}, true
	case "tee":
		return Grammar{Synonyms: "-a=--append"}, true
	case "rsync":
		return Grammar{
			Valued:   "-e -f --rsh --filter --exclude --include --exclude-from --include-from --files-from --chmod --port",
			Synonyms: "-n=--dry-run -r=--recursive -a=--archive",
		}, true
	case "scp":
		return Grammar{Valued: "-c -F -i -J -l -o -P -S"}, true
	case "tar":
		return Grammar{
			Valued:   "-f -C -T -X --file --directory --exclude --files-from",
			Synonyms: "-f=--file -C=--directory -c=--create -x=--extract=--get -t=--list -z=--gzip",
		}, true
	case "unzip":
		return Grammar{Valued: "-d -P"}, true
	case "find":
		return Grammar{OneDash: true, Valued: FindTests}, true
	}
	return Grammar{}, false
}

// FindTests are the tests of find that take a value.
const FindTests = "-name -iname -path -ipath -wholename -regex -iregex -lname -type -maxdepth -mindepth -mtime -mmin -atime -amin " +
	"-ctime -cmin -newer -newermt -size -perm -user -group -uid -gid -links -inum -printf -fprint -regextype -samefile -fstype"

func textToolGrammar(program string) (Grammar, bool) {
	switch program {
	case "sed", "gsed":
		return Grammar{
			Valued: "-e -f -l --expression --file --line-length", Attached: "-i -I",
			Synonyms: "-i=-I=--in-place -e=--expression -f=--file -E=-r=--regexp-extended -n=--quiet=--silent -z=--null-data",
		}, true
	case "perl", "ruby":
		return Grammar{Valued: "-e -E -I -r", Attached: "-i -M -m -F -C -x", Synonyms: "-e=-E", Ordered: true}, true
	case "awk", "gawk", "mawk", "nawk":
		return Grammar{Valued: "-F -v -f -i -e --field-separator --assign --file --include", Synonyms: "-f=--file -i=--include", Ordered: true}, true
	case "grep", "egrep", "fgrep", "zgrep":
		return Grammar{
			Valued:   "-e -f -m -A -B -C -d -D --regexp --file --max-count --after-context --before-context --context --include --exclude --exclude-dir",
			Synonyms: "-r=-R=--recursive -e=--regexp -f=--file -i=--ignore-case -v=--invert-match -F=--fixed-strings -E=--extended-regexp",
		}, true
	case "rg", "ag", "ack":
		return Grammar{
			Valued: "-e -f -g -t -T -m -A -B -C -M -j -r -d -E --regexp --file --glob --iglob --type --type-not --max-count --context " +
				"--after-context --before-context --replace --max-depth --color --sort --ignore",
			Synonyms: "-e=--regexp -f=--file -g=--glob",
		}, true
	case "head", "tail":
		return Grammar{Valued: "-n -c --lines --bytes --pid", Synonyms: "-n=--lines -c=--bytes -f=--follow"}, true
	case "sort":
		return Grammar{Valued: "-o -k -t -T -S --output --key --field-separator", Synonyms: "-o=--output"}, true
	case "uniq":
		return Grammar{Valued: "-f -s -w"}, true
	case "cut", "paste":
		return Grammar{Valued: "-d -f -c -b --delimiter --fields --characters --bytes"}, true
	case "diff", "cmp", "comm":
		return Grammar{Valued: "-U -C -x -I -L --exclude --label", Synonyms: "-x=--exclude"}, true
	case "jq", "yq":
		return Grammar{Valued: "-f -L --from-file --indent", Synonyms: "-i=--inplace -f=--from-file"}, true
	case "base64", "base32":
		return Grammar{Valued: "-w -b -o --wrap"}, true
	case "iconv":
		return Grammar{Valued: "-f -t -o --from-code --to-code --output", Synonyms: "-o=--output"}, true
	case "patch":
		return Grammar{Valued: "-p -i -o -d -F --strip --input --output --directory", Synonyms: "-p=--strip -i=--input -o=--output -d=--directory -R=--reverse"}, true
	case "vi", "vim", "nvim", "ex":
		return Grammar{Valued: "-c -u -S --cmd"}, true
	case "cat", "tac", "wc", "ls", "echo":
		return Grammar{}, true
	}
	return Grammar{}, false
}

func developerToolGrammar(program string) Grammar {
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		return nodeGrammar(program)
	case "pip", "pip3", "uv":
		return Grammar{
			Valued:   "-r -c -e -i -t --requirement --index-url --target --python --project --directory --with --extra --group",
			Switches: "-q -v -U --quiet --verbose --upgrade --user --no-cache-dir --frozen --locked", Synonyms: "-U=--upgrade -r=--requirement -e=--editable",
		}
	case "kubectl", "oc", "helm", "k":
		return Grammar{
			Valued:   "-n -l -o -c -s --namespace --selector --output --container --context --kube-context --cluster --kubeconfig --user --server",
			Switches: "-A -i -t --all --all-namespaces --force --wait --dry-run",
			Synonyms: "-n=--namespace -A=--all-namespaces -l=--selector -o=--output -f=--filename",
		}
	case "docker", "podman", "docker-compose":
		return Grammar{
			Valued:   "-H -e -w -u --host --context --config --env --workdir --user --name --log-level --file --project-name --profile",
			Switches: "-d -i -D --rm --detach --force --all --privileged --debug", Synonyms: "-f=--force -a=--all -v=--volumes=--volume -d=--detach",
		}
	case "gh", "glab":
		return Grammar{
			Valued:   "-R -b -t -F -X -H -q --repo --body --title --body-file --method --header --jq --json --field --raw-field --notes --notes-file --input --desc",
			Switches: "--public --clobber --prerelease --admin --yes --web --draft --squash --merge --rebase --auto", Synonyms: "-R=--repo -X=--method -b=--body -t=--title -y=--yes",
		}
	case "curl":
		return Grammar{
			Valued: "-X -H -d -o -u -A -e -F -T -b -c -m -w -x -K -D -E -r --request --header --data --data-raw --data-binary --data-urlencode " +
				"--json --output --user --user-agent --form --upload-file --cookie --max-time --write-out --proxy --retry --connect-timeout --cacert --cert --key " +
				"-U -C -z --url --url-query --data-ascii --form-string --variable --config --referer --cookie-jar --dump-header --output-dir --range --noproxy " +
				"--proxy-user --proxy-header --preproxy --socks4 --socks4a --socks5 --socks5-hostname --resolve --connect-to --unix-socket --abstract-unix-socket " +
				"--oauth2-bearer --mail-from --mail-rcpt --retry-delay --retry-max-time --max-redirs --limit-rate --interface --netrc-file " +
				"--expand-data --expand-data-binary --expand-json --expand-form --expand-header --expand-upload-file",
			Synonyms: "-X=--request -H=--header -d=--data -o=--output -k=--insecure -F=--form -T=--upload-file -u=--user -L=--location -s=--silent -O=--remote-name " +
				"-x=--proxy -K=--config -U=--proxy-user -w=--write-out",
			Complete: true,
		}
	case "wget":
		return Grammar{
			Valued: "-O -o -P -U -T -t -i -e --output-document --header --post-data --post-file --body-data --body-file --method --input-file --execute " +
				"--user --password --http-user --http-password --ftp-user --ftp-password --proxy-password --referer --user-agent --timeout --tries",
			Synonyms: "-O=--output-document -i=--input-file -e=--execute", Complete: true,
		}
	case "http", "https", "xh", "xhs":
		return Grammar{Valued: "-a -A -o -p --auth --auth-type --output --print --raw --proxy --session --verify --timeout --bearer", Complete: true}
	case "nc", "ncat", "netcat":
		return Grammar{Valued: "-i -p -q -s -w -x -X --proxy", Synonyms: "-x=--proxy", Complete: true}
	case "make", "gmake":
		return Grammar{
			Valued: "-C -f -I -o -W --directory --file --makefile", Switches: "-n -s -k -B -e -i --dry-run --silent --keep-going",
			Synonyms: "-n=--dry-run=--just-print -C=--directory -f=--file",
		}
	case "aws", "gcloud", "az":
		return Grammar{
			Valued:   "--profile --region --output --query --project --endpoint-url --subscription",
			Switches: "--recursive --force --quiet --debug --no-cli-pager --no-paginate --no-sign-request --no-verify-ssl",
		}
	case "mysql", "mariadb":
		return Grammar{Valued: "-e -u -h -P -D -S --execute --user --host --port --database --socket", Attached: "-p", Synonyms: "-e=--execute", Complete: true}
	case "sqlcmd":
		return Grammar{Valued: "-Q -q -S -U -P -d -i -o"}
	case "psql":
		return Grammar{Valued: "-c -d -f -h -p -U -v --command --dbname --file --host --port --username", Synonyms: "-c=--command -d=--dbname -h=--host", Complete: true}
	case "ssh":
		return Grammar{Valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w", Complete: true}
	case "kill", "pkill", "killall":
		return Grammar{OneDash: true, Valued: "-s -n -u", Synonyms: "-9=-KILL=-SIGKILL", Complete: true}
	case "terraform", "tofu", "terragrunt", "packer", "vault", "go", "gofmt", "goimports", "java", "javac", "gcc", "g++", "cc", "clang",
		"openssl", "ffmpeg", "xcodebuild", "sqlite3", "magick", "convert", "pwsh", "powershell", "migrate", "goose", "flyway":
		return Grammar{OneDash: true, Switches: "-auto-approve -force -destroy -v -w -race"}
	}
	return Grammar{}
}

func nodeGrammar(program string) Grammar {
	g := Grammar{
		Valued:      "-C --prefix --dir --cwd --filter -F --workspace --registry --loglevel --tag --cache --userconfig",
		Switches:    "-g -D -S -E -s -y -r -f --global --save --save-dev --save-exact --silent --yes --recursive --force --if-present --workspaces",
		Synonyms:    "-g=--global -D=--save-dev=--dev -f=--force -y=--yes",
		Subcommands: "install=i remove=rm=uninstall=un run=run-script",
	}
	if program == "npm" {
		g.Valued += " -w"
		g.Subcommands = "install=i=add=in uninstall=remove=rm=un=r run=run-script test=t=tst update=up=upgrade ci=clean-install exec=x"
	}
	return g
}

// CmdletSwitches are the parameters of PowerShell's cmdlets that take no value.
const CmdletSwitches = "-Recurse -Force -WhatIf -Confirm -Append -NoNewline -NoClobber -PassThru -Raw -Verbose -Wait -File -Directory " +
	"-NoNewWindow -SimpleMatch -CaseSensitive -UseBasicParsing"
