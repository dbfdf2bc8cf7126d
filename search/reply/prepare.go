// Package reply works out the answer to a thread, and writes outgoing mail as
// RFC 5322. It does no I/O.
package reply

import (
	"cmp"
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// maxReferences keeps the header of a very long thread within servers' limits.
const maxReferences = 20

// Prepare addresses a reply that has been begun. If it names no message, it
// answers t.ToAnswer. If it has recipients it keeps them, and only gains copies
// for All. The user's addresses are own, the default sender first.
func Prepare(t mail.Thread, begun mail.Outgoing, own []mail.Address) (mail.Outgoing, error) {
	m, ok := begun.Original(t)
	switch {
	case begun.Addressed():
		if ok && len(begun.Cc) == 0 {
			_, begun.Cc = recipients(m, own, begun.All)
		}
		return begun, nil
	case begun.Answers == "":
		if m, ok = t.ToAnswer(); !ok {
			return mail.Outgoing{}, mail.ErrInvalid.Errorf("this thread has only a draft, so there is nothing to answer; finish the draft in Gmail")
		}
	case !ok:
		return mail.Outgoing{}, mail.ErrNotFound.Errorf("the message that it answers is no longer here")
	}
	to, cc := recipients(m, own, begun.All)
	if len(to) == 0 {
		return mail.Outgoing{}, mail.ErrInvalid.Errorf("this message names no address to answer; open it in Gmail to choose one")
	}
	return mail.Outgoing{
		Thread:     t.ID,
		Answers:    m.ID,
		All:        begun.All,
		From:       sender(t, own),
		To:         to,
		Cc:         cc,
		Subject:    subject(cmp.Or(m.Subject, t.Subject())),
		InReplyTo:  strings.Join(messageIDs(m.Headers.MessageID), " "),
		References: references(m.Headers),
		Text:       begun.Text,
	}, nil
}

func subject(original string) string {
	if strings.HasPrefix(strings.ToLower(original), "re:") {
		return original
	}
	return strings.TrimSpace("Re: " + original)
}

// references follows RFC 5322 section 3.6.4. A chain that is too long keeps its
// root and its newest links.
func references(h mail.Headers) string {
	ids := slices.Compact(append(messageIDs(cmp.Or(h.References, h.InReplyTo)), messageIDs(h.MessageID)...))
	if extra := len(ids) - maxReferences; extra > 0 {
		ids = slices.Delete(ids, 1, 1+extra)
	}
	return strings.Join(ids, " ")
}

// messageIDs picks the ids out of a header, each in angle brackets. It passes
// over comments and damage, at which a strict parser would lose the rest.
func messageIDs(header string) []string {
	if !strings.Contains(header, "<") {
		header = "<" + strings.TrimSpace(header) + ">"
	}
	var ids []string
	for _, piece := range strings.Split(header, "<")[1:] {
		id, _, closed := strings.Cut(piece, ">")
		if closed && id != "" && !strings.ContainsFunc(id, func(r rune) bool { return r <= ' ' || r > '~' }) {
			ids = append(ids, "<"+id+">")
		}
	}
	return ids
}

// Quote quotes a message in Gmail's wording, which other clients know to fold.
func Quote(m mail.Message) string {
	if m.Body == nil {
		return ""
	}
	text := strings.Trim(mailtext.Text(*m.Body), "\n")
	if text == "" {
		return ""
	}
	var quoted strings.Builder
	quoted.WriteString("On " + m.Time.Format("Mon, Jan 2, 2006 at 3:04 PM") + " " + m.From.String() + " wrote:\n")
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" && line[0] != '>' {
			line = " " + line
		}
		quoted.WriteString(">" + line + "\n")
	}
	return quoted.String()
}
