package argv

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/scan"
)

// A Launch is the command that a program has a container, another machine or an interpreter run.
type Launch struct {
	Words  []string
	Joined bool // a shell is given the words, joined by spaces
	Here   bool // it runs on this machine, in the same folder
}

const (
	containerFlags = "-e -w -u -v -p -l -h -m -c -a --env --env-file --workdir --user --volume --volumes-from --mount --publish --name --network --net " +
		"--label --hostname --entrypoint --platform --link --add-host --memory --cpus --index --pull --restart --detach-keys --cap-add --device --tmpfs " +
		"--gpus --shm-size --ulimit --security-opt --dns --expose --group-add --pod"
	composeFlags = "-f -p -H -c -l --file --project-name --project-directory --profile --env-file --host --context --config --log-level --ansi --progress " +
		"--connection --url -n --namespace"
)

// Launched finds the command that a program launches. It has no words if there is none.
func Launched(program string, args []string) Launch {
	if strings.HasPrefix(program, "python") || strings.HasPrefix(program, "php") {
		program = strings.TrimRight(program, scan.Digits+".")
	}
	switch program {
	case "docker", "podman", "nerdctl", "finch", "docker-compose", "podman-compose":
		return Launch{Words: inContainer(args)}
	case "kubectl", "oc", "k":
		return Launch{Words: inPod(args)}
	case "ssh":
		return overSSH(args)
	case "fly", "flyctl", "gcloud", "aws", "vagrant", "az":
		if slices.ContainsFunc(args, func(arg string) bool { return scan.InList("ssh console execute-command exec", arg) }) {
			return Launch{Words: Grammar{Valued: "-C -c --command", Complete: true}.Parse(args).Values("-C -c --command"), Joined: true}
		}
	case "heroku", "railway", "dotenvx", "devcontainer", "kamal":
		if at := slices.IndexFunc(args, func(arg string) bool { return scan.InList("run run:detached exec ssh", arg) }); at >= 0 {
			words := after("-a -r -s -e -f --app --remote --size --service --environment --env --env-file --workspace-folder", args[at+1:])
			return Launch{Words: words, Joined: len(words) == 1}
		}
	case "sail", "ddev", "lando", "spring", "symfony", "minikube", "microk8s", "k3s":
		if len(args) > 0 && args[0] == "exec" {
			args = args[1:]
		}
		return Launch{Words: after("-s --service", args)}
	case "pnpm", "yarn", "bun":
		return Launch{Words: packageTool(program, args), Here: true}
	case "npm":
		if words := after(nodeFlags, args); len(words) > 2 && words[0] == "run" {
			return Launch{Words: slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return word == "--" }), Here: true}
		}
	case "php", "node", "ruby", "tsx", "ts-node", "python", "py":
		if words := after("-d -r -W -X --require --import", args); len(words) > 1 && !slices.ContainsFunc(args[:len(args)-len(words)], isInlineCode) {
			return Launch{Words: words, Here: true}
		}
	}
	return Launch{}
}

func isInlineCode(flag string) bool { return scan.InList("-c -e -m -p --eval", flag) }

// after returns the words from the first operand on.
func after(valued string, args []string) []string {
	return args[len(args)-len(Grammar{Valued: valued, Complete: true, Ordered: true}.Parse(args).Operands):]
}

func inContainer(args []string) []string {
	args = after(composeFlags, args)
	if len(args) > 0 && scan.InList("compose container", args[0]) {
		args = after(composeFlags, args[1:])
	}
	if len(args) == 0 || !scan.InList("exec run", args[0]) {
		return nil
	}
	o := Grammar{Valued: containerFlags, Complete: true, Ordered: true}.Parse(args[1:])
	words := o.Words()
	if len(words) == 0 {
		return nil
	}
	image, _, _ := strings.Cut(words[0], ":")
	switch tool := strings.TrimSuffix(scan.ProgramName(image), "-cli"); {
	case o.Has("--entrypoint"):
		words[0] = o.Value("--entrypoint")
	case args[0] == "run" && scan.InList("terraform aws kubectl helm pulumi flyway liquibase", tool): // these images start their tool
		words[0] = tool
	default:
		return after("", words[1:])
	}
	return words
}

func inPod(args []string) []string {
	verb := slices.IndexFunc(args, func(arg string) bool { return scan.InList("exec run debug rsh", arg) })
	if verb < 0 {
		return nil
	}
	if dashes := slices.Index(args, "--"); dashes > verb {
		return args[dashes+1:]
	}
	valued := GrammarOf("kubectl").Valued
	if words := after(valued, args[verb+1:]); len(words) > 1 {
		return after(valued, words[1:])
	}
	return nil
}

func overSSH(args []string) Launch {
	valued := GrammarOf("ssh").Valued
	words := after(valued, args)
	if len(words) == 0 {
		return Launch{}
	}
	if words = after(valued, words[1:]); len(words) == 0 {
		return Launch{Words: []string{"sh"}} // the login shell reads the input
	}
	return Launch{Words: words, Joined: true}
}

func packageTool(program string, args []string) []string {
	valued := strings.Replace(nodeFlags, " -w ", " ", 1)
	args = after(valued, args)
	if len(args) > 2 && args[0] == "workspace" {
		args = args[2:]
	}
	if len(args) > 1 && args[0] == "run" {
		args = after(valued, args[1:])
	}
	if len(args) < 2 || !mayBeTool(program, args[0]) {
		return nil
	}
	return args
}
