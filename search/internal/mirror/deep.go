package mirror

import (
	"context"
	"slices"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/store"
	"gskim/search/mail"
)

// deepPages is how far the deep survey lists: 5,000 messages for 50 units.
const deepPages = 10

// LearnFromDeep is Learn for a long walk, whose threads soon lie beyond a
// page's own survey. The deep survey takes seconds, so nothing waits for it: it
// starts under life once a page could have paid for it, and serves later pages.
func (m *Mirror) LearnFromDeep(life context.Context, wants []Want) error {
	gaps, err := m.Gaps(wants)
	if gaps = slices.DeleteFunc(gaps, func(gap Gap) bool { return !gap.Unknown }); err != nil || len(gaps) == 0 {
		return err
	}
	since, err := m.cache.Mark()
	if err != nil || since.Cursor == 0 {
		return err
	}
	if deep := m.deepSurvey(life, since, len(gaps)); deep != nil {
		return m.Learn(life, deep, wants)
	}
	return nil
}

// deepSurvey gives the survey if it is ready. One that failed, or that predates
// an expiry of history or a clearing of the cache, is made again.
func (m *Mirror) deepSurvey(life context.Context, since store.Mark, unknown int) *Survey {
	m.mu.Lock()
	defer m.mu.Unlock()
	switch deep := m.deep; {
	case deep != nil && !deep.members.Ended():
	case deep != nil && deep.members.Err(life) == nil && deep.since.Epoch == since.Epoch:
		return deep
	case unknown*surveySaving > deepPages*gmailapi.ListCost:
		pages := 0
		m.deep = startSurvey(life, m.gmail, since, func([]mail.Ref) bool {
			pages++
			return pages == deepPages
		})
	}
	return nil
}
