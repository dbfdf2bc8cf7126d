package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/paging"
	"gskim/search/internal/quota"
	"gskim/search/mail"
)

const (
	// FillBound is how many of the newest messages Fill caches.
	FillBound = 5000
	// MaxCacheBytes is the size past which Sync and Fill add nothing more.
	MaxCacheBytes = 10 << 30

	// syncStep is how many threads are fetched between looks at the cache's size.
	syncStep = 1000
	// compactAfter is how many new threads make it worth merging the index.
	compactAfter = 2000
)

// SyncRequest says what to cache.
type SyncRequest struct {
	Query  string
	Bodies bool
}

// Sync catches up with Gmail and caches what matches, newest first. What it has
// stored stays when it is interrupted, and is not fetched again. progress may be nil.
func (s *Service) Sync(ctx context.Context, r SyncRequest, progress func(SyncProgress)) (SyncProgress, error) {
	search, err := paging.Parse(r.Query, false, s.options.Now())
	if err != nil {
		return SyncProgress{}, err
	}
	job := &syncJob{service: s, filter: search.Filter(), meter: &syncMeter{now: s.options.Now, quota: s.options.Quota, report: progress}}
	if r.Bodies {
		job.depth = gmailapi.Full
	}
	if _, err := s.Poll(ctx); err != nil {
		return SyncProgress{}, err
	}
	err = job.run(quota.WithPriority(ctx, mail.Bulk))
	return job.meter.progress(), err
}

// Fill caches the summaries of the newest mail with quota that nothing else
// wants. It returns when that is done or the context ends.
func (s *Service) Fill(ctx context.Context) error {
	ctx = quota.WithPriority(ctx, mail.Idle)
	if err := do(ctx, s, func(a *account) error { return s.catchUp(ctx, a) }); err != nil {
		return err
	}
	return (&syncJob{service: s, bound: FillBound, meter: &syncMeter{now: s.options.Now}}).run(ctx)
}

type syncJob struct {
	service *Service
	filter  gmailapi.Filter
	depth   gmailapi.Depth
	// bound is how many messages to list, or 0 for all.
	bound int
	meter *syncMeter
}

func (j *syncJob) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return do(ctx, j.service, func(a *account) error {
		if a.cacheFault != nil {
			return a.cacheFault
		}
		if err := a.mirror.ReverifyAll(ctx); err != nil {
			return err
		}
		gaps, err := j.findGaps(ctx, a)
		if err != nil || len(gaps) == 0 {
			return err
		}
		return j.fetch(ctx, a, gaps)
	})
}

func (j *syncJob) list(ctx context.Context, filter gmailapi.Filter) ([]mail.Ref, error) {
	read := 0
	refs, _, err := j.service.gmail.ListUntil(ctx, filter, func(page []mail.Ref) bool {
		read += len(page)
		return j.bound > 0 && read >= j.bound
	})
	return refs, err
}

// findGaps finds what the cache lacks of the matches, and of the threads that it holds already.
func (j *syncJob) findGaps(ctx context.Context, a *account) ([]mirror.Gap, error) {
	refs, err := j.list(ctx, j.filter)
	if err != nil {
		return nil, err
	}
	wants := mirror.Wants(refs, j.depth)
	unfinished, err := a.cache.Unfinished()
	if err != nil {
		return nil, err
	}
	matching := make(map[mail.ThreadID]bool, len(wants))
	for _, want := range wants {
		matching[want.Thread] = true
	}
	for _, id := range unfinished {
		if !matching[id] {
			wants = append(wants, mirror.Want{Thread: id})
		}
	}
	gaps, err := a.mirror.Gaps(wants)
	if err != nil {
		return nil, err
	}
	unknown := slices.DeleteFunc(slices.Clone(gaps), func(gap mirror.Gap) bool { return !gap.Unknown })
	if err := a.mirror.SurveyFor(ctx, wantsOf(unknown)); err != nil {
		return nil, err
	}
	gaps, err = a.mirror.Gaps(wantsOf(gaps))
	j.meter.begin(gaps, matching)
	return gaps, err
}

func (j *syncJob) fetch(ctx context.Context, a *account, gaps []mirror.Gap) error {
	var attached []mail.Ref
	if j.depth == gmailapi.Summary {
		var err error
		if attached, err = j.list(ctx, withAttachment(j.filter)); err != nil {
			return err
		}
	}
	var err error
	for step := range slices.Chunk(gaps, syncStep) {
		if a.cache.Bytes() > MaxCacheBytes {
			err = fmt.Errorf("the cache has reached its limit of %d GiB; run `gskim cache clear` and sync a narrower query", MaxCacheBytes>>30)
		} else {
			err = a.mirror.Fetch(ctx, wantsOf(step), j.meter.stored)
		}
		if err != nil {
			break
		}
	}
	// Also after an interruption, for what was fetched until then.
	if err = cmp.Or(err, a.cache.MarkAttached(attached)); err != nil || len(gaps) < compactAfter {
		return err
	}
	return a.cache.Compact(ctx)
}

func wantsOf(gaps []mirror.Gap) []mirror.Want {
	wants := make([]mirror.Want, len(gaps))
	for i, gap := range gaps {
		wants[i] = gap.Want
	}
	return wants
}
