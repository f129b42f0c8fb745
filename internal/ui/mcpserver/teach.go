package mcpserver

import (
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/learning/preferences"
	"ringi/internal/review/proposing"
)

type teachInput struct {
	Preference string  `json:"preference" jsonschema:"one sentence, in the user's language"`
	Quote      string  `json:"quote" jsonschema:"the user's exact words from this conversation"`
	Replaces   item.ID `json:"replaces,omitempty" jsonschema:"the id of a preference that this one changes"`
	Distinct   bool    `json:"distinct,omitempty" jsonschema:"if it was sent back: it holds beside those that it resembles"`
}

func teachTool() tool {
	return writingTool("teach", "Propose a personal preference that the user stated, for all their projects. It is not used until they approve it.", teach)
}

func teach(c call, in teachInput) (string, error) {
	heard := preferences.Heard{Words: in.Preference, Quote: in.Quote, Replaces: in.Replaces, Transcript: c.Transcript}
	workspace := preferences.Workspace(c.Home)
	draft, err := preferences.Write(workspace, in.Preference, "", in.Replaces)
	if err == nil && !in.Distinct {
		err = proposing.NeighboursAt(workspace).CheckNew(draft)
	}
	if err != nil {
		return "", err
	}
	result, err := preferences.Propose(workspace, c.author(), heard)
	if err != nil {
		return "", err
	}
	it, err := workspace.Read(result.Record, result.Version)
	return text.JoinLines(c.acknowledge(result), proposing.NeighboursAt(workspace).Repeats(it).In(c.Language)), err
}
