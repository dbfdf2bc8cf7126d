package search

import (
	"context"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// watched gives the job's watched threads as they are now. History is caught
// up by then, so this costs nothing unless one of them has a new message.
func (j *pageJob) watched(ctx context.Context) ([]mail.Thread, error) {
	if len(j.watch) == 0 {
		return nil, nil
	}
	if err := j.account.mirror.Fetch(ctx, mirror.WantsByID(j.watch, gmailapi.Summary), nil); err != nil {
		return nil, err
	}
	overlay, err := j.account.overlay()
	if err != nil {
		return nil, err
	}
	overlay = overlay.Keeping(j.before)
	cached, err := j.account.cache.Threads(j.watch, store.Summaries)
	threads := make([]mail.Thread, len(j.watch))
	for i, id := range j.watch {
		threads[i] = j.search.Visible(overlay.Apply(cached[id].Thread))
		threads[i].ID = id
	}
	return threads, err
}
