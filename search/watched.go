package search

import (
	"context"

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
	wants := make([]mirror.Want, len(j.watch))
	for i, id := range j.watch {
		wants[i].Thread = id
	}
	if err := j.account.mirror.Fetch(ctx, wants, nil); err != nil {
		return nil, err
	}
	view, err := j.account.view(j.before)
	if err != nil {
		return nil, err
	}
	cached, err := view.Cache.Threads(j.watch, store.Summaries)
	threads := make([]mail.Thread, len(j.watch))
	for i, id := range j.watch {
		threads[i] = j.search.Visible(view.Overlay.Apply(cached[id].Thread))
		threads[i].ID = id
	}
	return threads, err
}
