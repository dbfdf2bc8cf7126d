package search

import (
	"context"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/mirror"
	"gskim/search/internal/outbox"
	"gskim/search/internal/paging"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

// pageJob makes one live page in at most two round trips: first the listing
// beside a history pass, then gets for what the cache lacks.
type pageJob struct {
	size     int
	partial  func(mail.Page)
	browsing bool
	watch    []mail.ThreadID

	service *Service
	search  paging.Search
	from    paging.Token
	// early holds the calls that went out before the account was known.
	early *firstCalls

	account *account
	walk    *paging.Walk
	// before is the overlay as it was when the listing was asked for.
	before outbox.Overlay
}

// firstCalls are the calls of a page's first round trip.
type firstCalls struct {
	walk   *task.Task[*paging.Walk]
	pass   *mirror.Pass
	survey *mirror.Survey
}

func (s *Service) live(ctx context.Context, r mail.Request, job *pageJob) (page mail.Page, err error) {
	job.service = s
	if job.search, job.from, err = paging.Resolve(r, s.options.Now()); err != nil {
		return page, err
	}
	if job.from.Cached != 0 {
		return page, mail.ErrInvalid.Errorf("the page token belongs to an offline search; go on offline, or search again without it")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if s.knownAddress() == "" && !job.from.Continues() {
		job.early = job.start(ctx)
		job.early.survey = job.early.pass.Survey(ctx, store.Mark{})
		profile, err := job.early.pass.Profile(ctx)
		if err != nil {
			return page, err
		}
		s.learnAddress(profile.Address)
	}
	return use(ctx, s, func(a *account) (mail.Page, error) {
		job.account = a
		return job.run(ctx)
	})
}

func (j *pageJob) start(ctx context.Context) *firstCalls {
	gmail, a := j.service.gmail, j.account
	walk := task.Go(func() (*paging.Walk, error) {
		if j.from.Continues() {
			return paging.Continue(ctx, gmail, a.cache, j.search, j.from)
		}
		return paging.Start(ctx, gmail, j.search)
	})
	return &firstCalls{walk: walk, pass: mirror.StartPass(ctx, gmail)}
}

func (j *pageJob) run(ctx context.Context) (page mail.Page, err error) {
	a := j.account
	if err := j.from.CheckAccount(a.address); err != nil {
		return page, err
	}
	if j.before, err = a.overlay(); err != nil {
		return page, err
	}
	// Only a pass that starts after now can settle what has been delivered.
	calls, delivered := j.early, j.before.Delivered()
	if j.early = nil; calls == nil || !delivered.Empty() {
		calls = j.start(ctx)
		if calls.survey, err = j.surveyIfUseful(ctx, calls.pass); err != nil {
			return page, err
		}
	}
	box, err := a.mirror.Begin(ctx, calls.pass)
	if err != nil {
		return page, err
	}
	caughtUp := task.Run(func() error { return a.finishPass(ctx, calls.pass, box, delivered) })
	if j.walk, err = calls.walk.Wait(ctx); err != nil {
		return page, err
	}
	window, err := j.complete(ctx, box.Cursor, caughtUp, calls.survey)
	if err != nil {
		return page, err
	}
	if listing := j.walk.Listing; !listing.Saved() && (j.browsing || len(listing.Refs) > 0) {
		if err := a.cache.SaveListing(listing, j.service.options.Now()); err != nil {
			return page, err
		}
	}
	page = window.Page(j.walk, a.address)
	page.Watched, err = j.watched(ctx)
	return page, err
}

// surveyIfUseful surveys unless the search has been made before: its threads
// are then cached, or new enough for history to have told their members.
func (j *pageJob) surveyIfUseful(ctx context.Context, pass *mirror.Pass) (*mirror.Survey, error) {
	if j.from.Index >= gmailapi.ListSize {
		return nil, nil // beyond a survey's reach
	}
	if !j.from.Continues() {
		if known, err := j.account.cache.HasListing(j.search.Key()); err != nil || known {
			return nil, err
		}
	}
	since, err := j.account.cache.Mark()
	return pass.Survey(ctx, since), err
}

// complete lists and fetches until the window is whole and history is caught up.
// Fetching does not wait for history, which is the slowest call.
func (j *pageJob) complete(ctx context.Context, cursor mail.HistoryID, caughtUp *task.Task[struct{}], survey *mirror.Survey) (paging.Window, error) {
	for {
		if !j.walk.Listing.Saved() {
			j.walk.Listing.Cursor = cursor
		}
		current := caughtUp.Ended()
		window, err := j.window(ctx)
		switch {
		case err != nil:
		case window.Short:
			err = j.walk.Extend(ctx, j.service.gmail, j.account.cache)
		case len(window.Wants) > 0:
			err = j.fetch(ctx, window, survey)
		case current:
			return window, caughtUp.Err(ctx)
		default:
			err = caughtUp.Err(ctx)
		}
		if err != nil {
			return window, err
		}
	}
}

func (j *pageJob) window(ctx context.Context) (paging.Window, error) {
	view, err := j.account.view(j.before)
	if err != nil {
		return paging.Window{}, err
	}
	return view.Window(ctx, j.walk, j.size)
}
