// Package network tells what a simple command sends to other machines.
package network

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A Text is one thing that a command sends: an argument, a file, a folder or its input.
type Text struct {
	Text string

	Flag   string // whose value it is
	Name   string // what the flag says that it is, such as "password" or "to"
	Search bool   // it is words to search for

	File   string
	Input  bool
	Folder *sim.Effect // the read of a folder that is copied whole; it has no Text

	Filtered bool // it goes through another program first, so any part of it may be sent, or none
}

const (
	httpie  = "http https xh xhs"
	mailers = "mail mailx sendmail msmtp mutt neomutt swaks"
	sockets = "nc ncat netcat telnet socat websocat wscat grpcurl ssh"
	// copiers send the files that they are given, and their arguments only say where to, but for a message.
	copiers = "scp rsync aws gsutil gcloud az rclone s3cmd azcopy mc"

	// localFlags have values that stay on this machine.
	localFlags = "-o --output -O --output-document --output-dir --write-out --cacert --cert --key --jq --noproxy"
)

// Sent lists what a command sends away. It is empty if the command sends nothing, or if all its destinations are this machine.
func Sent(c sim.Command) []Text {
	program := c.Key()
	if scan.InList(copiers, program) {
		return copied(c)
	}
	if !scan.InList("curl curlie wget wget2 gh glab "+httpie+" "+mailers+" "+sockets, program) {
		return nil
	}
	o, _ := c.Options()
	if staysHere(c, o) {
		return nil
	}
	sent := append(arguments(program, o), files(c.Uploads)...)
	if readsInput(c, o) {
		sent = append(sent, files([]sim.Content{c.Input})...)
	}
	return sent
}

// copied lists the files, folders and messages that one of the copiers sends.
func copied(c sim.Command) []Text {
	o, _ := c.Options()
	if endpoint := o.Value("--endpoint-url"); endpoint != "" && IsLocal(endpoint) && !slices.ContainsFunc(proxies(c, o), isRemote) {
		return nil
	}
	sent := files(c.Uploads)
	for _, f := range argv.MessageFlags(c.Key(), o) {
		sent = append(sent, Text{Text: f.Value, Flag: f.Name})
	}
	for i, read := range c.Folders {
		if read.Folder {
			sent = append(sent, Text{Folder: &c.Folders[i]})
		}
	}
	return sent
}

func files(contents []sim.Content) (sent []Text) {
	add := func(content sim.Content, filtered bool) {
		if text := content.Text(); text != scan.Unknown && text != "" && !strings.Contains(text, "\x00") {
			sent = append(sent, Text{Text: text, File: content.File, Input: content.File == "", Filtered: filtered})
		}
	}
	for _, content := range contents {
		add(content, false)
		for _, source := range content.Sources() {
			add(source, true)
		}
	}
	return sent
}

func arguments(program string, o argv.Options) (sent []Text) {
	searches := o.First() == "search" || o.Has("--get -G")
	for i, f := range o.Flags {
		// An equal spelling of a flag follows it, with the same value.
		if f.Value == "" || scan.InList(localFlags, f.Name) || i+1 < len(o.Flags) && o.Flags[i+1].Value == f.Value && len(f.Name) == 2 {
			continue
		}
		one := Text{Text: f.Value, Flag: f.Name, Name: strings.TrimLeft(f.Name, "-"), Search: searches || scan.InList("--search -S --url-query --label", f.Name)}
		switch user, password, hasUser := strings.Cut(f.Value, ":"); {
		case hasUser && (scan.InList("--user --proxy-user -U --auth", f.Name) || f.Name == "-a" && scan.InList(httpie, program)):
			one.Name, one.Text = "password", password
			if password == "" { // many services take a key as the user
				one.Name, one.Text = "key", user
			}
		case scan.InList(mailers, program) && scan.InList("-c -b", f.Name):
			one.Name = "cc"
		case scan.InList("--data --data-raw --data-binary --data-ascii --post-data --body-data", f.Name) && !strings.ContainsAny(f.Value, " \n{"):
			one.Name, one.Text = "", scan.UnescapeURL(f.Value)
		}
		sent = append(sent, one)
	}
	for _, operand := range o.Operands {
		if operand.Optional { // it is listed as the value of its flag
			continue
		}
		one := Text{Text: operand.Text, Search: searches || strings.Contains(operand.Text, "?")}
		if scan.InList(mailers, program) {
			one.Name = "to"
		}
		sent = append(sent, one)
	}
	return sent
}

// readsInput is false for a command that only inherits the input of a loop around it.
func readsInput(c sim.Command, o argv.Options) bool {
	if !scan.InList("curl wget gh glab", c.Key()) || scan.InList("gist snippet secret variable workflow", o.First()) {
		return true
	}
	return slices.ContainsFunc(c.Args, func(word string) bool {
		word, _, _ = strings.Cut(word, ";")
		return scan.InList("- . -T- -K- -F-", word) || strings.HasSuffix(word, "/dev/stdin") ||
			len(word) > 1 && scan.InList("@- <- =-", word[len(word)-2:])
	})
}
