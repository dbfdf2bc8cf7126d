package fakegmail_test

import (
	"net/http"
	"testing"

	"google.golang.org/api/gmail/v1"

	"gskim/internal/fakegmail"
)

const rawMessage = "CC: =?iso-8859-1?q?Ren=E9?=\r\n <rene@example.org>\r\n" +
	"Content-Type: multipart/mixed; boundary=b\r\n\r\npreamble\r\n" +
	"--b\r\nContent-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nIt's <caf=E9>\r\n" +
	"--b\r\nContent-Type: message/rfc822\r\n\r\nSubject: inner\r\n\r\nforwarded\r\n" +
	"--b\r\nContent-Type: application/pdf; name=a.pdf\r\nContent-Transfer-Encoding: base64\r\n\r\nJVBE\r\nRg==\r\n--b--\r\n"

func TestRawMailArrivesDecoded(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	id := string(server.Deliver(fakegmail.Mail{Raw: rawMessage}).Message)
	m := do(t, api.Messages.Get("me", id))
	parts := m.Payload.Parts

	equal(t, "snippet", m.Snippet, "It&#39;s &lt;café&gt;")
	equal(t, "header", m.Payload.Headers[0], &gmail.MessagePartHeader{Name: "CC", Value: "René <rene@example.org>"})
	equal(t, "text", decoded(t, parts[0].Body.Data), "It's <café>")
	equal(t, "declared type", parts[0].Headers[0].Value, "text/plain; charset=iso-8859-1")
	equal(t, "enclosed", []string{parts[1].Parts[0].PartId, decoded(t, parts[1].Parts[0].Body.Data)}, []string{"1.0", "forwarded"})
	equal(t, "file", decoded(t, do(t, api.Messages.Attachments.Get("me", id, parts[2].Body.AttachmentId)).Data), "%PDF")
	equal(t, "metadata parts", do(t, api.Messages.Get("me", id).Format("metadata")).Payload.Parts, nil)

	kept := string(server.Deliver(fakegmail.Mail{Raw: rawMessage, KeepCharset: true}).Message)
	equal(t, "unconverted", decoded(t, do(t, api.Messages.Get("me", kept)).Payload.Parts[0].Body.Data), "It's <caf\xe9>")
}

func TestComposedMailSurvivesRFC822(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	composed := server.Deliver(fakegmail.Mail{
		Subject: "Café", Text: "plain é", HTML: "<p>rich</p>", Attachments: []fakegmail.Attachment{{Name: "é.bin", Data: "\x00\xff"}},
	})
	again := server.Deliver(fakegmail.Mail{Raw: string(server.Raw(composed.Message))})
	root := do(t, api.Messages.Get("me", string(again.Message))).Payload
	equal(t, "subject", server.Header(again.Message, "subject"), "Café")
	equal(t, "text", decoded(t, root.Parts[0].Parts[0].Body.Data), "plain é")
	equal(t, "html", decoded(t, root.Parts[0].Parts[1].Body.Data), "<p>rich</p>")
	equal(t, "file", []any{root.Parts[1].Filename, root.Parts[1].Body.Size}, []any{"é.bin", int64(2)})
}

func TestAttachmentIDsChangeAndGoStale(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	id := string(server.Deliver(fakegmail.Mail{Text: "long", Detach: true}).Message)
	first, second := do(t, api.Messages.Get("me", id)).Payload.Body, do(t, api.Messages.Get("me", id)).Payload.Body
	if first.Data != "" || first.AttachmentId == second.AttachmentId {
		t.Errorf("two gets gave %+v and %+v", first, second)
	}
	equal(t, "text", decoded(t, do(t, api.Messages.Attachments.Get("me", id, first.AttachmentId)).Data), "long")
	server.ExpireAttachmentIDs()
	refused(t, api.Messages.Attachments.Get("me", id, first.AttachmentId), http.StatusBadRequest, "invalidArgument")
}

func TestAThreadOutlivesItsFirstMessage(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	first := server.Deliver(fakegmail.Mail{ID: "abc"})
	second := server.Deliver(fakegmail.Mail{Thread: first.Thread})
	server.Delete(first.Message)
	thread := do(t, api.Threads.Get("me", "abc").Format("minimal"))
	equal(t, "members", []any{len(thread.Messages), thread.Messages[0].Id}, []any{1, string(second.Message)})
	refused(t, api.Messages.Get("me", "abc"), http.StatusNotFound, "notFound")
	refused(t, api.Messages.Get("me", "xyz"), http.StatusBadRequest, "invalidArgument")
	server.Delete(second.Message)
	refused(t, api.Threads.Get("me", "abc"), http.StatusNotFound, "notFound")
}
