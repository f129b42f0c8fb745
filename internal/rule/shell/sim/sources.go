package sim

import "ringi/internal/rule/shell/scan"

// UnknownFrom returns an unknown text that may hold any part of source. It reads nothing.
func UnknownFrom(source Content) Content {
	text := UnknownText()
	if source.lazy != nil || source.parts != nil || source.from != nil || source.fixed != scan.Unknown {
		kept := source // only this case allocates
		text.from, text.Filtered = &kept, true
	}
	return text
}

// unfiltered is the text before its last filter.
func (c Content) unfiltered() Content {
	if c.lazy != nil && c.from != nil {
		return *c.from
	}
	return c
}

// Sources lists the files and inputs from which the unknown parts of a text were made, up to [MaxText] in all.
// It may read files.
func (c Content) Sources() (sources []Content) {
	if !c.Filtered {
		return nil
	}
	const stepCost = 100 // so that the walk ends though the texts are empty
	left, seen := MaxText, map[*Content]bool{}
	var walk func(c Content, isSource bool)
	walk = func(c Content, isSource bool) {
		switch left -= stepCost; {
		case left < 0 || !isSource && !c.Filtered || seen[c.from]:
		case c.parts != nil:
			for _, part := range c.parts {
				walk(part, isSource)
			}
		case c.from != nil && !scan.IsKnown(c.Text()):
			seen[c.from] = true
			walk(*c.from, true)
		case isSource:
			sources, left = append(sources, c), left-len(c.Text())
		}
	}
	walk(c, false)
	return sources
}
