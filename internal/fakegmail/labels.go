package fakegmail

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

func systemLabels() []mail.Label {
	var labels []mail.Label
	for _, id := range []mail.LabelID{
		"CHAT", mail.Sent, mail.Inbox, mail.Important, mail.Trash, mail.Draft, mail.Spam,
		"CATEGORY_FORUMS", "CATEGORY_UPDATES", "CATEGORY_PERSONAL", "CATEGORY_PROMOTIONS", "CATEGORY_SOCIAL",
		mail.Starred, mail.Unread,
	} {
		labels = append(labels, mail.Label{ID: id, Name: string(id)})
	}
	return labels
}

// Label gives the id of the label with this name, and makes it if it is new.
func (s *Server) Label(name string) mail.LabelID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.labelNamed(name)
}

// Labels gives every label, the system's included.
func (s *Server) Labels() []mail.Label {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.labels)
}

// RenameLabel renames a label, which leaves no trace in history.
func (s *Server) RenameLabel(id mail.LabelID, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.labels[s.labelIndex(id)].Name = name
}

// DeleteLabel takes a label off every message and then removes it.
func (s *Server) DeleteLabel(id mail.LabelID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.timeline {
		if s.settings.QuietLabelDeletion {
			m.labels = m.labels.Without(id)
		} else {
			s.relabel(m, nil, mail.LabelSet{id})
		}
	}
	at := s.labelIndex(id)
	s.labels = slices.Delete(s.labels, at, at+1)
}

func (s *Server) labelIndex(id mail.LabelID) int {
	return slices.IndexFunc(s.labels, func(l mail.Label) bool { return l.ID == id })
}

func (s *Server) labelNamed(name string) mail.LabelID {
	for _, l := range s.labels {
		if string(l.ID) == name || l.Name == name {
			return l.ID
		}
	}
	label := mail.Label{ID: mail.LabelID("Label_" + strconv.Itoa(s.next())), Name: name}
	s.labels = append(s.labels, label)
	return label.ID
}

func (s *Server) labelsNamed(names []mail.LabelID) mail.LabelSet {
	ids := make([]mail.LabelID, len(names))
	for i, name := range names {
		ids[i] = s.labelNamed(string(name))
	}
	return mail.NewLabelSet(ids...)
}

func wireLabel(l mail.Label) *gmail.Label {
	kind := "system"
	if l.ID.UserMade() {
		kind = "user"
	}
	return &gmail.Label{Id: string(l.ID), Name: l.Name, Type: kind}
}

func wireLabelIDs(set mail.LabelSet) []string {
	ids := make([]string, len(set))
	for i, id := range set {
		ids[i] = string(id)
	}
	return ids
}

func (s *Server) listLabels(Call) reply {
	var list gmail.ListLabelsResponse
	for _, l := range s.labels {
		list.Labels = append(list.Labels, wireLabel(l))
	}
	return success(list)
}

func (s *Server) getLabel(call Call) reply {
	id := mail.LabelID(call.ID)
	at := s.labelIndex(id)
	if at < 0 {
		return notFound()
	}
	label := wireLabel(s.labels[at])
	scope := mail.Scope{Trash: id == mail.Trash, Spam: id == mail.Spam}
	threads, unread := make(map[mail.ThreadID]bool), make(map[mail.ThreadID]bool)
	for _, m := range s.timeline {
		if !m.labels.Has(id) || scope.Hides(m.labels) {
			continue
		}
		label.MessagesTotal++
		threads[m.thread] = true
		if m.labels.Has(mail.Unread) {
			label.MessagesUnread++
			unread[m.thread] = true
		}
	}
	label.ThreadsTotal, label.ThreadsUnread = int64(len(threads)), int64(len(unread))
	return success(label)
}

func (s *Server) createLabel(call Call) reply {
	var label gmail.Label
	if !call.decode(&label) || strings.TrimSpace(label.Name) == "" {
		return invalid("Invalid label name")
	}
	for _, l := range s.labels {
		switch {
		case !strings.EqualFold(l.Name, label.Name):
		case l.ID.UserMade():
			return failure(http.StatusConflict, "aborted", "Label name exists or conflicts")
		default:
			return invalid("Invalid label name")
		}
	}
	return success(wireLabel(mail.Label{ID: s.labelNamed(label.Name), Name: label.Name}))
}
