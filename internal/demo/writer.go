package demo

import (
	"cmp"
	"path"
	"strings"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

const (
	snippetLength = 200
	// tidyDays is how far back the inbox has been cleared of repeated mail, so
	// that its first rows are all different.
	tidyDays = 30
)

// writer turns records into mail.
type writer struct {
	now    time.Time
	people people
	layout string
}

func (w writer) thread(e edition) []fakegmail.Mail {
	var thread []fakegmail.Mail
	var labels []string
	for i, r := range e.messages {
		if r.has("Labels") {
			labels = r.list("Labels")
		}
		from := w.people.find(r.get("From"))
		m := fakegmail.Mail{
			ID:      messageID(e, i),
			Time:    e.received(r.get("When"), w.now),
			Labels:  e.labels(labels, from),
			From:    from.address,
			To:      w.people.header(r.list("To")),
			Cc:      w.people.header(r.list("Cc")),
			Headers: listHeaders(r.get("List")),
		}
		m.Subject = e.expand(r.get("Subject"), m.Time)
		w.compose(&m, e, r, from)
		if i > 0 {
			answer(&m, thread, from)
		}
		thread = append(thread, m)
	}
	return thread
}

func (w writer) compose(m *fakegmail.Mail, e edition, r record, from person) {
	body := e.expand(r.body, m.Time)
	if strings.HasPrefix(body, "<") {
		m.Snippet = e.expand(r.get("Preview"), m.Time)
		m.HTML = w.page(from, m.Snippet, body, r.has("List"))
	} else {
		m.Snippet, m.Text = snippet(body), body+"\n"
		if from.signature != "" {
			m.Text += "\n-- \n" + from.signature + "\n"
		}
	}
	for _, name := range r.list("Attach") {
		file := fakegmail.Attachment{Name: name, Type: mediaType(name), Data: read("files/" + name)}
		if strings.HasPrefix(file.Type, "text/") {
			file.Data = e.expand(file.Data, m.Time)
		}
		m.Attachments = append(m.Attachments, file)
	}
}

// page puts the content in the nested tables that bulk mail is made of.
func (w writer) page(from person, preview, body string, list bool) string {
	name, address, _ := strings.Cut(from.address, " <")
	_, domain, _ := strings.Cut(strings.TrimSuffix(address, ">"), "@")
	footer := `<a href="https://` + domain + `/help">Help</a>`
	if list {
		footer += ` · <a href="https://` + domain + `/unsubscribe">Unsubscribe</a>`
	}
	slots := map[string]string{"name": name, "domain": domain, "preview": preview, "body": body, "footer": footer}
	return fill(w.layout, func(slot string) string { return slots[slot] })
}

// answer makes m a reply to the last of the earlier messages.
func answer(m *fakegmail.Mail, earlier []fakegmail.Mail, from person) {
	first, last := earlier[0], earlier[len(earlier)-1]
	m.Thread = mail.ThreadID(first.ID)
	m.Subject = cmp.Or(m.Subject, "Re: "+first.Subject)
	m.Headers["In-Reply-To"] = fakegmail.MessageIDHeader(last.ID)
	var references []string
	for _, e := range earlier {
		references = append(references, fakegmail.MessageIDHeader(e.ID))
	}
	m.Headers["References"] = strings.Join(references, " ")
	// Whoever answers between quoted lines has done their own quoting.
	if m.Text != "" && last.Text != "" && !strings.Contains(m.Text, "\n> ") {
		m.Text += from.quote(last)
	}
}

// labels ages the written labels: earlier editions are read, and most are archived.
func (e edition) labels(written []string, from person) []mail.LabelID {
	labels := mail.NewLabelSet(written...)
	if e.number > 0 {
		labels = labels.Without(mail.Unread, mail.Starred)
		if e.daysBack < tidyDays || e.number%3 != 0 {
			labels = labels.Without(mail.Inbox)
		}
	}
	if from.own && !labels.Has(mail.Draft) {
		labels = labels.Without(mail.Inbox, mail.Unread, mail.Starred).With(mail.Sent)
	}
	// Nil would mean the default labels.
	return append([]mail.LabelID{}, labels...)
}

func listHeaders(id string) map[string]string {
	if id == "" {
		return make(map[string]string)
	}
	_, domain, _ := strings.Cut(id, ".")
	return map[string]string{
		"List-Id":               "<" + id + ">",
		"List-Unsubscribe":      "<https://" + domain + "/unsubscribe/7f3a9c>, <mailto:leave@" + domain + "?subject=unsubscribe>",
		"List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
	}
}

// snippet leaves out quoted lines, as Gmail's does.
func snippet(body string) string {
	var words []string
	for line := range strings.Lines(body) {
		if line[0] != '>' {
			words = append(words, strings.Fields(line)...)
		}
	}
	text := []rune(strings.Join(words, " "))
	return string(text[:min(len(text), snippetLength)])
}

// mediaType does without mime.TypeByExtension, which reads the system's tables.
func mediaType(name string) string {
	switch path.Ext(name) {
	case ".pdf":
		return "application/pdf"
	case ".png":
		return "image/png"
	case ".csv":
		return "text/csv"
	case ".ics":
		return "text/calendar"
	}
	return "text/plain"
}
