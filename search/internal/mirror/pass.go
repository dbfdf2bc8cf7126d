package mirror

import (
	"context"
	"errors"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
	"gskim/search/mail"
)

// Pass is one look at what has changed. Its first calls need no storage, so
// they can go out before the account is even known.
type Pass struct {
	gmail   *gmailapi.Client
	profile *task.Task[gmailapi.Profile]
	labels  *task.Task[[]mail.Label]
	survey  *Survey
}

// StartPass sends the first calls of a pass.
func StartPass(ctx context.Context, gmail *gmailapi.Client) *Pass {
	return &Pass{
		gmail:   gmail,
		profile: task.Go(func() (gmailapi.Profile, error) { return gmail.Profile(ctx) }),
		labels:  task.Go(func() ([]mail.Label, error) { return gmail.Labels(ctx) }),
	}
}

// Profile waits for the account's profile.
func (p *Pass) Profile(ctx context.Context) (gmailapi.Profile, error) { return p.profile.Wait(ctx) }

// Survey gives the pass's survey of the newest mail, and starts it if there is
// none. It must not be called once CatchUp has been.
func (p *Pass) Survey(ctx context.Context, since store.Mark) *Survey {
	if p.survey == nil {
		p.survey = startSurvey(ctx, p.gmail, since, func([]mail.Ref) bool { return true })
	}
	return p.survey
}

// Begin makes sure that the cache follows history, which has to be so before
// anything is fetched, and gives the mailbox as it then stands.
func (m *Mirror) Begin(ctx context.Context, p *Pass) (store.Mailbox, error) {
	box, err := m.cache.Mailbox()
	if err != nil || box.Cursor != 0 {
		return box, err
	}
	profile, err := p.Profile(ctx)
	if err != nil {
		return box, err
	}
	if err := m.cache.Begin(profile.History); err != nil {
		return box, err
	}
	return m.cache.Mailbox()
}

// CatchUp brings the cache from box, which Begin gave, to at least the moment
// when the pass started. delivered are edits that reached Gmail before then.
func (m *Mirror) CatchUp(ctx context.Context, p *Pass, box store.Mailbox, delivered []mail.Edit) error {
	var confirmation *Survey
	if box.Provisional {
		if confirmation = p.survey; confirmation == nil || confirmation.since.Cursor == 0 {
			confirmation = startSurvey(ctx, m.gmail, box.Mark, func([]mail.Ref) bool { return true })
		}
	}
	if err := m.followHistory(ctx, p, box.Mark, delivered); err != nil {
		return err
	}
	labels, err := p.labels.Wait(ctx)
	if err != nil {
		return err
	}
	if !slices.Equal(labels, box.Labels) {
		if err := m.cache.SetLabels(labels); err != nil {
			return err
		}
	}
	if confirmation == nil {
		return nil
	}
	members, err := confirmation.members.Wait(ctx)
	if err != nil {
		return err
	}
	return m.cache.Confirm(confirmation.since, members)
}

// followHistory asks for history beside the profile. The profile comes in a
// third of the time, and if it shows the cursor there is nothing to wait for.
func (m *Mirror) followHistory(ctx context.Context, p *Pass, since store.Mark, delivered []mail.Edit) error {
	ask := func(token string) *task.Task[gmailapi.HistoryPage] {
		return task.Go(func() (gmailapi.HistoryPage, error) { return m.gmail.History(ctx, since.Cursor, token) })
	}
	var asked *task.Task[gmailapi.HistoryPage]
	if !p.profile.Ended() {
		asked = ask("")
	}
	profile, err := p.Profile(ctx)
	if err != nil || profile.History == since.Cursor {
		return err
	}
	if asked == nil {
		asked = ask("")
	}
	for asked != nil {
		page, err := asked.Wait(ctx)
		if errors.Is(err, mail.ErrNotFound) {
			return m.cache.Restart(since.Epoch, profile.History, delivered)
		} else if err != nil {
			return err
		}
		if asked = nil; page.Next != "" {
			asked = ask(page.Next)
		}
		if err := m.cache.Advance(since.Epoch, page.Events, page.Reached, m.now()); err != nil {
			return err
		}
	}
	return nil
}
