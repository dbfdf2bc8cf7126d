package fakegmail

import (
	"slices"
	"sort"
	"strconv"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

const firstHistoryID = 1000

// changeKind is a value of the historyTypes parameter.
type changeKind string

const (
	messageAdded   changeKind = "messageAdded"
	messageDeleted changeKind = "messageDeleted"
	labelAdded     changeKind = "labelAdded"
	labelRemoved   changeKind = "labelRemoved"
)

// change is one history record. One without a kind tells the reader nothing.
type change struct {
	id      uint64
	kind    changeKind
	ref     mail.Ref
	labels  mail.LabelSet
	changed mail.LabelSet
}

type history struct {
	changes []change
	// oldest is the lowest start id that still works.
	oldest, latest uint64
	// stuckAt is 0 unless history lags.
	stuckAt uint64
}

// note records a change. Gmail's ids have gaps, and it pads arrivals with
// records that hold no typed change.
func (h *history) note(m *message, c change) {
	h.latest += 3
	c.id, c.ref, c.labels = h.latest, m.ref(), m.labels
	h.changes = append(h.changes, c)
	if c.kind == messageAdded {
		h.latest++
		h.changes = append(h.changes, change{id: h.latest, ref: c.ref})
	}
	m.historyID = h.latest
}

func (h *history) expire() {
	h.latest++
	h.changes, h.oldest = nil, h.latest
}

// ExpireHistory makes every history id given out so far answer 404.
func (s *Server) ExpireHistory() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history.expire()
}

func (s *Server) listHistory(call Call) reply {
	start, err := strconv.ParseUint(call.Query.Get("startHistoryId"), 10, 64)
	if err != nil {
		return invalid("Missing/invalid parameter: startHistoryId")
	}
	if start < s.history.oldest || start > s.history.latest {
		return notFound()
	}
	page, ok := s.pager(call, place{millis: int64(start)})
	if !ok {
		return invalidPageToken()
	}
	list := gmail.ListHistoryResponse{HistoryId: s.history.told()}
	changes := s.history.changes
	changes = changes[sort.Search(len(changes), func(i int) bool { return changes[i].id > uint64(page.after.millis) }):]
	kinds, label := call.Query["historyTypes"], mail.LabelID(call.Query.Get("labelId"))
	// Filters apply after the page is cut, so a page may be left with only its token.
	for _, c := range changes {
		if c.id > list.HistoryId {
			break
		}
		if !page.take(place{millis: int64(c.id)}) {
			list.NextPageToken = s.pageToken(page)
			break
		}
		if (kinds == nil || slices.Contains(kinds, string(c.kind))) && (label == "" || c.labels.Has(label) || c.changed.Has(label)) {
			list.History = append(list.History, c.wire())
		}
	}
	return success(list)
}

func (c change) wire() *gmail.History {
	record := &gmail.History{Id: c.id, Messages: []*gmail.Message{wireRef(c.ref)}}
	m := wireRef(c.ref)
	m.LabelIds = wireLabelIDs(c.labels)
	switch c.kind {
	case messageAdded:
		record.MessagesAdded = []*gmail.HistoryMessageAdded{{Message: m}}
	case messageDeleted:
		record.MessagesDeleted = []*gmail.HistoryMessageDeleted{{Message: m}}
	case labelAdded:
		record.LabelsAdded = []*gmail.HistoryLabelAdded{{Message: m, LabelIds: wireLabelIDs(c.changed)}}
	case labelRemoved:
		record.LabelsRemoved = []*gmail.HistoryLabelRemoved{{Message: m, LabelIds: wireLabelIDs(c.changed)}}
	}
	return record
}
