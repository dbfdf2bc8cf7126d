package ui

import (
	"context"
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/search/query"
	"gskim/ui/listing"
	"gskim/ui/querybar"
)

// typing is the state of search as you type.
type typing struct {
	// preview is the cached matches of the text in the bar, or nil for none.
	preview    *listing.List
	previewing slot
	// unanswerable is why the cache cannot answer the text.
	unanswerable string
	history      []string
	people       []mail.Address
	gathering    slot
}

// shown is the list on the screen.
func (m *model) shown() *listing.List {
	if m.preview != nil {
		return m.preview
	}
	return m.view.list
}

func (m *model) focusQuery() {
	text := ""
	if m.view.tab == noTab {
		text = m.view.list.Text()
	}
	m.notice, m.view.wish = notice{}, wish{}
	m.bar = querybar.New(text, m.history, m.vocabulary())
	ask(m, &m.gathering, m.mail.People, func(people []mail.Address, _ error) {
		if m.people = people; m.bar != nil {
			m.bar.SetVocabulary(m.vocabulary())
		}
	})
}

func (m *model) vocabulary() query.Vocabulary {
	return query.Vocabulary{Labels: m.account.Labels, People: m.people}
}

func (m *model) leaveQuery() {
	m.previewing.stop()
	m.bar, m.preview, m.unanswerable = nil, nil, ""
}

func (m *model) editQuery(msg tea.Msg) {
	switch m.bar.Update(msg) {
	case querybar.Changed:
		m.notice = notice{}
		m.searchAsTyped(m.bar.Text())
	case querybar.Submit:
		m.submit(m.bar.Text())
	case querybar.Leave:
		m.leaveQuery()
	}
}

func (m *model) submit(text string) {
	text = strings.TrimSpace(text)
	if !m.showQuery(text) || text == "" {
		return
	}
	m.history = slices.Insert(slices.DeleteFunc(m.history, func(q string) bool { return q == text }), 0, text)
	box := m.mail
	// A search that is not remembered is no loss worth a message.
	m.push(&m.disk, func(ctx context.Context) error { return box.RememberQuery(ctx, text) }, func(error) {})
}

func (m *model) searchAsTyped(text string) {
	m.previewing.stop()
	m.unanswerable = ""
	if strings.TrimSpace(text) == "" {
		m.preview = nil
		return
	}
	q, err := query.ParseTyping(text, m.opts.Now())
	if err != nil {
		m.fail(err)
		return
	}
	box, rows, asked := m.mail, m.pageSize(), m.journal.Now()
	search := func(ctx context.Context) (mail.Page, error) { return box.Typing(ctx, text, rows) }
	ask(m, &m.previewing, search, func(page mail.Page, err error) {
		m.preview = listing.New(text, q)
		m.preview.Merge(listing.Answer{Page: page, Source: listing.Cached, Missed: m.journal.Since(asked), Labels: m.account.Labels})
		if err != nil {
			m.unanswerable = m.explainTyped(text, q, err)
		}
	})
}

// explainTyped says why the cache failed on a text.
func (m *model) explainTyped(text string, q query.Query, err error) string {
	unsupported := q.Unsupported()
	if len(unsupported) == 0 || !errors.Is(err, mail.ErrInvalid) {
		return sentence(err)
	}
	if _, err := query.Parse(text, m.opts.Now()); err != nil {
		// Gmail could not answer it either.
		return sentence(err)
	}
	return "Only Gmail can answer " + mailtext.Line(strings.Join(unsupported, ", "))
}

// suggestWord looks for the whole word that a fruitless search stopped short of.
func (m *model) suggestWord() {
	v, box, text := m.view, m.mail, m.view.list.Text()
	ask(m, new(slot), func(ctx context.Context) (string, error) { return box.CompleteWord(ctx, text) },
		func(whole string, _ error) {
			if whole != text {
				v.suggestion = whole
			}
		})
}
