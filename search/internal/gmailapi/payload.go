package gmailapi

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// The limits on one message's structure.
const (
	maxPartDepth = 50
	maxParts     = 2000
	// maxDetachedTexts bounds the quota that reading one message can spend.
	maxDetachedTexts   = 20
	maxInvitationBytes = 1 << 20
	maxInvitations     = 5
)

const encryptedNotice = "This message is encrypted. gskim cannot decrypt it."

// toBody collects the text and the files of a full get. It calls detached for
// text that Gmail left out, and fails only if that does.
func toBody(payload *gmail.MessagePart, detached func(attachmentID string) (base64url string, err error)) (mail.Body, error) {
	w := payloadWalker{detached: detached, room: mailtext.MaxBytes}
	sections := w.walk(payload, nil, 0)
	if w.err != nil {
		return mail.Body{}, w.err
	}
	if w.cut {
		sections = append(sections, notice(fmt.Sprintf(
			"Part of this message is left out: gskim reads up to %d parts, nested %d deep. Gmail shows the rest.", maxParts, maxPartDepth))...)
	}
	h := headersOf(payload)
	return mail.Body{
		Sections:    append(w.invitations, sections...),
		Attachments: w.attachments,
		Forward:     h.forward(),
		Automated:   h.automated(),
		Standalone:  !h.reply(),
	}, nil
}

type payloadWalker struct {
	detached    func(attachmentID string) (string, error)
	attachments []mail.Attachment
	invitations []mail.Section
	// invited is set once an invitation came as a version of the text. Calendars
	// attach the same one again as a file.
	invited bool
	parts   int
	fetches int
	// room is how many more bytes of text may be kept.
	room    int
	hasText bool
	cut     bool
	err     error
}

func (w *payloadWalker) walk(part, parent *gmail.MessagePart, depth int) []mail.Section {
	if part == nil || w.err != nil {
		return nil
	}
	if w.parts++; w.parts > maxParts || depth > maxPartDepth {
		w.cut = true
		return nil
	}
	switch kind := mediaType(part); {
	case kind == "multipart/alternative" && len(part.Parts) > 0:
		return mergeAlternatives(w.children(part, depth))
	case kind == "multipart/encrypted":
		w.children(part, depth)
		return notice(encryptedNotice)
	case isReport(kind):
		return w.report(part)
	case strings.HasPrefix(kind, "message/") && len(part.Parts) > 0:
		w.attach(part, parent)
		return slices.Concat(enclosure(headersOf(part.Parts[0]), parent), slices.Concat(w.children(part, depth)...))
	case len(part.Parts) > 0:
		return slices.Concat(w.children(part, depth)...)
	}
	return w.leaf(part, parent)
}

func (w *payloadWalker) children(part *gmail.MessagePart, depth int) [][]mail.Section {
	var each [][]mail.Section
	for _, child := range part.Parts {
		if sections := w.walk(child, part, depth+1); len(sections) > 0 {
			each = append(each, sections)
		}
	}
	return each
}

func (w *payloadWalker) leaf(part, parent *gmail.MessagePart) []mail.Section {
	switch kind := mediaType(part); {
	case kind == "application/pgp-encrypted" && mediaType(parent) == "multipart/encrypted":
		return nil // It holds only a version number.
	case kind == "text/calendar" || kind == "application/ics":
		w.calendar(part, parent)
		return nil
	case kind == "text/rfc822-headers":
		text, _ := w.text(part)
		return enclosure(parseFields(text), parent)
	case w.isBody(part, parent):
		return w.content(part, parent)
	case mediaType(parent) == "multipart/alternative" && strings.HasPrefix(kind, "text/") && part.Filename == "":
		return nil // The same text again, for AMP or a watch.
	}
	w.attach(part, parent)
	return sealedNotice(part)
}

// isBody reports whether a leaf is text to read rather than a file.
func (w *payloadWalker) isBody(part, parent *gmail.MessagePart) bool {
	kind := mediaType(part)
	// A multipart without parts has a broken boundary, and its text is all there is.
	ordinary := kind == "text/plain" || kind == "text/html" || strings.HasPrefix(kind, "multipart/")
	attached := strings.HasPrefix(strings.ToLower(headersOf(part).text("Content-Disposition")), "attachment")
	alternative := mediaType(parent) == "multipart/alternative"
	if part.Filename != "" || attached {
		// Some mailers give the body itself a name.
		return ordinary && (!attached || part.Filename == "") && (!w.hasText || alternative)
	}
	return ordinary || !alternative && slices.Contains([]string{"text/markdown", "text/enriched", "text/x-diff", "text/x-patch"}, kind)
}

