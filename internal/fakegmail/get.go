package fakegmail

import (
	"cmp"
	"encoding/base64"
	"html"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

func wireRef(ref mail.Ref) *gmail.Message {
	return &gmail.Message{Id: string(ref.Message), ThreadId: string(ref.Thread)}
}

func (m *message) wireLabelled() *gmail.Message {
	wire := wireRef(m.ref())
	wire.LabelIds = wireLabelIDs(m.labels)
	return wire
}

func (s *Server) getProfile(Call) reply {
	return success(gmail.Profile{
		EmailAddress:  s.address(),
		HistoryId:     s.history.told(),
		MessagesTotal: int64(len(s.messages)),
		ThreadsTotal:  int64(len(s.threads)),
	})
}

func (s *Server) listSendAs(Call) reply {
	list := []*gmail.SendAs{{SendAsEmail: s.address(), DisplayName: s.settings.Name, IsPrimary: true, IsDefault: true}}
	for _, alias := range s.settings.Aliases {
		list = append(list, &gmail.SendAs{SendAsEmail: alias.Email, DisplayName: alias.Name, TreatAsAlias: true, VerificationStatus: "accepted"})
	}
	return success(gmail.ListSendAsResponse{SendAs: list})
}

func (s *Server) getMessage(call Call) reply {
	m := s.messages[mail.MessageID(call.ID)]
	if m == nil {
		return missing(call.ID)
	}
	return success(s.wireMessage(m, call))
}

// getThread gives the messages in the order they were delivered, which need not
// be the order of their times.
func (s *Server) getThread(call Call) reply {
	members := s.threads[mail.ThreadID(call.ID)]
	if members == nil {
		return missing(call.ID)
	}
	thread := gmail.Thread{Id: call.ID}
	for _, m := range members {
		thread.Messages = append(thread.Messages, s.wireMessage(m, call))
		thread.HistoryId = max(thread.HistoryId, m.historyID)
	}
	return success(thread)
}

func (m *message) snippet(tree *part) string {
	return html.EscapeString(cmp.Or(m.snippetText, tree.snippet()))
}

func (s *Server) wireMessage(m *message, call Call) *gmail.Message {
	s.meter.Fetched[m.id]++
	tree := m.tree()
	wire := m.wireLabelled()
	wire.HistoryId, wire.InternalDate, wire.SizeEstimate, wire.Snippet = m.historyID, m.millis, tree.size(), m.snippet(tree)
	switch call.format() {
	case "metadata":
		wire.Payload = &gmail.MessagePart{MimeType: tree.mediaType, Headers: tree.headers.wire(call.Query["metadataHeaders"])}
	case "full":
		wire.Payload = s.wirePart(m, tree, "")
	case "raw":
		wire.Raw = base64.URLEncoding.EncodeToString(m.raw())
	}
	return wire
}

// wire gives the headers with these names, or all of them if none is named.
func (h headers) wire(names []string) []*gmail.MessagePartHeader {
	var list []*gmail.MessagePartHeader
	for _, field := range h {
		if names == nil || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, field.name) }) {
			list = append(list, &gmail.MessagePartHeader{Name: field.name, Value: field.value})
		}
	}
	return list
}

func (s *Server) wirePart(m *message, p *part, id string) *gmail.MessagePart {
	body := &gmail.MessagePartBody{Size: int64(len(p.data))}
	if len(p.data) > 0 && (m.detach || p.filename != "" || !strings.HasPrefix(p.mediaType, "text/")) {
		body.AttachmentId = strings.Join([]string{strconv.Itoa(s.next()), string(m.id), id}, "_")
	} else {
		body.Data = base64.URLEncoding.EncodeToString(p.data)
	}
	wire := &gmail.MessagePart{PartId: id, MimeType: p.mediaType, Filename: p.filename, Headers: p.headers.wire(nil), Body: body}
	for i, child := range p.children {
		wire.Parts = append(wire.Parts, s.wirePart(m, child, childID(id, i)))
	}
	return wire
}

func (s *Server) getAttachment(call Call) reply {
	m := s.messages[mail.MessageID(call.ID)]
	if m == nil {
		return missing(call.ID)
	}
	issued, name, _ := strings.Cut(call.attachment, "_")
	if serial, err := strconv.Atoi(issued); err == nil && serial >= s.firstAttachment {
		for id, p := range m.tree().all() {
			if name == call.ID+"_"+id {
				return success(gmail.MessagePartBody{Size: int64(len(p.data)), Data: base64.URLEncoding.EncodeToString(p.data)})
			}
		}
	}
	return invalid("Invalid attachment token")
}
