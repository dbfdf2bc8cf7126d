// Package unsubscribe finds the ways off a mailing list (RFC 2369) and sends
// the one-click request (RFC 8058). The sender of the mail wrote every address
// that it handles, so it trusts none.
package unsubscribe

import (
	"cmp"
	"mime"
	"net/url"
	"slices"
	"strings"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/search/query"
	"gskim/search/reply"
)

// oneClick is both the header value that allows the POST and the POST's body.
const oneClick = "List-Unsubscribe=One-Click"

// maxMailText is the most that a list may have the user write, in bytes. A
// command with a token fits; a letter that nobody checks does not.
const maxMailText = 500

// Offer is the ways off a list. At least one of the first three is set.
type Offer struct {
	// OneClick is the https address for Client.Post.
	OneClick string
	// Page is an http or https address to open in a browser.
	Page string
	// Mail is a request to send. Its From is empty.
	Mail *mail.Outgoing
	// Query finds all mail of the list, or of its sender if the list has no id.
	// It is empty if the message names neither.
	Query string
}

// Find gives the offer of the newest received message that makes a usable one.
func Find(t mail.Thread) (Offer, bool) {
	for _, m := range slices.Backward(t.Messages) {
		if m.Labels.Has(mail.Draft) || m.Labels.Has(mail.Sent) {
			continue
		}
		if offer := offerIn(m.Headers); offer != (Offer{}) {
			offer.Query = cmp.Or(query.ForList(m.Headers.ListID), query.ForSender(m.From.Email))
			return offer, true
		}
	}
	return Offer{}, false
}

func offerIn(h mail.Headers) Offer {
	var offer Offer
	var secure, plain string
	for _, target := range targets(decoded(h.ListUnsubscribe)) {
		u, err := url.Parse(target)
		switch {
		case err != nil:
		case u.Scheme == "mailto":
			offer.Mail = cmp.Or(offer.Mail, request(u))
		case u.Hostname() == "" || u.User != nil:
			// A user name only serves to pass one host off as another.
		case u.Scheme == "http":
			plain = cmp.Or(plain, u.String())
		case u.Scheme == "https":
			secure = cmp.Or(secure, u.String())
			if strings.EqualFold(withoutSpaces(decoded(h.ListUnsubscribePost)), oneClick) && checkURL(u) == nil {
				offer.OneClick = cmp.Or(offer.OneClick, u.String())
			}
		}
	}
	offer.Page = cmp.Or(secure, plain)
	return offer
}

// decoded undoes RFC 2047, which some senders apply though it is not allowed here.
func decoded(header string) string {
	if text, err := new(mime.WordDecoder).DecodeHeader(header); err == nil {
		header = text
	}
	return mailtext.Line(header)
}

// targets gives the addresses in angle brackets, less the spaces that folding
// left in them. Some senders leave the brackets out.
func targets(header string) []string {
	if !strings.Contains(header, "<") {
		return strings.Fields(strings.ReplaceAll(header, ", ", " "))
	}
	var found []string
	for _, piece := range strings.Split(header, "<")[1:] {
		if target, _, closed := strings.Cut(piece, ">"); closed {
			found = append(found, unfolded(target))
		}
	}
	return found
}

// unfolded spares the subject of a mailto address, where senders do write spaces.
func unfolded(target string) string {
	if address, fields, ok := strings.Cut(target, "?"); ok && strings.Contains(strings.ToLower(address), "mailto:") {
		return withoutSpaces(address) + "?" + strings.TrimSpace(fields)
	}
	return withoutSpaces(target)
}

func withoutSpaces(s string) string { return strings.ReplaceAll(s, " ", "") }

// request reads a mailto address (RFC 6068), or gives nil. It takes one
// recipient, a subject and a body, and no other header.
func request(u *url.URL) *mail.Outgoing {
	to, err := url.PathUnescape(u.Opaque)
	if err != nil || !reply.ValidAddress(to) {
		return nil
	}
	var subject, text string
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, _ := strings.Cut(pair, "=")
		// Unlike in a web form, a plus sign here is itself.
		if plain, err := url.PathUnescape(value); err == nil {
			value = plain
		}
		switch strings.ToLower(name) {
		case "subject":
			subject = mailtext.Line(value)
		case "body":
			text = mailtext.Line(value)
		}
	}
	if len(subject)+len(text) > maxMailText {
		return nil
	}
	return &mail.Outgoing{To: []mail.Address{{Email: to}}, Subject: cmp.Or(subject, "unsubscribe"), Text: cmp.Or(text, "unsubscribe")}
}
