package ui

import (
	"context"
	"errors"
	"slices"

	"gskim/search/mail"
	"gskim/ui/listing"
)

// loader is the state of a view's requests.
type loader struct {
	// fetching asks Gmail, at this priority.
	fetching slot
	priority mail.Priority
	// stale means that the list has to be asked for again from its start, and
	// asked that the user wanted this and should see it happen.
	stale, asked bool
	// heard is set once Gmail has begun to answer.
	heard bool
	// failure stops requests until there is a reason to try again.
	failure error
	// complaint is the last failure as the user reads it, until a request succeeds.
	complaint string

	// recalling reads the disk, which was last asked for so many rows.
	recalling slot
	recalled  int
	// suggestion is a query that may find what this one did not.
	suggestion string
}

// loadRows starts what the list lacks: the page on the screen at once, and the
// one after it when there is quota to spare.
func (m *model) loadRows() {
	v, size := m.view, m.pageSize()
	needed := (max(v.list.Index(), v.wish.row)/size + 1) * size
	ahead := needed + size
	if !v.fetching.busy() && !v.recalling.busy() && !m.previewing.busy() {
		m.journal.Forget()
	}
	if !v.heard && v.recalled < ahead {
		m.recall(ahead)
	}

	w := mail.Window{Query: v.list.Text(), Rows: needed}
	switch confirmed := v.list.Confirmed(); {
	case v.failure != nil:
		return
	case v.stale && v.list.Source() == listing.Live:
		// Rows that a prefetch has yet to get stay with it: this request is urgent.
		w.Rows = min(max(v.list.Arrived(), needed), ahead)
	case v.stale:
	case v.list.Token() == "" || confirmed >= ahead:
		if !v.fetching.busy() {
			m.fillCache()
		}
		return
	case confirmed < needed:
		w.PageToken, w.Rows = v.list.Token(), max(needed-confirmed, min(size, minFetch))
	default:
		w.PageToken, w.Rows, w.Priority = v.list.Token(), max(ahead-confirmed, min(size, minFetch)), mail.Prefetch
	}
	// An urgent need cancels a lesser request, which may be waiting for quota.
	if !v.fetching.busy() || w.Priority < v.priority {
		m.fetch(w)
	}
}

// minFetch keeps a run of archiving from asking for one row at a time.
const minFetch = 10

func (m *model) fetch(w mail.Window) {
	v, box, asked := m.view, m.mail, m.journal.Now()
	restart := w.PageToken == ""
	// If only this list keeps failing, it is not the network that is down.
	singledOut := v.complaint != "" && !m.offline
	v.priority, v.stale = w.Priority, false
	if restart {
		w.Watch = v.list.Lingering(m.account.Labels)
	}
	if m.reading != nil {
		w.Watch = append(w.Watch, m.reading.pane.Thread().ID)
	}
	merge := func(page mail.Page, partial bool) {
		v.heard = true
		v.recalling.stop()
		m.merge(listing.Answer{Page: page, Source: listing.Live, Continues: !restart, Partial: partial}, asked)
	}
	partials, report := latest[mail.Page]()
	browse := func(ctx context.Context) (mail.Page, error) { return box.Browse(ctx, w, report) }
	ask(m, &v.fetching, browse, func(page mail.Page, err error) {
		v.asked = false
		if !singledOut || !errors.Is(err, mail.ErrUnreachable) {
			m.reached(err)
		}
		if err != nil {
			m.fetchFailed(err, w.Priority)
			return
		}
		if m.notice.text == v.complaint {
			m.notice = notice{}
		}
		v.complaint = ""
		merge(page, false)
		m.checkLabels(page)
		if v.list.Len() == 0 && v.tab == noTab {
			m.suggestWord()
		}
		m.startPolling()
	})
	watch(v.fetching.ctx, m, partials, func(page mail.Page) { merge(page, true) })
}

func (m *model) fetchFailed(err error, priority mail.Priority) {
	v := m.view
	v.failure, v.complaint, v.stale, v.wish = err, sentence(err), true, wish{}
	if v.list.Source() != listing.Live || m.offline || m.signedOut != nil {
		v.heard, v.recalled = false, 0
	}
	// An empty list shows the failure itself, and the status line the lasting ones.
	if priority == mail.Foreground && v.list.Len() > 0 && !m.offline && m.signedOut == nil {
		m.fail(err)
	}
	m.startPolling()
}

// reload asks for the list again, and asks the disk while Gmail cannot answer.
func (m *model) reload() {
	v := m.view
	if v.stale = true; m.offline || m.signedOut != nil {
		v.heard, v.recalled = false, 0
	}
}

// retryRows lets a list that failed ask again, unless Gmail would say the same.
func (m *model) retryRows() {
	if !errors.Is(m.view.failure, mail.ErrInvalid) {
		m.view.failure = nil
	}
}

// merge puts an answer on the screen, with the user's later changes on top.
func (m *model) merge(a listing.Answer, asked listing.Moment) {
	v := m.view
	list := v.list
	untouched := list.Source() != listing.Live && list.Index() == 0 && m.reading == nil
	a.Missed, a.Labels = m.journal.Since(asked), m.account.Labels
	list.Merge(a)
	m.learnAliases(a.Page)
	m.holding.stop()

	resume := list.Find(v.resume)
	v.resume = ""
	switch {
	case resume >= 0:
		list.MoveTo(resume)
		v.wish = wish{open: v.wish.open}
	case v.wish.moving && v.wish.row < list.Len():
		list.MoveTo(v.wish.row)
		v.wish = wish{open: v.wish.open}
	case untouched && list.Index() >= m.pageSize():
		// After days away, the newest mail matters more than what was on top.
		list.MoveTo(0)
	}
	if v.wish.moving && !v.mayGrow() {
		v.wish = wish{}
	}
	m.followList(a)
}

// checkLabels asks for the labels again if a page carries a new one, since
// history does not tell of those.
func (m *model) checkLabels(page mail.Page) {
	unknown := func(id mail.LabelID) bool {
		return id.UserMade() && !slices.ContainsFunc(m.account.Labels, func(l mail.Label) bool { return l.ID == id })
	}
	if !m.labelling.busy() && slices.ContainsFunc(page.Threads, func(t mail.Thread) bool { return slices.ContainsFunc(t.Labels(), unknown) }) {
		m.loadLabels()
	}
}
