package fakegmail

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
	"gskim/search/query"
)

const (
	defaultResults = 100
	maxResults     = 500
	// stuckEstimate is what Gmail says for resultSizeEstimate, whatever the truth.
	stuckEstimate = 201
)

// pager cuts one page from a walk. A token holds a place and no query, so like
// Gmail's it is accepted with any query.
type pager struct {
	after place
	room  int
	empty bool
}

func (s *Server) pager(call Call, start place) (p *pager, ok bool) {
	p = &pager{after: start, room: defaultResults}
	if n, _ := strconv.Atoi(call.Query.Get("maxResults")); n > 0 {
		p.room = min(n, maxResults)
	}
	if s.settings.PageSize > 0 {
		p.room = min(p.room, s.settings.PageSize)
	}
	wasEmpty := false
	if token := call.Query.Get("pageToken"); token != "" {
		var serial int
		var id string
		_, err := fmt.Sscanf(token, "%d-%t-%d-%s", &serial, &wasEmpty, &p.after.millis, &id)
		if err != nil || serial < s.firstPageToken {
			return nil, false
		}
		p.after.id = mail.MessageID(id[1:])
	}
	if s.settings.EmptyPages && !wasEmpty {
		p.room, p.empty = 0, true
	}
	return p, true
}

// take reports whether the item at this place still fits on the page.
func (p *pager) take(at place) bool {
	if p.room == 0 {
		return false
	}
	p.room--
	p.after = at
	return true
}

// pageToken prefixes the id, which is empty in history, so that it can be scanned.
func (s *Server) pageToken(p *pager) string {
	return fmt.Sprintf("%d-%t-%d-x%s", s.next(), p.empty, p.after.millis, p.after.id)
}

func invalidPageToken() reply { return invalid("Invalid pageToken") }

// listing answers a list call with one page of the messages that pass both the
// call's filter and keep, newest first. build wraps them in a response.
func (s *Server) listing(call Call, keep func(m *message, matches predicate) bool, build func([]*message, string) any) reply {
	const pacific = -8 * 60 * 60
	parsed, err := query.Parse(call.Query.Get("q"), s.now().In(time.FixedZone("PST", pacific)))
	if err != nil {
		return invalid("Invalid query: " + err.Error())
	}
	terms := query.And{parsed.Root}
	for _, id := range call.Query["labelIds"] {
		if s.labelIndex(mail.LabelID(id)) < 0 {
			return invalid("Invalid label: " + id)
		}
		terms = append(terms, query.HasLabel{ID: mail.LabelID(id)})
	}
	if call.Query.Get("includeSpamTrash") != "true" {
		terms = append(terms, query.Not{Node: query.Or{query.HasLabel{ID: mail.Spam}, query.HasLabel{ID: mail.Trash}}})
	}
	page, ok := s.pager(call, place{millis: math.MaxInt64})
	if !ok {
		return invalidPageToken()
	}
	matches := s.matcher(terms)
	timeline := s.searchable()
	end, _ := slices.BinarySearchFunc(timeline, page.after, (*message).compare)
	var found []*message
	for _, m := range slices.Backward(timeline[:end]) {
		if !keep(m, matches) {
			continue
		}
		if !page.take(m.place) {
			return success(build(found, s.pageToken(page)))
		}
		found = append(found, m)
	}
	return success(build(found, ""))
}

func (s *Server) listMessages(call Call) reply {
	keep := func(m *message, matches predicate) bool { return matches(m) }
	return s.listing(call, keep, func(found []*message, token string) any {
		list := gmail.ListMessagesResponse{NextPageToken: token, ForceSendFields: []string{"ResultSizeEstimate"}}
		for _, m := range found {
			list.Messages = append(list.Messages, wireRef(m.ref()))
			list.ResultSizeEstimate = stuckEstimate
		}
		return list
	})
}

// listThreads sorts by each thread's oldest match, an order that is as
// unhelpful as the one measured on Gmail.
func (s *Server) listThreads(call Call) reply {
	oldestMatch := func(m *message, matches predicate) bool {
		return matches(m) && !slices.ContainsFunc(s.threads[m.thread], func(other *message) bool {
			return other.compare(m.place) < 0 && matches(other)
		})
	}
	return s.listing(call, oldestMatch, func(found []*message, token string) any {
		list := gmail.ListThreadsResponse{NextPageToken: token}
		for _, m := range found {
			list.Threads = append(list.Threads, &gmail.Thread{Id: string(m.thread), HistoryId: m.historyID, Snippet: m.snippet(m.tree())})
			list.ResultSizeEstimate = stuckEstimate
		}
		return list
	})
}
