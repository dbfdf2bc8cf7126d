package gmailapi

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func TestHeadersAreReadInAnyCase(t *testing.T) {
	server, client := payloadClient(t)
	ref := server.Deliver(fakegmail.Mail{Raw: "FROM: Kim <kim@example.com>\nto: Doe, Jan <jan@example.com>, ole@example.com\n" +
		"To: ada@example.com\nCC: cc@example.com\nmessage-id: <1@example.com>\nsubject: Plan\n\nHello"})
	for _, depth := range []Depth{Summary, Full} {
		m, err := client.Message(t.Context(), ref.Message, depth)
		if err != nil {
			t.Fatal(err)
		}
		want := []any{
			mail.Address{Name: "Kim", Email: "kim@example.com"},
			[]mail.Address{{Name: "Doe, Jan", Email: "jan@example.com"}, {Email: "ole@example.com"}, {Email: "ada@example.com"}},
			[]mail.Address{{Email: "cc@example.com"}}, "<1@example.com>", "Plan",
		}
		if diff := cmp.Diff(want, []any{m.From, m.To, m.Cc, m.Headers.MessageID, m.Subject}); diff != "" {
			t.Error(diff)
		}
	}
}

func TestControlCharactersLeaveEveryField(t *testing.T) {
	const nasty = "a\tb\rc\x1b[2Jd\u202ee"
	m := payloadFetch(t, fakegmail.Mail{
		Subject: "=?utf-8?q?a=09b=0Dc=1B[2Jd=E2=80=AEe?=", From: `"` + nasty + `" <kim@example.com>`, Snippet: nasty,
		Text: "Hello", Attachments: []fakegmail.Attachment{{Name: nasty, Data: "x"}},
	})
	for _, got := range []string{m.Subject, m.From.Name, m.Snippet, m.Body.Attachments[0].Filename} {
		if got != "a b cde" {
			t.Errorf("a field is %q", got)
		}
	}
}

func TestSnippetIsUnescapedOnce(t *testing.T) {
	if got := payloadFetch(t, fakegmail.Mail{Snippet: "It's <b> &amp; \u034f\u200c \u034f\u200c"}).Snippet; got != "It's <b> &amp;" {
		t.Errorf("the snippet is %q", got)
	}
}

func TestSenderWithoutAnAddressKeepsItsName(t *testing.T) {
	if got := payloadFetch(t, fakegmail.Mail{From: "Mail Delivery System <>"}).From; got != (mail.Address{Name: "Mail Delivery System"}) {
		t.Errorf("the sender is %q", got)
	}
}

func TestForwardsAndAutomatedAndStandaloneMailAreMarked(t *testing.T) {
	for header, want := range map[string][3]bool{
		"Subject: FW: Plan": {true, false, true},
		"Subject: Yours\nReferences: <1@x>\nThread-Index: A":    {true, false, false},
		"Subject: AW: Plan\nReferences: <1@x>\nThread-Index: A": {false, false, false},
		"From: No-Reply@example.com":                            {false, true, true},
		"Auto-Submitted: auto-generated":                        {false, true, true},
		"List-Unsubscribe: <https://example.com>":               {false, true, true},
		"List-Unsubscribe: <mailto:a>\nList-Post: <mailto:b>":   {false, false, true},
		"Subject: Tea Digest, Vol 2\nList-Post: <mailto:b>":     {false, true, true},
		"From: noreply@example.com\nIn-Reply-To: <1@x>":         {false, false, false},
		"From: kim@example.com":                                 {false, false, true},
		"Subject: [team] Re: Plan":                              {false, false, false},
	} {
		body := payloadFetch(t, fakegmail.Mail{Raw: header + "\n\nHello"}).Body
		if got := [3]bool{body.Forward, body.Automated, body.Standalone}; got != want {
			t.Errorf("%q: forward, automated and standalone are %v", header, got)
		}
	}
}
