package demo

import (
	"bytes"
	"image/png"
	"io/fs"
	netmail "net/mail"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func noon() time.Time { return time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC) }

func TestIDsAndInboxOrderDoNotDependOnTheClock(t *testing.T) {
	server := New(noon())
	all, inbox := server.Threads("in:anywhere"), server.Threads("in:inbox")
	if len(all) < 300 || len(inbox) < 100 {
		t.Fatalf("%d threads, %d of them in the inbox", len(all), len(inbox))
	}
	slices.Sort(all)
	for _, now := range []time.Time{
		time.Date(2028, 2, 29, 0, 0, 1, 0, time.FixedZone("Tokyo", 9*3600)),
		time.Date(2031, 12, 31, 23, 59, 0, 0, time.FixedZone("Honolulu", -10*3600)),
	} {
		other := New(now)
		if got := slices.Sorted(slices.Values(other.Threads("in:anywhere"))); !slices.Equal(got, all) {
			t.Errorf("the ids differ at %v", now)
		}
		if !slices.Equal(other.Threads("in:inbox"), inbox) {
			t.Errorf("the order of the inbox differs at %v", now)
		}
		if future := other.Messages("in:anywhere newer_than:0h"); len(future) > 0 {
			t.Errorf("%d messages are from after %v", len(future), now)
		}
	}
}

func TestFirstScreenIsVariedAndRecent(t *testing.T) {
	server := New(noon())
	subjects, senders := make(map[string]bool), make(map[string]bool)
	for _, id := range server.Threads("in:inbox")[:40] {
		subjects[server.Header(mail.MessageID(id), "Subject")] = true
		senders[server.Header(mail.MessageID(id), "From")] = true
	}
	if len(subjects) != 40 || len(senders) < 30 {
		t.Errorf("the first 40 rows have %d subjects and %d senders", len(subjects), len(senders))
	}
	if today := server.Threads("in:inbox newer_than:6h"); len(today) < 8 {
		t.Errorf("only %d threads are from the last hours", len(today))
	}
}

func TestEveryKindOfMailIsThere(t *testing.T) {
	server := New(noon())
	for _, query := range []string{
		"is:unread in:inbox", "is:starred", "in:sent", "in:drafts", "in:trash", "in:spam", "in:archive",
		"label:receipts", "category:promotions", "list:isobar", "filename:pdf", "filename:png", "filename:ics",
		"to:alex@fernhill.example", "東京", "gehause", "서울", "привіт", "older_than:6m",
	} {
		if len(server.Threads(query)) == 0 {
			t.Errorf("nothing matches %s", query)
		}
	}
}

func TestMailIsWellFormedAndInvented(t *testing.T) {
	server := New(noon())
	for id := range server.Snapshot() {
		if _, err := netmail.ParseAddress(server.Header(id, "From")); err != nil {
			t.Errorf("From of %q: %v", server.Header(id, "Subject"), err)
		}
		for _, name := range []string{"To", "Cc"} {
			if value := server.Header(id, name); value != "" {
				if _, err := netmail.ParseAddressList(value); err != nil {
					t.Errorf("%s: %s: %v", name, value, err)
				}
			}
		}
		if server.Header(id, "Subject") == "" || bytes.Contains(server.Raw(id), []byte("{{")) {
			t.Errorf("no subject, or a placeholder left:\n%s", server.Raw(id))
		}
	}
	hosts := regexp.MustCompile(`(?:\w@|https?://)([a-z0-9.-]*[a-z])`)
	reserved := regexp.MustCompile(`(\.example|^example\.(com|org|net))$`)
	for _, file := range append(must(fs.Glob(content, "threads/*")), "people.txt", "files/invite.ics") {
		for _, match := range hosts.FindAllStringSubmatch(read(file), -1) {
			if !reserved.MatchString(match[1]) {
				t.Errorf("%s names %s, which somebody could own", file, match[1])
			}
		}
	}
}

func TestRepliesFollowAndQuoteTheirThread(t *testing.T) {
	server := New(noon())
	for _, thread := range server.Threads("in:anywhere") {
		members := server.Members(thread)
		for i, id := range members[1:] {
			if got, want := server.Header(id, "In-Reply-To"), fakegmail.MessageIDHeader(members[i]); got != want {
				t.Errorf("%q answers %s, want %s", server.Header(id, "Subject"), got, want)
			}
		}
	}
	if got := server.Messages(`"the box promises a year"`); len(got) != 3 {
		t.Errorf("%d messages hold the line, want the first and the two that quote it", len(got))
	}
}

func TestAttachmentsAreWhatTheirNamesSay(t *testing.T) {
	for _, file := range must(fs.Glob(content, "files/*")) {
		switch data := read(file); mediaType(file) {
		case "image/png":
			if _, err := png.Decode(strings.NewReader(data)); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		case "application/pdf":
			if !strings.HasPrefix(data, "%PDF-") || !strings.HasSuffix(data, "%%EOF\n") {
				t.Errorf("%s is no PDF", file)
			}
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(noon())
	}
}
