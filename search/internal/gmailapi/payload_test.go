package gmailapi

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gskim/internal/fakegmail"
	"gskim/search/internal/quota"
	"gskim/search/mail"
	"gskim/search/mailtext"
)

func payloadClient(t *testing.T) (*fakegmail.Server, *Client) {
	t.Helper()
	server := fakegmail.New(fakegmail.Settings{})
	client, err := New(t.Context(), server.Client(), "http://127.0.0.1/", quota.NewGate(0, time.Now), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	return server, client
}

func payloadFetch(t *testing.T, m fakegmail.Mail) mail.Message {
	t.Helper()
	server, client := payloadClient(t)
	snapshot, err := client.Message(t.Context(), server.Deliver(m).Message, Full)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot.Message
}

func payloadPart(contentType, content string) string {
	return "Content-Type: " + contentType + "\n\n" + content
}

func payloadFile(contentType, name, content string) string {
	return "Content-Disposition: attachment; filename=" + name + "\n" + payloadPart(contentType, content)
}

func payloadMultipart(subtype string, parts ...string) string {
	boundary := fmt.Sprint("b", crc32.ChecksumIEEE([]byte(strings.Join(parts, ""))))
	line := "\n--" + boundary
	return payloadPart("multipart/"+subtype+"; boundary="+boundary, line+"\n"+strings.Join(parts, line+"\n")+line+"--\n")
}

// payloadSummary is the text of a body, and then the name of each file.
func payloadSummary(body *mail.Body) string {
	lines := []string{mailtext.Text(*body)}
	for _, file := range body.Attachments {
		lines = append(lines, "+"+file.Filename)
	}
	return strings.Join(lines, "\n")
}

type payloadExample struct{ name, raw, want string }

func payloadExamples() []payloadExample {
	text := func(content string) string { return payloadPart("text/plain", content) }
	html := func(content string) string { return payloadPart("text/html", content) }
	const (
		event     = "BEGIN:VCALENDAR\nMETHOD:REQUEST\nBEGIN:VEVENT\nSUMMARY:Plan\nEND:VEVENT\nEND:VCALENDAR"
		encrypted = "[" + encryptedNotice + "]"
	)
	return []payloadExample{
		{"decoded only once", "Content-Transfer-Encoding: quoted-printable\n" + text("https://example.com/?type=3Dproduct&p=3D91"), "https://example.com/?type=product&p=91"},
		{"alternatives in any order", payloadMultipart("alternative", html("<p>Rich"), text("Poor"), payloadPart("text/x-amp-html", "Amp")), "Rich"},
		{"blank text part", payloadMultipart("alternative", text(" "), html("Rich")), "Rich"},
		{"blank HTML part", payloadMultipart("alternative", text("Poor"), html("<p> </p>")), "Poor"},
		{"list footer", payloadMultipart("mixed", html("<p>Body"), text("Footer")), "Body\n\nFooter"},
		{"related", payloadMultipart("related", html(`A <img src="cid:a">`), payloadPart("image/png", "x")), "A [image]\n+image.png"},
		{"HTML around a file", payloadMultipart("alternative", text("a b"), payloadMultipart("mixed", html("a"), payloadFile("application/pdf", "x.pdf", "x"), html("b"))), "a\nb\n+x.pdf"},
		{"attached text", payloadMultipart("mixed", text("Body"), payloadFile("text/plain", "notes.txt", "Notes")), "Body\n+notes.txt"},
		{"inline patch", payloadMultipart("mixed", text("Fix"), payloadPart("text/x-diff", "+line")), "Fix\n\n+line"},
		{"flowed", payloadPart("text/plain; format=flowed", "one \ntwo\n> three \n> four\n >five\n-- \nKim"), "one two\n> three four\n >five\n--\nKim"},
		{"flowed without spaces", payloadPart(`text/plain; format="Flowed"; delsp=yes`, "日本 \n語"), "日本語"},
		{"forwarded", payloadMultipart("mixed", text("Look"), payloadPart("message/rfc822", "From: kim@example.com\nSubject: Plan\n"+text("Inner"))),
			"Look\n\n── Forwarded message ──\nFrom:    kim@example.com\nSubject: Plan\n\nInner"},
		{"bounce", payloadMultipart("report", text("Failed"),
			payloadPart("message/delivery-status", "Reporting-MTA: dns; x\n\nFinal-Recipient: rfc822; kim@example.com\nDiagnostic-Code: smtp; 550 no\n such user"),
			payloadPart("text/rfc822-headers", "Subject: Plan")),
			"Failed\n\n── Delivery report ──\nRecipient: kim@example.com\nReason:    550 no such user\n\n── Original message ──\nSubject: Plan"},
		{"invitation sent twice", payloadMultipart("mixed", payloadMultipart("alternative", text("Come"), payloadPart("text/calendar", event)), payloadFile("application/ics", "invite.ics", event)),
			"── Invitation ──\nWhat: Plan\n\nCome\n+invite.ics"},
		{"two calendar files", payloadMultipart("mixed", payloadFile("text/calendar", "a.ics", event), payloadFile("text/calendar", "b.ics", strings.Replace(event, "Plan", "Party", 1))),
			"── Invitation ──\nWhat: Plan\n\n── Invitation ──\nWhat: Party\n+a.ics\n+b.ics"},
		{"signed", payloadMultipart("signed", text("Body"), payloadPart("application/pgp-signature", "x")), "Body\n+signature.asc"},
		{"PGP/MIME", payloadMultipart("encrypted", payloadPart("application/pgp-encrypted", "Version: 1"), payloadFile("application/octet-stream", "m.asc", "x")), encrypted + "\n+m.asc"},
		{"inline PGP", text("-----BEGIN PGP MESSAGE-----"), encrypted + "\n\n-----BEGIN PGP MESSAGE-----"},
		{"S/MIME", payloadFile("application/pkcs7-mime; smime-type=enveloped-data", "smime.p7m", "x"), encrypted + "\n+smime.p7m"},
	}
}

func TestTheRightBodyWhateverTheStructure(t *testing.T) {
	for _, e := range payloadExamples() {
		for _, detach := range []bool{false, true} {
			if diff := cmp.Diff(e.want, payloadSummary(payloadFetch(t, fakegmail.Mail{Raw: e.raw, Detach: detach}).Body)); diff != "" {
				t.Errorf("%s, detached %v:\n%s", e.name, detach, diff)
			}
		}
	}
}

func TestCharsets(t *testing.T) {
	for _, c := range []struct{ charset, data, want string }{
		{"gbk", "你好", "你好"},
		{"gbk", "\xc4\xe3\xba\xc3", "你好"},
		{"ISO-8859-1", "caf\xe9 \x93ok\x94", "café “ok”"},
		{"us-ascii", "caf\xe9", "café"},
		{"utf-8", "caf\xe9", "café"},
		{"utf-8", "été \xff", "été \ufffd"},
		{"no-such-charset", "café", "café"},
		{"iso-2022-jp", "\x1b$BF|K\\\x1b(B", "日本"},
		{"cp932", "\x93\xfa\x96\x7b", "日本"},
		{"utf-16", "\xff\xfeh\x00i\x00", "hi"},
	} {
		m := payloadFetch(t, fakegmail.Mail{Raw: payloadPart(`text/plain; charset="`+c.charset+`"`, c.data), KeepCharset: true})
		if got := mailtext.Text(*m.Body); got != c.want {
			t.Errorf("%q in %s reads %q", c.data, c.charset, got)
		}
	}
}

func TestANestedFileIsFetchedThoughItsIDWentStale(t *testing.T) {
	server, client := payloadClient(t)
	ref := server.Deliver(fakegmail.Mail{Raw: payloadMultipart("signed",
		payloadMultipart("mixed", payloadPart("text/plain", "Body"), payloadFile("application/pdf", "a.pdf", "first"), payloadFile("application/pdf", "a.pdf", "second")),
		payloadFile("application/pkcs7-signature", "smime.p7s", "seal"))})
	m, err := client.Message(t.Context(), ref.Message, Full)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, file := range m.Body.Attachments {
		server.ExpireAttachmentIDs()
		data, err := client.Attachment(t.Context(), ref.Message, file.PartID)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, file.Filename+" "+string(data))
	}
	if diff := cmp.Diff([]string{"a.pdf first", "a.pdf second", "smime.p7s seal"}, got); diff != "" {
		t.Error(diff)
	}
	if _, err := client.Attachment(t.Context(), ref.Message, "7"); !errors.Is(err, mail.ErrNotFound) {
		t.Errorf("a part that is not there gives %v", err)
	}
}

func TestPastAStructureLimitTheRestIsStillShown(t *testing.T) {
	deep := payloadPart("text/plain", "Deep")
	for range maxPartDepth + 1 {
		deep = payloadMultipart("mixed", deep)
	}
	many := make([]string, maxParts+1)
	for i := range many {
		many[i] = payloadPart("text/plain", "Shown")
	}
	for want, m := range map[string]fakegmail.Mail{
		"nested 50 deep":          {Raw: payloadMultipart("mixed", deep, many[0])},
		"up to 2000 parts":        {Raw: payloadMultipart("mixed", many...)},
		"listed as an attachment": {Raw: payloadMultipart("mixed", many[:maxDetachedTexts+1]...), Detach: true},
	} {
		if text := mailtext.Text(*payloadFetch(t, m).Body); !strings.HasPrefix(text, "Shown") || !strings.Contains(text, want) {
			t.Errorf("the text lacks its start or %q: %.200s", want, text)
		}
	}
}
