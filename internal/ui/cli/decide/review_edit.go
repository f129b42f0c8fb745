package decide

import (
	"cmp"
	"os"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/inbox"
)

// edit lets the person change the text. What they save is proposed in their name, and shown for approval.
func (w *reviewLoop) edit(c inbox.Case) (step, error) {
	unsent := inbox.EditOf(w.Home, c.Record, c.Digest)
	file := unsent.File()
	edited, err := w.runEditor(file, c.Item.Text)
	if err == nil && item.DigestOf(text.FromUTF16(edited)) == c.Digest {
		// The file stays: an editor that did not wait may still have it open.
		w.keyboard.Show(w.Lang.Translate("The text is unchanged. If the editor is still open, save there and press e again."))
		return askAgain, nil
	}
	workspace, workspaceErr := w.workspaceFor(c.Personal)
	if err = cmp.Or(err, workspaceErr); err == nil {
		err = inbox.Amend(workspace, w.keyboard.Actor, c.Decision, file, edited)
	}
	if err != nil {
		w.showError(err)
		if workspaceErr == nil && hasChanged(workspace, c) {
			w.keyboard.Show(w.Lang.Sprintf("Your edit is kept in %s. If a newer proposal follows, e opens your edit again.", file))
			return showAgain, nil
		}
		w.keyboard.Show(w.Lang.Sprintf("Your edit is kept in %s. Press e to open it again, or a to approve the original text.", file))
		return askAgain, workspaceErr
	}
	unsent.Drop()
	w.keyboard.Show(w.Lang.Translate("Your edit passed the checks. Here it is, to approve:"))
	return showAgain, nil
}

func hasChanged(workspace *review.Workspace, shown inbox.Case) bool {
	now, err := inbox.Open(workspace, shown.ID)
	return err != nil || now.Decision != shown.Decision
}

// runEditor opens the file, which starts as the original unless an earlier edit is in it, and returns what was saved.
func (w *reviewLoop) runEditor(file, original string) ([]byte, error) {
	if _, err := os.Stat(file); err != nil {
		if err := safefile.Write(file, []byte(original), safefile.Private); err != nil {
			return nil, err
		}
	}
	editor := cmp.Or(w.Home.Env.Get("VISUAL"), w.Home.Env.Get("EDITOR"), defaultEditor())
	cmd := userCommand(editor, file)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = w.Home.Env, w.keyboard.Input, w.keyboard.Output, w.keyboard.Output
	if err := cmd.Run(); err != nil {
		return nil, lang.Errorf("the editor %q failed: %w", editor, err).
			WithHint(`name one in VISUAL or EDITOR, such as "code --wait"`)
	}
	return safefile.ReadAtMost(file, 2*item.MaxSize)
}
