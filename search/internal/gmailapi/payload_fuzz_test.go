package gmailapi

import (
	"encoding/base64"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"google.golang.org/api/gmail/v1"

	"gskim/search/mailtext"
)

// payloadTree reads a notation that is easy to mutate, and that also gives trees
// which no MIME parser would. Each part is "depth|type|name|headers|data" and
// ends in "~". A depth with a "d" after it is detached.
func payloadTree(source string) *gmail.MessagePart {
	var open []*gmail.MessagePart
	for i, text := range strings.Split(source, "~") {
		fields := append(strings.SplitN(text, "|", 5), "", "", "", "")
		part := &gmail.MessagePart{PartId: strconv.Itoa(i), MimeType: fields[1], Filename: fields[2], Headers: parseFields(fields[3])}
		level, detached := strings.CutSuffix(fields[0], "d")
		if data := base64.URLEncoding.EncodeToString([]byte(fields[4])); detached {
			part.Body = &gmail.MessagePartBody{AttachmentId: data, Size: int64(len(fields[4]))}
		} else if data != "" {
			part.Body = &gmail.MessagePartBody{Data: data}
		}
		if depth, _ := strconv.Atoi(level); i > 0 {
			open = open[:min(max(depth, 1), len(open))]
			open[len(open)-1].Parts = append(open[len(open)-1].Parts, part)
		}
		open = append(open, part)
	}
	return open[0]
}

func FuzzPayload(f *testing.F) {
	f.Add("0|multipart/alternative||From: \"Doe, J\" (x) <j@x>, g: a@b;\nSubject: =?gbk?q?=C4=E3?=~1|text/plain||Content-Type: a; format=flowed; delsp=yes|> a \n> b~" +
		"1|multipart/related~2d|text/html|||<p>a&#27;~2|image/png|a\x1b.png||x~2|text/html|||b")
	f.Add("0|multipart/report~1|message/delivery-status~2|text/plain||Action: failed|Status: 5\n~1|message/rfc822|m.eml||x~2|text/plain||To: a@b|c~1|text/rfc822-headers|||Cc: d")
	f.Add("0|multipart/encrypted~1|application/pgp-encrypted|||1~1d|application/pkcs7-mime|s.p7m|Content-Type: a; smime-type=signed-data|x")
	f.Add("0|multipart/mixed~1|text/calendar|||BEGIN:VEVENT\nDTSTART:20270104~1|text/plain|n.txt|Content-Type: a; charset=utf-16\nContent-Disposition: attachment|\xff\xfea\x00")
	f.Fuzz(func(t *testing.T, source string) {
		root, fetch := payloadTree(source), func(id string) (string, error) { return id, nil }
		body, err := toBody(root, fetch)
		if err != nil {
			t.Fatal(err)
		}
		m := toMessage(&gmail.Message{Payload: root, Snippet: source})
		shown := []string{m.Subject, m.Snippet, m.From.String(), m.Headers.MessageID}
		for _, address := range parseAddresses(source) {
			shown = append(shown, address.String())
		}
		for _, file := range body.Attachments {
			shown = append(shown, file.Filename, file.MIMEType)
			if _, err := partData(root, file.PartID, fetch); err != nil {
				t.Fatalf("a listed file cannot be fetched: %v", err)
			}
		}
		const width = 40
		for _, line := range mailtext.Parse(body, mailtext.Options{}).Layout(mailtext.Frame{Width: width, Measure: width}) {
			text := line.Margin() + line.Text()
			if shown = append(shown, text); ansi.WcWidth.StringWidth(text)+mailtext.QuoteWidth*int(line.Quote) > width {
				t.Fatalf("%q is too wide", text)
			}
		}
		for _, text := range shown {
			if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
				t.Fatalf("%q is not fit for a terminal", text)
			}
		}
	})
}
