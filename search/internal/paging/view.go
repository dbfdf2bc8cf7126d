package paging

import (
	"slices"
	"time"

	"gskim/search/internal/outbox"
	"gskim/search/internal/store"
	"gskim/search/mail"
	"gskim/search/query"
)

// View is what the disk knows, through which a listing is seen.
type View struct {
	Cache   *store.Cache
	Labels  []mail.Label
	Account string
	Overlay outbox.Overlay
	// Unlisted holds each message's changes that a listing may not reflect, as
	// one edit: the overlay's, and those that Gmail's index may still lack.
	Unlisted map[mail.MessageID]mail.Edit
}

// NewView reads the cache. The overlay has to be read first, so that an action
// which settles in between is in one or the other.
func NewView(cache *store.Cache, account string, overlay outbox.Overlay, now time.Time) (View, error) {
	box, err := cache.Mailbox()
	if err != nil {
		return View{}, err
	}
	recent, err := cache.RecentEvents(now)
	unlisted := make(map[mail.MessageID]mail.Edit)
	for _, e := range recent {
		switch e.Kind {
		case mail.Labelled:
			unlisted[e.Message] = unlisted[e.Message].Then(mail.Edit{Ref: e.Ref, Add: e.Labels})
		case mail.Unlabelled:
			unlisted[e.Message] = unlisted[e.Message].Then(mail.Edit{Ref: e.Ref, Remove: e.Labels})
		}
	}
	for _, edit := range overlay.Edits() {
		unlisted[edit.Message] = unlisted[edit.Message].Then(edit)
	}
	return View{Cache: cache, Labels: box.Labels, Account: account, Overlay: overlay, Unlisted: unlisted}, err
}

// StillMatching gives each listed message once, less those that an unlisted
// change has taken out of the search.
func (v View) StillMatching(s Search, listed []mail.Ref) ([]mail.Ref, error) {
	out := make(map[mail.MessageID]bool)
	var doubted []mail.ThreadID
	for _, ref := range listed {
		if edit, changed := v.Unlisted[ref.Message]; s.RulesOut(edit, v.Labels) {
			out[ref.Message] = true
		} else if changed {
			doubted = append(doubted, ref.Thread)
		}
	}
	cached, err := v.Cache.Threads(doubted, store.LabelsOnly)
	for _, t := range cached {
		for _, m := range t.Messages {
			if edit, changed := v.Unlisted[m.ID]; changed && s.Query.Judge(edit.Apply(m.Labels), v.Labels) == query.No {
				out[m.ID] = true
			}
		}
	}
	return slices.DeleteFunc(listed, func(ref mail.Ref) bool {
		passed := out[ref.Message]
		out[ref.Message] = true
		return passed
	}), err
}
