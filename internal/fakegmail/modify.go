package fakegmail

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

const maxBatch = 1000

// unsettable finds a label that a client may not add or remove.
func (s *Server) unsettable(add, remove []string) (label string, found bool) {
	for _, id := range mail.NewLabelSet(slices.Concat(add, remove)...) {
		if id == mail.Sent || id == mail.Draft || s.labelIndex(id) < 0 {
			return string(id), true
		}
	}
	return "", false
}

// applyChange relabels the messages that still exist, or says why it cannot.
func (s *Server) applyChange(change gmail.BatchModifyMessagesRequest) (refusal reply, ok bool) {
	add, remove := mail.NewLabelSet(change.AddLabelIds...), mail.NewLabelSet(change.RemoveLabelIds...)
	if label, found := s.unsettable(change.AddLabelIds, change.RemoveLabelIds); found {
		return invalid("Invalid label: " + label), false
	}
	switch {
	case len(add)+len(remove) == 0:
		return invalid("No label add or removes specified"), false
	case slices.ContainsFunc(add, remove.Has):
		return invalid("Cannot both add and remove the same label"), false
	case len(change.Ids) == 0 || len(change.Ids) > maxBatch:
		return invalid("Number of ids must be between 1 and 1000"), false
	case slices.ContainsFunc(change.Ids, func(id string) bool { return !validID(id) }):
		return invalid("Invalid ids value"), false
	}
	for _, id := range change.Ids {
		if m := s.messages[mail.MessageID(id)]; m != nil {
			s.relabel(m, add, remove)
		}
	}
	return reply{}, true
}

func (s *Server) modifyMessage(call Call) reply {
	m := s.messages[mail.MessageID(call.ID)]
	if m == nil {
		return missing(call.ID)
	}
	var change gmail.BatchModifyMessagesRequest
	if !call.decode(&change) {
		return invalidJSON()
	}
	change.Ids = []string{call.ID}
	if refusal, ok := s.applyChange(change); !ok {
		return refusal
	}
	return success(m.wireLabelled())
}

func (s *Server) batchModify(call Call) reply {
	var change gmail.BatchModifyMessagesRequest
	if !call.decode(&change) {
		return invalidJSON()
	}
	if refusal, ok := s.applyChange(change); !ok {
		return refusal
	}
	return reply{status: http.StatusNoContent}
}

func (s *Server) send(call Call) reply {
	var request gmail.Message
	if !call.decode(&request) {
		return invalidJSON()
	}
	raw, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(request.Raw, "="))
	if err != nil || len(raw) == 0 {
		return invalid("'raw' RFC822 payload message string or uploading message via /upload/* URL required")
	}
	tree := parsePart(raw, false)
	if !strings.Contains(tree.headers.get("To")+tree.headers.get("Cc")+tree.headers.get("Bcc"), "@") {
		return invalid("Recipient address required")
	}
	outgoing := Mail{Raw: string(raw), Labels: []mail.LabelID{mail.Sent}}
	if request.ThreadId != "" {
		members := s.threads[mail.ThreadID(request.ThreadId)]
		if members == nil {
			return missing(request.ThreadId)
		}
		if slices.ContainsFunc(members, func(m *message) bool { return answers(tree.headers, m.tree().headers) }) {
			outgoing.Thread = members[0].thread
		}
	}
	m := s.deliver(outgoing)
	sent := SentMail{Ref: m.ref(), Raw: outgoing.Raw}
	if texts := tree.texts(); len(texts) > 0 {
		sent.Text = texts[0]
	}
	s.sent = append(s.sent, sent)
	return success(m.wireLabelled())
}

// answers holds Gmail's conditions for joining a thread, beside naming its id:
// a reference to one of its messages, and the same subject.
func answers(reply, original headers) bool {
	return strings.Contains(reply.get("In-Reply-To")+reply.get("References"), original.get("Message-ID")) &&
		bareSubject(reply) == bareSubject(original)
}

func bareSubject(h headers) string {
	words := strings.Fields(h.get("Subject"))
	for len(words) > 0 && strings.HasSuffix(words[0], ":") {
		words = words[1:]
	}
	return strings.Join(words, " ")
}
