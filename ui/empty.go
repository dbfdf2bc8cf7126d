package ui

import (
	"gskim/ui/dialog"
	"gskim/ui/keymap"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

// emptyScreen says why there are no rows, and what to do next.
func (m *model) emptyScreen() dialog.Dialog {
	screen := func(title, text string, hints ...theme.Hint) dialog.Dialog {
		return dialog.Dialog{Title: title, Text: []string{text}, Hints: hints}
	}
	v := m.view
	askGmail := theme.Hint{Key: "Enter", Does: "ask Gmail"}
	retry, search := m.hint(keymap.Refresh, "try again"), m.hint(keymap.Search, "search")
	switch {
	case m.unanswerable != "":
		return screen("Not in the cache", m.unanswerable, askGmail)
	case m.preview != nil:
		return screen("No cached mail matches", "Gmail may have more.", askGmail)
	case m.signedOut != nil:
		return screen("Sign-in needed", sentence(m.signedOut), m.hint(keymap.SignIn, "sign in"), m.hint(keymap.Quit, "quit"))
	case m.offline && v.suggestion != "":
		return screen("Offline", "No cached mail matches the whole word.", m.hint(keymap.Open, "search for "+v.suggestion), retry)
	case m.offline && v.list.Source() != listing.Live:
		return screen("Offline", "Gmail cannot be reached, and no cached mail matches.\ngskim keeps trying.", retry, search)
	case v.complaint != "" && !v.asked:
		return screen("Gmail did not give this list", v.complaint, retry, search)
	case v.list.Source() < listing.Remembered || v.list.Token() != "":
		return screen("", "Asking Gmail…")
	case v.suggestion != "":
		return screen("No threads match", "Gmail matches whole words only.", m.hint(keymap.Open, "search for "+v.suggestion), m.hint(keymap.Search, "edit"))
	case v.tab == noTab:
		return screen("No threads match", "Gmail matches whole words only.\nAdd in:anywhere to include spam and trash.",
			m.hint(keymap.Search, "edit the search"), m.hint(keymap.Cancel, "back"))
	case v.tab == inboxTab:
		return screen("Inbox zero", "Nothing is waiting for you.", m.hint(keymap.GoAll, "all mail"), search)
	case v.tab == unreadTab:
		return screen("All caught up", "You have read everything in the inbox.", m.hint(keymap.GoInbox, "inbox"), search)
	case v.tab == starredTab:
		return screen("No starred threads", m.opts.Keys.Key(keymap.Star)+" stars the thread under the cursor.", m.hint(keymap.GoInbox, "inbox"), search)
	}
	return screen("Nothing in "+m.views[v.tab].Name, "No threads match this view.", m.hint(keymap.GoInbox, "inbox"), search)
}
