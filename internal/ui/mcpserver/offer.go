package mcpserver

import (
	"fmt"

	"ringi/internal/approval"
	"ringi/internal/base/text"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/learning/offer"
)

func offerTool() tool {
	return writingTool("offer", "After the user's work is done: offer to make repeated work an agent, a skill or a rule. The user decides.", makeOffer)
}

func makeOffer(c call, draft offer.Draft) (string, error) {
	// An agent loads where the session started, not in a worktree that it has entered.
	maker, err := offer.Open(c.Home, clients.StartDir(c.Home.Env, c.Cwd), c.Caller, c.author())
	if err != nil {
		return "", err
	}
	made, err := maker.Make(draft)
	switch {
	case err != nil:
		return "", err
	case made.Pointer != "":
		return fmt.Sprintf("Tell the user, in one line, that %s covers this work and how to ask for it. Ask nothing.", made.Pointer), nil
	case made.Kind != item.Agent || made.Version.State == approval.Approved:
		return c.acknowledge(made.Result), nil
	}
	reply := c.acknowledge(made.Result) + " If they answer in their own words, nothing is approved: call offer again with the changes, and ask again."
	return text.JoinLines(reply, made.Caution.In(c.Language)), nil
}
