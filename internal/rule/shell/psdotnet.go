package shell

import "strings"

// staticCall reads [Type] and [Type]::Method(…), and knows those of System.IO.File and Directory.
func (p *psReader) staticCall() psValue {
	class := strings.TrimPrefix(strings.ToLower(p.until("]\n")[1:]), "system.")
	if p.span("]"); !p.take("::") {
		return psText()
	}
	method := strings.ToLower(p.span(psNameCharacters))
	if !p.take("(") {
		return psText(Unknown)
	}
	args := append(p.group(")", false).texts(), Unknown, Unknown)
	name := p.windowsName(args[0])
	switch {
	case !listed("io.file io.directory", class):
		p.unforeseen()
	case method == "writealltext" || method == "appendalltext":
		p.write(p.aim(name), literal(args[1]), method == "appendalltext")
	case method == "writealllines" || method == "appendalllines":
		p.write(p.aim(name), literal(strings.Join(args[1:], "\n")), method == "appendalllines")
	case method == "writeallbytes":
		p.write(p.aim(name), unknownText(), false)
	case strings.HasPrefix(method, "read"):
		return psStream(p.read(name, content{}))
	case method == "delete":
		p.remove(name, args[1] == "true")
	case method == "move" || method == "copy":
		p.transfer(name, p.windowsName(args[1]), transfer{moves: method == "move", folders: true, ontoName: true})
	case method != "exists":
		p.unforeseen()
	}
	return psText(Unknown)
}
