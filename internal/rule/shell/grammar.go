package shell

// grammarOf knows the common programs. It is a switch and not a map, so that it costs nothing at start.
func grammarOf(program string) grammar {
	if g, ok := fileToolGrammar(program); ok {
		g.closed, g.lenient = true, !listed("rsync find", program)
		return g
	}
	if g, ok := textToolGrammar(program); ok {
		g.closed, g.lenient = true, listed("sed gsed grep sort patch", program)
		return g
	}
	if w, ok := wrapperOf(program); ok {
		return grammar{valued: w.valued, closed: true}
	}
	return developerToolGrammar(program)
}

func fileToolGrammar(program string) (grammar, bool) {
	const placing = "-f=--force -t=--target-directory -T=--no-target-directory -n=--no-clobber -i=--interactive -v=--verbose"
	switch program {
	case "rm":
		return grammar{same: "-r=-R=--recursive -f=--force -d=--dir -v=--verbose -i=--interactive"}, true
	case "cp":
		return grammar{valued: "-t -S --target-directory --suffix", same: placing + " -r=-R=--recursive -a=--archive -s=--symbolic-link -l=--link"}, true
	case "mv":
		return grammar{valued: "-t -S --target-directory --suffix", same: placing}, true
	case "ln":
		return grammar{valued: "-t -S --target-directory --suffix", same: "-s=--symbolic -n=-h=--no-dereference -r=--relative " + placing}, true
	case "install":
		return grammar{valued: "-t -S -m -o -g --target-directory --suffix --mode --owner --group", same: placing + " -d=--directory"}, true
	case "mkdir", "rmdir":
		return grammar{valued: "-m --mode", same: "-p=--parents"}, true
	case "touch":
		return grammar{valued: "-d -r -t --date --reference", same: "-c=--no-create"}, true
	case "truncate":
		return grammar{valued: "-s -r --size --reference", same: "-s=--size -c=--no-create"}, true
	case "shred":
		return grammar{valued: "-n -s --iterations --size", same: "-u=--remove -f=--force"}, true
	case "chmod", "chown", "chgrp":
		return grammar{same: "-R=--recursive"}, true
	case "tee":
		return grammar{same: "-a=--append"}, true
	case "rsync":
		return grammar{
			valued: "-e -f --rsh --filter --exclude --include --exclude-from --include-from --files-from --chmod --port",
			same:   "-n=--dry-run -r=--recursive -a=--archive",
		}, true
	case "scp":
		return grammar{valued: "-c -F -i -J -l -o -P -S"}, true
	case "tar":
		return grammar{
			valued: "-f -C -T -X --file --directory --exclude --files-from",
			same:   "-f=--file -C=--directory -c=--create -x=--extract=--get -t=--list -z=--gzip",
		}, true
	case "unzip":
		return grammar{valued: "-d -P"}, true
	case "find":
		return grammar{oneDash: true, valued: findTests}, true
	}
	return grammar{}, false
}

const findTests = "-name -iname -path -ipath -wholename -regex -iregex -lname -type -maxdepth -mindepth -mtime -mmin -atime -amin " +
	"-ctime -cmin -newer -newermt -size -perm -user -group -uid -gid -links -inum -printf -fprint -regextype -samefile -fstype"

func textToolGrammar(program string) (grammar, bool) {
	switch program {
	case "sed", "gsed":
		return grammar{
			valued: "-e -f -l --expression --file --line-length", attached: "-i -I",
			same: "-i=-I=--in-place -e=--expression -f=--file -E=-r=--regexp-extended -n=--quiet=--silent -z=--null-data",
		}, true
	case "perl", "ruby":
		return grammar{valued: "-e -E -I -r", attached: "-i -M -m -F -C -x", same: "-e=-E", ordered: true}, true
	case "awk", "gawk", "mawk", "nawk":
		return grammar{valued: "-F -v -f -i -e --field-separator --assign --file --include", same: "-f=--file -i=--include", ordered: true}, true
	case "grep", "egrep", "fgrep", "zgrep":
		return grammar{
			valued: "-e -f -m -A -B -C -d -D --regexp --file --max-count --after-context --before-context --context --include --exclude --exclude-dir",
			same:   "-r=-R=--recursive -e=--regexp -f=--file -i=--ignore-case -v=--invert-match -F=--fixed-strings -E=--extended-regexp",
		}, true
	case "rg", "ag", "ack":
		return grammar{
			valued: "-e -f -g -t -T -m -A -B -C -M -j -r -d -E --regexp --file --glob --iglob --type --type-not --max-count --context " +
				"--after-context --before-context --replace --max-depth --color --sort --ignore",
			same: "-e=--regexp -f=--file -g=--glob",
		}, true
	case "head", "tail":
		return grammar{valued: "-n -c --lines --bytes --pid", same: "-n=--lines -c=--bytes -f=--follow"}, true
	case "sort":
		return grammar{valued: "-o -k -t -T -S --output --key --field-separator", same: "-o=--output"}, true
	case "uniq":
		return grammar{valued: "-f -s -w"}, true
	case "cut", "paste":
		return grammar{valued: "-d -f -c -b --delimiter --fields --characters --bytes"}, true
	case "diff", "cmp", "comm":
		return grammar{valued: "-U -C -x -I -L --exclude --label", same: "-x=--exclude"}, true
	case "jq", "yq":
		return grammar{valued: "-f -L --from-file --indent", same: "-i=--inplace -f=--from-file"}, true
	case "base64", "base32":
		return grammar{valued: "-w -b -o --wrap"}, true
	case "iconv":
		return grammar{valued: "-f -t -o --from-code --to-code --output", same: "-o=--output"}, true
	case "patch":
		return grammar{valued: "-p -i -o -d -F --strip --input --output --directory", same: "-p=--strip -i=--input -o=--output -d=--directory -R=--reverse"}, true
	case "vi", "vim", "nvim", "ex":
		return grammar{valued: "-c -u -S --cmd"}, true
	case "cat", "tac", "wc", "ls", "echo":
		return grammar{}, true
	}
	return grammar{}, false
}

