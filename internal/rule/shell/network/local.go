package network

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// IsLocal reports whether an address, with or without its scheme, leads to this machine.
func IsLocal(address string) bool {
	if scheme, rest, ok := strings.Cut(address, "://"); ok && !strings.ContainsAny(scheme, "/?#") {
		if address = rest; strings.EqualFold(scheme, "file") {
			return true
		}
	}
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	if strings.Contains(address, `\`) { // programs differ on where such a host ends
		return false
	}
	host := strings.ToLower(address[strings.LastIndexByte(address, '@')+1:])
	if host == "::1" || host == "[::1]" || strings.HasPrefix(host, "[::1]:") {
		return true
	}
	host, _, _ = strings.Cut(host, ":")
	host = strings.TrimSuffix(host, ".")
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || host == "0.0.0.0" ||
		strings.HasPrefix(host, "127.") && strings.Trim(host, scan.Digits+".") == ""
}

// staysHere reports whether a command has destinations, and all of them are this machine.
func staysHere(c sim.Command, o argv.Options) bool {
	var destinations []string
	switch program, words := c.Key(), o.Words(); {
	case scan.InList("curl wget wget2", program):
		if o.Has("--unix-socket --abstract-unix-socket") && !o.Has("--next -:") {
			return true
		}
		// These can name more destinations, or give a name another address.
		if o.Has("--config --input-file --execute --connect-to --resolve") {
			return false
		}
		destinations = slices.Concat(words, o.Values("--url"))
	case scan.InList(httpie+" curlie", program):
		if o.Has("--offline") {
			return true
		}
		words = slices.DeleteFunc(words, func(word string) bool {
			return scan.InList("GET POST PUT PATCH DELETE HEAD OPTIONS", strings.ToUpper(word))
		})
		if destinations = words[:min(1, len(words))]; len(words) > 0 && strings.IndexAny(words[0], ":/") == 0 && !strings.HasPrefix(words[0], "://") {
			destinations = []string{"localhost"} // :3000/login
		}
	case program == "socat":
		return !slices.ContainsFunc(words, isRemoteSocket)
	case scan.InList(sockets, program):
		// The first word that is surely no flag's value; if a switch stands before the host, the one that may be.
		at := slices.IndexFunc(o.Operands, func(operand argv.Operand) bool {
			return !operand.Optional && strings.Trim(operand.Text, scan.Digits) != ""
		})
		if at < 0 || at > 0 && IsLocal(words[at-1]) && program == "grpcurl" {
			at = slices.IndexFunc(words, func(word string) bool { return strings.Trim(word, scan.Digits) != "" && !strings.HasPrefix(word, "{") })
		}
		if at >= 0 && !o.Has("-J") {
			destinations = words[at : at+1]
		}
	case scan.InList("gh glab", program):
		return scan.InList("config alias completion help version", o.First())
	}
	return len(destinations) > 0 && !slices.ContainsFunc(append(destinations, proxies(c, o)...), isRemote)
}

func isRemote(address string) bool { return !IsLocal(address) }

// isRemoteSocket reads one of socat's addresses, such as TCP:HOST:PORT.
func isRemoteSocket(word string) bool {
	kind, address, _ := strings.Cut(strings.ToLower(word), ":")
	return address != "" && !strings.HasPrefix(kind, "unix") && !strings.Contains(kind, "listen") && isRemote(address)
}

// proxies lists those that the command's flags and the line's assignments name.
func proxies(c sim.Command, o argv.Options) []string {
	all := o.Values("--proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname")
	for _, assignment := range c.Assigns {
		if name, value, _ := strings.Cut(assignment, "="); scan.InList("http_proxy https_proxy all_proxy", strings.ToLower(name)) {
			all = append(all, value)
		}
	}
	return slices.DeleteFunc(all, func(proxy string) bool { return proxy == "" })
}
