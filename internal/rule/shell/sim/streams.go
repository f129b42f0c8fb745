package sim

// Streams are where a statement reads and writes, once its redirects are made.
type Streams struct {
	Stdin    Content
	Files    []output
	Tees     bool // stdout goes to every file that it is sent to, as in zsh
	diverted bool // stdout does not reach the pipe
}

type output struct {
	path    string // absolute, or "" if unknown
	appends bool
	gets    stream
}

type stream uint8

const (
	nothing stream = iota // it is opened, and then stdout is sent elsewhere
	stdout
	otherStream
)

// Send redirects stdout, or another stream, to a file.
func (s *Streams) Send(path string, appends, isStdout bool) {
	gets := otherStream
	if isStdout {
		s.Divert()
		gets = stdout
	}
	s.Files = append(s.Files, output{path, appends, gets})
}

// Divert records that stdout no longer goes to the pipe, nor to the file of an earlier redirect.
func (s *Streams) Divert() {
	s.diverted = true
	for i, file := range s.Files {
		if file.gets == stdout && !s.Tees {
			s.Files[i].gets = nothing
		}
	}
}

// WriteOutput writes a statement's output where its redirects send it, and returns what is left for the pipe.
func (sh *Shell) WriteOutput(s Streams, out Content) Content {
	for _, file := range s.Files {
		sh.Write(file.path, [...]Content{nothing: {}, stdout: out, otherStream: UnknownText()}[file.gets], file.appends)
	}
	if s.diverted {
		return Content{}
	}
	return out
}