func developerToolGrammar(program string) grammar {
	switch program {
	case "npm", "pnpm", "yarn", "bun":
		return nodeGrammar(program)
	case "pip", "pip3", "uv":
		return grammar{
			valued:   "-r -c -e -i -t --requirement --index-url --target --python --project --directory --with --extra --group",
			switches: "-q -v -U --quiet --verbose --upgrade --user --no-cache-dir --frozen --locked", same: "-U=--upgrade -r=--requirement -e=--editable",
		}
	case "kubectl", "oc", "helm":
		return grammar{
			valued:   "-n -l -o -c -s --namespace --selector --output --container --context --kube-context --cluster --kubeconfig --user --server",
			switches: "-A -i -t --all --all-namespaces --force --wait --dry-run",
			same:     "-n=--namespace -A=--all-namespaces -l=--selector -o=--output -f=--filename",
		}
	case "docker", "podman", "docker-compose":
		return grammar{
			valued:   "-H -e -w -u --host --context --config --env --workdir --user --name --log-level --file --project-name --profile",
			switches: "-d -i -D --rm --detach --force --all --privileged --debug", same: "-f=--force -a=--all -v=--volumes=--volume -d=--detach",
		}
	case "gh", "glab":
		return grammar{
			valued:   "-R -b -t -F -X -H -q --repo --body --title --body-file --method --header --jq --json --field --raw-field --notes --notes-file --input --desc",
			switches: "--admin --yes --web --draft --squash --merge --rebase --auto", same: "-R=--repo -X=--method -b=--body -t=--title -y=--yes",
		}
	case "curl":
		return grammar{
			valued: "-X -H -d -o -u -A -e -F -T -b -c -m -w -x -K -D -E -r --request --header --data --data-raw --data-binary --data-urlencode " +
				"--json --output --user --user-agent --form --upload-file --cookie --max-time --write-out --proxy --retry --connect-timeout --cacert --cert --key",
			same:   "-X=--request -H=--header -d=--data -o=--output -k=--insecure -F=--form -T=--upload-file -u=--user -L=--location -s=--silent -O=--remote-name",
			closed: true,
		}
	case "wget":
		return grammar{valued: "-O -o -P -U -T -t --output-document --header --post-data --post-file", same: "-O=--output-document", closed: true}
	case "make", "gmake":
		return grammar{
			valued: "-C -f -I -o -W --directory --file --makefile", switches: "-n -s -k -B -e -i --dry-run --silent --keep-going",
			same: "-n=--dry-run=--just-print -C=--directory -f=--file",
		}
	case "aws", "gcloud", "az":
		return grammar{valued: "--profile --region --output --query --project --endpoint-url --subscription", switches: "--recursive --force --quiet --debug"}
	case "psql":
		return grammar{valued: "-c -d -f -h -p -U -v --command --dbname --file --host --port --username", same: "-c=--command -d=--dbname -h=--host", closed: true}
	case "ssh":
		return grammar{valued: "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w", closed: true}
	case "kill", "pkill", "killall":
		return grammar{oneDash: true, valued: "-s -n -u", same: "-9=-KILL=-SIGKILL", closed: true}
	case "terraform", "tofu", "terragrunt", "packer", "vault", "go", "gofmt", "goimports", "java", "javac", "gcc", "g++", "cc", "clang",
		"openssl", "ffmpeg", "xcodebuild", "sqlite3", "magick", "convert", "pwsh", "powershell":
		return grammar{oneDash: true, switches: "-auto-approve -force -destroy -v -w -race"}
	}
	return grammar{}
}

func nodeGrammar(program string) grammar {
	g := grammar{
		valued:   "-C --prefix --dir --cwd --filter -F --workspace --registry --loglevel --tag --cache --userconfig",
		switches: "-g -D -S -E -s -y -r -f --global --save --save-dev --save-exact --silent --yes --recursive --force --if-present --workspaces",
		same:     "-g=--global -D=--save-dev=--dev -f=--force -y=--yes",
		verbs:    "install=i remove=rm=uninstall=un",
	}
	if program == "npm" {
		g.valued += " -w"
		g.verbs = "install=i=add=in uninstall=remove=rm=un=r run=run-script test=t update=up=upgrade ci=clean-install exec=x"
	}
	return g
}
