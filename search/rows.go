package search

import (
	"context"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/paging"
	"gskim/search/internal/quota"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

// longWalk is the number of threads after which a walk is taken to go on for
// long, so that verifying the whole cache at once pays.
const longWalk = 100

// fetch gets what the window lacks, and shows the rows as they arrive.
func (j *pageJob) fetch(ctx context.Context, window paging.Window, survey *mirror.Survey) error {
	arrived := make(chan struct{}, 1)
	fetched := task.Run(func() error {
		return j.fetchWants(ctx, window.Wants, survey, func(mirror.Gap) {
			select {
			case arrived <- struct{}{}:
			default:
			}
		})
	})
	for shown, ended := window, false; j.partial != nil; {
		page := shown.Page(j.walk, j.account.address)
		page.NextPageToken = "" // the listing is not on disk yet
		if j.partial(page); ended {
			break
		}
		select {
		case <-arrived:
		case <-fetched.Done():
			ended = true
		}
		var err error
		if shown, err = j.window(ctx); err != nil {
			return err
		}
	}
	for _, want := range window.Wants {
		j.walk.Fetched[want.Thread] = true
	}
	return fetched.Err(ctx)
}

func (j *pageJob) fetchWants(ctx context.Context, wants []mirror.Want, survey *mirror.Survey, stored func(mirror.Gap)) error {
	a := j.account
	var attached *task.Task[[]mail.Ref]
	if j.browsing {
		attached = task.Go(func() ([]mail.Ref, error) {
			refs, _, err := j.service.gmail.List(ctx, withAttachment(j.search.Filter()), "")
			return refs, err
		})
	} else if j.from.Index >= longWalk {
		if err := a.mirror.ReverifyAll(ctx); err != nil {
			return err
		}
	}
	if survey != nil {
		if err := a.mirror.Learn(ctx, survey, wants); err != nil {
			return err
		}
	}
	if j.browsing || j.from.Index >= longWalk {
		if err := a.mirror.LearnFromDeep(quota.WithPriority(j.service.life, mail.Prefetch), wants); err != nil {
			return err
		}
	}
	if err := a.mirror.Fetch(ctx, wants, stored); err != nil || attached == nil {
		return err
	}
	refs, err := attached.Wait(ctx)
	if err != nil {
		return err
	}
	return a.cache.MarkAttached(refs)
}

// withAttachment finds what a summary does not tell, for 5 units in place of a full get each.
func withAttachment(f gmailapi.Filter) gmailapi.Filter { return f.And("has:attachment") }
