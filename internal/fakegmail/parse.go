package fakegmail

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"mime"
	"mime/quotedprintable"
	"strings"

	"golang.org/x/net/html/charset"
)

// parsePart reads RFC 822. Like Gmail it accepts anything, and it keeps the
// spelling of header names, which MIME libraries do not.
func parsePart(raw []byte, keepCharset bool) *part {
	fields, body := parseHeaders(raw)
	mediaType, params, _ := mime.ParseMediaType(fields.get("Content-Type"))
	_, disposition, _ := mime.ParseMediaType(fields.get("Content-Disposition"))
	p := &part{
		headers:   fields,
		mediaType: cmp.Or(mediaType, "text/plain"),
		filename:  cmp.Or(disposition["filename"], params["name"]),
	}
	body = undoTransferEncoding(body, fields.get("Content-Transfer-Encoding"))
	switch {
	case strings.HasPrefix(p.mediaType, "multipart/"):
		for _, child := range splitParts(body, params["boundary"]) {
			p.children = append(p.children, parsePart(child, keepCharset))
		}
	case p.mediaType == "message/rfc822" && p.filename == "":
		p.children = []*part{parsePart(body, keepCharset)}
	case strings.HasPrefix(p.mediaType, "text/") && p.filename == "" && !keepCharset:
		p.data = toUTF8(body, params["charset"])
	default:
		p.data = body
	}
	return p
}

func parseHeaders(raw []byte) (fields headers, body []byte) {
	body = raw
	for line := range bytes.Lines(raw) {
		body = body[len(line):]
		text := strings.TrimRight(string(line), "\r\n")
		if text == "" {
			break
		}
		if folded := text[0] == ' ' || text[0] == '\t'; folded && len(fields) > 0 {
			fields[len(fields)-1].value += text
		} else if name, value, ok := strings.Cut(text, ":"); ok {
			fields = append(fields, header{name, value})
		}
	}
	decoder := mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
	for i, field := range fields {
		decoded, err := decoder.DecodeHeader(field.value)
		if err != nil {
			decoded = field.value
		}
		fields[i].value = strings.TrimSpace(decoded)
	}
	return fields, body
}

func splitParts(body []byte, boundary string) [][]byte {
	var parts [][]byte
	for line := range bytes.Lines(body) {
		marker := string(bytes.TrimSpace(line))
		last := len(parts) - 1
		if marker != "--"+boundary && marker != "--"+boundary+"--" {
			if last >= 0 {
				parts[last] = append(parts[last], line...)
			}
			continue
		}
		if last >= 0 {
			// The line break before a boundary belongs to the boundary.
			parts[last] = bytes.TrimSuffix(bytes.TrimSuffix(parts[last], []byte("\n")), []byte("\r"))
		}
		if marker != "--"+boundary {
			break
		}
		parts = append(parts, nil)
	}
	return parts
}

// undoTransferEncoding keeps what it could decode of a damaged body.
func undoTransferEncoding(body []byte, encoding string) []byte {
	switch strings.ToLower(encoding) {
	case "base64":
		body, _ = io.ReadAll(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(body)))
	case "quoted-printable":
		body, _ = io.ReadAll(quotedprintable.NewReader(bytes.NewReader(body)))
	}
	return body
}

func toUTF8(text []byte, label string) []byte {
	encoding, _ := charset.Lookup(label)
	if encoding == nil {
		return text
	}
	converted, err := encoding.NewDecoder().Bytes(text)
	if err != nil {
		return text
	}
	return converted
}
