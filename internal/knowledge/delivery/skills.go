package delivery

import (
	"ringi/internal/host"
	"ringi/internal/host/clients"
)

// loadedSkills says which approved skills the client finds by itself. Their files are in the default client's folders.
type loadedSkills struct{ ofProject, personal bool }

func (e event) loadedSkills() loadedSkills {
	own, written := e.Client(), clients.Default()
	return loadedSkills{
		ofProject: own.ProjectFolders().Skills == written.ProjectFolders().Skills,
		personal:  own == written,
	}
}

// addSkills lists by title the skills that the client does not find, so that the model can read one when it needs it.
func (p *plan) addSkills(loaded loadedSkills) {
	left := skillsLimit
	for _, ix := range p.indexes.parts {
		ix.listed(ix.Get(skillsKey), func(_ int, h header) {
			if h.Personal && loaded.personal || !h.Personal && loaded.ofProject {
				return
			}
			d, ok := p.indexes.current(h)
			if !ok {
				return
			}
			line, last := d.contentsLine(), p.log.of(h.Name)
			if left -= host.Length(line); left >= 0 && (last.Outcome != Titled || last.Header.Version != h.Version) {
				p.contents = append(p.contents, contentsRow{selection{header: h, cause: everywhere}, line})
			}
		})
	}
}
