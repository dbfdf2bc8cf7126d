package gmailapi

import (
	"encoding/base64"
	"fmt"
	"strings"

	"google.golang.org/api/gmail/v1"

	"gskim/search/mail"
)

// partData gives the bytes of the part with this id, or mail.ErrNotFound.
func partData(payload *gmail.MessagePart, partID string, detached func(string) (string, error)) ([]byte, error) {
	part := findPart(payload, partID)
	if part == nil {
		return nil, mail.ErrNotFound.Errorf("the message has no attachment in part %q", partID)
	}
	encoded, err := encodedData(part, detached)
	if err != nil {
		return nil, err
	}
	data, err := decodeData(encoded)
	if err != nil {
		return nil, fmt.Errorf("attachment %q arrived damaged, so try again: %w", filename(part), err)
	}
	return data, nil
}

func findPart(part *gmail.MessagePart, partID string) *gmail.MessagePart {
	if part == nil {
		return nil
	}
	if part.PartId == partID && isFile(part) {
		return part
	}
	for _, child := range part.Parts {
		if found := findPart(child, partID); found != nil {
			return found
		}
	}
	return nil
}

// isFile reports whether there is something to save, be it an empty file.
func isFile(part *gmail.MessagePart) bool {
	return part.Body != nil && (part.Body.Data != "" || isDetached(part) || part.Filename != "" && len(part.Parts) == 0)
}

func isDetached(part *gmail.MessagePart) bool {
	return part.Body.Data == "" && part.Body.AttachmentId != ""
}

func encodedData(part *gmail.MessagePart, detached func(string) (string, error)) (string, error) {
	if isDetached(part) {
		return detached(part.Body.AttachmentId)
	}
	return part.Body.Data, nil
}

// decodeData undoes only the API's own encoding. Gmail has already undone the
// transfer encoding, though its header remains.
func decodeData(encoded string) ([]byte, error) {
	return base64.RawURLEncoding.DecodeString(strings.TrimRight(encoded, "=\r\n"))
}

func (w *payloadWalker) attach(part, parent *gmail.MessagePart) {
	if !isFile(part) {
		return
	}
	w.attachments = append(w.attachments, mail.Attachment{
		PartID:   part.PartId,
		Filename: filename(part),
		MIMEType: mediaType(part),
		Size:     part.Body.Size,
		Inline:   mediaType(parent) == "multipart/related" && strings.HasPrefix(mediaType(part), "image/"),
	})
}

// filename is the sender's name for the file, or else one that fits its type.
// It is fit to show, not to use as a path.
func filename(part *gmail.MessagePart) string {
	if name := headerText(part.Filename); name != "" {
		return name
	}
	switch kind := mediaType(part); kind {
	case "text/calendar", "application/ics":
		return "invite.ics"
	case "message/rfc822", "message/global":
		return "message.eml"
	case "text/plain":
		return "text.txt"
	case "text/html":
		return "text.html"
	case "text/vcard", "text/x-vcard":
		return "contact.vcf"
	case "application/pdf":
		return "document.pdf"
	case "application/pgp-signature":
		return "signature.asc"
	case "application/pkcs7-signature", "application/x-pkcs7-signature":
		return "smime.p7s"
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return strings.Replace(kind, "/", ".", 1)
	}
	return "attachment"
}
