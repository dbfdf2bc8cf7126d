package cli

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/listing"
	"gskim/ui/theme"
)

const (
	// readableWidth keeps lines of prose short on a wide terminal.
	readableWidth = 100
	// fewLinks is as many as a letter or a notice has. A newsletter's dozens of
	// tracking addresses would push its text off the screen.
	fewLinks = 8
)

func (p page) printThread(thread mail.Thread, f showFlags) {
	p.width = min(p.width, readableWidth)
	p.printWrapped(theme.Bold, listing.Subject(thread))
	rule := p.theme.Faint.Render(strings.Repeat("─", max(p.width, 0)))
	if p.width == 0 {
		rule = strings.Repeat("-", usualWidth)
	}
	for _, m := range thread.Messages {
		fmt.Fprintln(p, rule)
		p.printHeaders(m, thread.Subject())
		fmt.Fprintln(p)
		p.printBody(m, f.quotes)
		if m.Body != nil {
			p.printLinksAndFiles(*m.Body, f)
		}
		fmt.Fprintln(p)
	}
}

func (p page) printHeaders(m mail.Message, threadSubject string) {
	p.printField("From", theme.Bold, m.From.String())
	p.printField("To", theme.Plain, mail.JoinAddresses(m.To))
	p.printField("Cc", theme.Plain, mail.JoinAddresses(m.Cc))
	p.printField("Bcc", theme.Plain, mail.JoinAddresses(m.Bcc))
	p.printField("Date", theme.Plain, m.Time.Local().Format("Mon, 2 Jan 2006 15:04 -0700"))
	if !strings.HasSuffix(m.Subject, threadSubject) {
		p.printField("Subject", theme.Plain, m.Subject)
	}
	var state []string
	for _, label := range []mail.LabelID{mail.Draft, mail.Unread, mail.Starred, mail.Trash, mail.Spam} {
		if m.Labels.Has(label) {
			state = append(state, strings.ToLower(string(label)))
		}
	}
	p.printField("State", p.theme.Accent, strings.Join(state, ", "))
}

func (p page) printBody(m mail.Message, quotes bool) {
	if m.Body == nil {
		p.printWrapped(p.theme.Muted, "[The body is not cached. It begins:]")
		p.printWrapped(theme.Plain, m.Snippet)
	} else if text := mailtext.Framed(*m.Body, mailtext.Frame{Width: p.width, Quotes: quotes, Method: p.theme.Method}); text != "" {
		fmt.Fprintln(p, text)
	}
}

func (p page) printLinksAndFiles(body mail.Body, f showFlags) {
	links := mailtext.Unspelled(body, f.quotes || f.links)
	if len(links)+len(body.Attachments) > 0 {
		fmt.Fprintln(p)
	}
	if len(links) > fewLinks && !f.links {
		p.printField("Links", p.theme.Muted, fmt.Sprintf("more than %d, which --links lists", fewLinks))
		links = nil
	}
	for _, link := range links {
		p.printField("Link", theme.Plain, strings.TrimSpace(link.Text+" <"+link.URL+">"))
	}
	for _, file := range body.Attachments {
		p.printField("File", theme.Plain, fmt.Sprintf("%s (%s, %s)", file.Filename, file.MIMEType, humanize.Bytes(uint64(file.Size))))
	}
}

// printField prints nothing for an empty value.
func (p page) printField(name string, style theme.Style, value string) {
	const valueColumn = 9
	if value == "" {
		return
	}
	name += ":"
	for _, line := range wrap(p.theme, value, p.width-valueColumn) {
		fmt.Fprintln(p, p.theme.Muted.Render(fmt.Sprintf("%-*s", valueColumn, name))+style.Render(line))
		name = ""
	}
}

func (p page) printWrapped(style theme.Style, text string) {
	for line := range strings.Lines(text) {
		for _, part := range wrap(p.theme, strings.TrimSuffix(line, "\n"), p.width) {
			fmt.Fprintln(p, style.Render(part))
		}
	}
}

// wrap breaks a line at spaces only, so that a long URL can be copied whole.
// A width below 1 leaves it as it is.
func wrap(t theme.Theme, line string, width int) []string {
	if width < 1 || len(line) <= width {
		return []string{line}
	}
	var parts []string
	start, end, used := 0, 0, 0
	for word := range strings.SplitAfterSeq(line, " ") {
		size := t.Width(strings.TrimSuffix(word, " "))
		if used > 0 && size > 0 && used+size > width {
			parts = append(parts, strings.TrimRight(line[start:end], " "))
			start, used = end, 0
		}
		end, used = end+len(word), used+size+1
	}
	return append(parts, line[start:])
}
