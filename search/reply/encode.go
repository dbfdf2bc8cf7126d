package reply

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	gomail "github.com/emersion/go-message/mail"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// maxAddressLength is the limit of RFC 5321.
const maxAddressLength = 254

// Encode writes the message as plain UTF-8 text. It also returns the new
// Message-ID, in angle brackets, by which a lost send can be looked for. An
// address that could not stand in a header fails with mail.ErrInvalid.
func Encode(o mail.Outgoing, now time.Time) (raw []byte, messageIDHeader string, err error) {
	header, err := headerFor(o, now)
	if err != nil {
		return nil, "", err
	}
	var out bytes.Buffer
	if err := write(&out, header, body(o)); err != nil {
		return nil, "", fmt.Errorf("the message cannot be encoded: %w", err)
	}
	return out.Bytes(), header.Get("Message-Id"), nil
}

func headerFor(o mail.Outgoing, now time.Time) (gomail.Header, error) {
	var h gomail.Header
	if len(o.To) == 0 {
		return h, mail.ErrInvalid.Errorf("the message has no recipient; add one")
	}
	h.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	for _, field := range [][2]string{{"References", o.References}, {"In-Reply-To", o.InReplyTo}} {
		if ids := messageIDs(field[1]); len(ids) > 0 {
			h.Set(field[0], strings.Join(ids, " "))
		}
	}
	h.SetDate(now)
	h.SetSubject(mailtext.Line(o.Subject))
	for _, field := range []struct {
		name      string
		addresses []mail.Address
	}{{"Cc", o.Cc}, {"To", o.To}, {"From", []mail.Address{o.From}}} {
		list := make([]*gomail.Address, len(field.addresses))
		for i, a := range field.addresses {
			if !ValidAddress(a.Email) {
				return h, mail.ErrInvalid.Errorf("%s: %q is not a mail address; send this message from Gmail", field.name, a.Email)
			}
			list[i] = &gomail.Address{Name: mailtext.Line(a.Name), Address: a.Email}
		}
		h.SetAddressList(field.name, list)
	}
	// The sender's domain, as the library's default would tell this machine's name.
	_, domain, _ := strings.Cut(o.From.Email, "@")
	return h, h.GenerateMessageIDWithHostname(domain)
}

// ValidAddress reports whether email is one address and nothing more.
func ValidAddress(email string) bool {
	local, domain, _ := strings.Cut(email, "@")
	return local != "" && domain != "" && len(email) <= maxAddressLength &&
		!strings.ContainsFunc(local+domain, func(r rune) bool {
			return !unicode.IsPrint(r) || r == unicode.ReplacementChar || strings.ContainsRune(` "(),:;<>@[\]`, r)
		})
}

func body(o mail.Outgoing) string {
	text := strings.TrimRight(o.Text, "\r\n") + "\n"
	if o.Quote != "" {
		text += "\n" + o.Quote
	}
	return strings.ToValidUTF8(text, string(unicode.ReplacementChar))
}

func write(out io.Writer, header gomail.Header, text string) error {
	w, err := gomail.CreateSingleInlineWriter(out, header)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, text); err != nil {
		return err
	}
	return w.Close()
}