func (w *payloadWalker) content(part, parent *gmail.MessagePart) []mail.Section {
	text, fault := w.text(part)
	if fault != "" || part.Filename != "" {
		w.attach(part, parent)
	}
	if fault != "" {
		return notice(fault)
	}
	if strings.TrimSpace(text) == "" {
		return nil
	}
	w.hasText = true
	if mediaType(part) == "text/html" {
		return []mail.Section{{HTML: text}}
	}
	if h := headersOf(part); h.typeParameter("format") == "flowed" {
		text = unflow(text, h.typeParameter("delsp") == "yes")
	}
	if strings.HasPrefix(strings.TrimSpace(text), "-----BEGIN PGP MESSAGE-----") {
		return append(notice(encryptedNotice), mail.Section{Plain: text})
	}
	return []mail.Section{{Plain: text}}
}

func (w *payloadWalker) calendar(part, parent *gmail.MessagePart) {
	listed := slices.ContainsFunc(w.attachments, func(a mail.Attachment) bool { return a.Filename == filename(part) })
	if listed && mediaType(part) == "application/ics" {
		return
	}
	w.attach(part, parent)
	if w.invited || len(w.invitations) == maxInvitations || part.Body == nil || part.Body.Size > maxInvitationBytes {
		return
	}
	text, _ := w.text(part)
	if text != "" && !slices.ContainsFunc(w.invitations, func(s mail.Section) bool { return s.Plain == text }) {
		w.invitations = append(w.invitations, mail.Section{Kind: mail.Invitation, Plain: text})
		w.invited = mediaType(parent) == "multipart/alternative"
	}
}

// text decodes a part. Its fault, if any, is a sentence for the user.
func (w *payloadWalker) text(part *gmail.MessagePart) (text, fault string) {
	if part == nil || part.Body == nil {
		return "", ""
	}
	if isDetached(part) {
		w.fetches++
	}
	if max(part.Body.Size, int64(len(part.Body.Data))/4*3) > int64(w.room) || isDetached(part) && w.fetches > maxDetachedTexts {
		return "", fmt.Sprintf("Some text is too large to show: gskim reads up to %d MB, in %d large parts. It is listed as an attachment.",
			mailtext.MaxBytes>>20, maxDetachedTexts)
	}
	encoded, err := encodedData(part, w.detached)
	if err != nil {
		w.err = err
		return "", ""
	}
	data, err := decodeData(encoded)
	if err != nil {
		return "", "Some text of this message arrived damaged. Gmail may be able to show it."
	}
	w.room -= len(data)
	return toUTF8(data, headersOf(part).typeParameter("charset")), ""
}

// mergeAlternatives pairs the last HTML version with the first plain one. The
// choice between them needs their rendered text, so mailtext makes it.
func mergeAlternatives(versions [][]mail.Section) []mail.Section {
	hasHTML := func(s mail.Section) bool { return s.HTML != "" }
	var rich, plain, notices []mail.Section
	for _, version := range versions {
		switch {
		case slices.ContainsFunc(version, hasHTML):
			rich = version
		case len(version) == 1 && version[0].Kind == mail.Notice:
			notices = version
		case plain == nil:
			plain = version
		}
	}
	if rich == nil {
		return slices.Concat(plain, notices)
	}
	// Apple Mail cuts its HTML into pieces around each attached file.
	first := slices.IndexFunc(rich, hasHTML)
	var pieces, texts []string
	for _, s := range rich[first:] {
		if !hasHTML(s) {
			break
		}
		pieces = append(pieces, s.HTML)
	}
	for _, s := range plain {
		texts = append(texts, s.Plain)
	}
	if plain == nil {
		texts = []string{rich[first].Plain}
	}
	merged := mail.Section{Plain: strings.Join(texts, "\n"), HTML: strings.Join(pieces, "<br>")}
	return slices.Replace(rich, first, first+len(pieces), merged)
}

// sealedNotice explains a file that is really the message, wrapped up.
func sealedNotice(part *gmail.MessagePart) []mail.Section {
	switch mediaType(part) {
	case "application/pkcs7-mime", "application/x-pkcs7-mime":
		switch headersOf(part).typeParameter("smime-type") {
		case "signed-data":
			return notice("The text of this message is inside its S/MIME signature, which gskim cannot open.")
		case "certs-only":
			return nil
		}
		return notice(encryptedNotice)
	case "application/x-microsoft-rpmsg-message":
		return notice(encryptedNotice)
	}
	return nil
}

func notice(sentence string) []mail.Section {
	return []mail.Section{{Kind: mail.Notice, Plain: sentence}}
}

// mediaType is the part's type in lower case. A part without one is plain text.
func mediaType(part *gmail.MessagePart) string {
	if part == nil {
		return ""
	}
	kind, _, _ := strings.Cut(strings.ToLower(part.MimeType), ";")
	if kind = mailtext.Line(kind); !strings.Contains(kind, "/") {
		return "text/plain"
	}
	return kind
}
