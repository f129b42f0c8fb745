package powershell

import (
	"strings"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// staticCall reads [Type] and [Type]::Method(…), and knows those of System.IO.File and Directory.
func (p *reader) staticCall() object {
	class := strings.TrimPrefix(strings.ToLower(p.Until("]\n")[1:]), "system.")
	if p.Span("]"); !p.Take("::") {
		return objectOf()
	}
	method := strings.ToLower(p.Span(scan.NameCharacters))
	if !p.Take("(") {
		return objectOf(scan.Unknown)
	}
	args := append(p.group(")", false).texts(), scan.Unknown, scan.Unknown)
	name := p.WindowsName(args[0])
	switch {
	case !scan.InList("io.file io.directory", class):
		p.MarkUnforeseen()
	case method == "writealltext" || method == "appendalltext":
		p.Write(p.AbsTarget(name), sim.Literal(args[1]), method == "appendalltext")
	case method == "writealllines" || method == "appendalllines":
		p.Write(p.AbsTarget(name), sim.Literal(strings.Join(args[1:], "\n")), method == "appendalllines")
	case method == "writeallbytes":
		p.Write(p.AbsTarget(name), sim.UnknownText(), false)
	case strings.HasPrefix(method, "read"):
		return streamOf(p.Read(name, sim.Content{}))
	case method == "delete":
		p.Remove(name, args[1] == "true")
	case method == "move" || method == "copy":
		p.Transfer(name, p.WindowsName(args[1]), sim.Transfer{Moves: method == "move", Folders: true, OntoName: true})
	case method != "exists":
		p.MarkUnforeseen()
	}
	return objectOf(scan.Unknown)
}
