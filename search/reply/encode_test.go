package reply

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"mime"
	"mime/quotedprintable"
	netmail "net/mail"
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/search/mail"
)

// received is a message as the standard library reads it.
type received struct {
	netmail.Header
	id, subject, body string
}

func roundTrip(t *testing.T, o mail.Outgoing) received {
	t.Helper()
	raw, id, err := Encode(o, time.Date(2026, 4, 16, 8, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(raw) {
		if len(line) > 1000 || !bytes.HasSuffix(line, []byte("\r\n")) || bytes.ContainsFunc(line, func(r rune) bool { return r > '~' }) {
			t.Fatalf("mail servers may refuse the line %q", line)
		}
	}
	m, err := netmail.ReadMessage(bytes.NewReader(raw))
	if err != nil {
		t.Fatal(err)
	}
	subject, subjectErr := new(mime.WordDecoder).DecodeHeader(m.Header.Get("Subject"))
	body, bodyErr := io.ReadAll(quotedprintable.NewReader(m.Body))
	if err := errors.Join(subjectErr, bodyErr); err != nil {
		t.Fatal(err)
	}
	return received{m.Header, id, subject, strings.ReplaceAll(string(body), "\r\n", "\n")}
}

func TestReplyArrivesIntactAtReplyTo(t *testing.T) {
	desk := mail.Address{Name: `Müller, "Desk"`, Email: "desk@example.org"}
	o := mustPrepare(t, false, mail.Message{
		From: from("ada"), ReplyTo: []mail.Address{desk}, To: at("work"), Subject: "Café 東京",
		Headers: mail.Headers{MessageID: "<2@x>", References: "<1@x>"},
	})
	o.Text, o.Quote = "Oui = はい\n.\n"+strings.Repeat("long ", 400)+"end", "> earlier\n"
	got := roundTrip(t, o)
	if to, err := got.AddressList("To"); err != nil || len(to) != 1 || *to[0] != (netmail.Address{Name: desk.Name, Address: desk.Email}) {
		t.Errorf("To: %v, %v", to, err)
	}
	for name, want := range map[string]string{
		"From": "<work@example.com>", "In-Reply-To": "<2@x>", "References": "<1@x> <2@x>",
		"Message-Id": got.id, "Date": "Thu, 16 Apr 2026 08:00:00 +0000",
	} {
		if got.Get(name) != want {
			t.Errorf("%s: %q, want %q", name, got.Get(name), want)
		}
	}
	if got.subject != "Re: Café 東京" || got.body != o.Text+"\n\n> earlier\n" {
		t.Errorf("subject %q, body %q", got.subject, got.body)
	}
	if again := roundTrip(t, o); again.id == got.id || !strings.HasSuffix(got.id, "@example.com>") {
		t.Errorf("the ids are %s and %s", got.id, again.id)
	}
}

func TestNoTextAddsAHeaderOrARecipient(t *testing.T) {
	want := []string{
		"Content-Transfer-Encoding", "Content-Type", "Date", "From", "In-Reply-To",
		"Message-Id", "Mime-Version", "References", "Subject", "To",
	}
	for _, text := range []string{
		"x\r\nBcc: eve@example.net", "x\nBcc: eve@example.net\n\nbody", "x\rBcc: eve@example.net", "x\u2028Bcc: eve@example.net",
		`x" <eve@example.net>, "y`, "é, eve@example.net", "\x00\xff", "<a@x\r\nBcc: eve@example.net>", strings.Repeat("x", 900),
	} {
		got := roundTrip(t, mail.Outgoing{
			From: mail.Address{Name: text, Email: "me@example.com"}, To: []mail.Address{{Name: text, Email: "ada@example.com"}},
			Subject: text, InReplyTo: "<1@x>" + text, References: text + "<1@x>", Text: text, Quote: text + "\n",
		})
		if names := slices.Sorted(maps.Keys(got.Header)); !slices.Equal(names, want) {
			t.Errorf("%q gives the headers %v", text, names)
		}
		if to, err := got.AddressList("To"); err != nil || len(to) != 1 || to[0].Address != "ada@example.com" {
			t.Errorf("%q gives the recipients %v, %v", text, to, err)
		}
	}
}

func TestBadAddressesAreRefused(t *testing.T) {
	bad := []mail.Outgoing{{From: from("me")}, {To: at("ada")}}
	for _, email := range []string{
		"", "ada", "@example.com", "ada@", "a@example.com, b@example.com", "a@example.com>\r\nBcc: <b", "a@b@example.com",
		"a\u202e@example.com", strings.Repeat("a", 300) + "@example.com",
	} {
		bad = append(bad, mail.Outgoing{From: from("me"), To: at("ada"), Cc: []mail.Address{{Email: email}}})
	}
	for _, o := range bad {
		if raw, _, err := Encode(o, time.Now()); !errors.Is(err, mail.ErrInvalid) || raw != nil {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}
