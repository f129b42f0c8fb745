package setup

import (
	"encoding/json"
	"path/filepath"

	"ringi/internal/base/safefile"
	"ringi/internal/review"
)

// An asideList holds the statements that the model set aside, by digest. A true one is advice, and a false one is left out.
// It decides nothing: it only keeps a later run from listing them again.
type asideList map[string]bool

func (list asideList) stateOf(digest string) State {
	switch advice, listed := list[digest]; {
	case !listed:
		return Open
	case advice:
		return KeptAsAdvice
	}
	return LeftOut
}

func asidePath(w *review.Workspace) string {
	return filepath.Join(w.Project.Key.Dir(w.Home), "set-aside.json")
}

func readAside(w *review.Workspace) (asideList, error) {
	data, err := safefile.ReadIfExists(asidePath(w))
	return decodeAside(data), err
}

func decodeAside(data []byte) (list asideList) {
	if json.Unmarshal(data, &list) != nil || list == nil {
		return asideList{} // the statements are then listed again
	}
	return list
}

// SetAside records that some statements need no draft: as [KeptAsAdvice], or as [LeftOut].
func (p *Progress) SetAside(numbers []int, as State) error {
	if len(numbers) == 0 {
		return nil
	}
	if _, err := p.workspace.KeyToWrite(false); err != nil {
		return err
	}
	return safefile.Update(asidePath(p.workspace), safefile.Private, func(old []byte) ([]byte, error) {
		list := decodeAside(old)
		for _, number := range numbers {
			s, err := p.find(number)
			if err != nil {
				return nil, err
			}
			if list[s.Digest()] = as == KeptAsAdvice; s.State < Rejected {
				s.State = as
			}
		}
		return json.Marshal(list)
	})
}
