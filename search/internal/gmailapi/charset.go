package gmailapi

import (
	"bytes"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"gskim/search/mailtext"
)

// toUTF8 decodes a text part. Gmail usually converts text to UTF-8 and leaves
// the old charset in the header, so the bytes count for more than the label.
func toUTF8(data []byte, charset string) string {
	decoded, err := encodingOf(data, charset).NewDecoder().Bytes(data)
	if err != nil {
		return strings.ToValidUTF8(string(data), "\ufffd")
	}
	return strings.TrimPrefix(string(decoded), "\ufeff")
}

func encodingOf(data []byte, charset string) encoding.Encoding {
	declared, err := htmlindex.Get(standardCharset(charset))
	wide := strings.HasPrefix(charset, "utf-16")
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	case err == nil && wide && bytes.IndexByte(data, 0) >= 0:
		return declared
	case bytes.Contains(data, []byte("\x1b$B")), bytes.Contains(data, []byte("\x1b$@")):
		// ISO-2022-JP has seven bits, so it passes for UTF-8.
		if !bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return japanese.ISO2022JP
		}
	}
	switch {
	case utf8.Valid(data):
		return unicode.UTF8
	case err == nil && !wide && declared != unicode.UTF8 && declared != encoding.Replacement:
		return declared
	case mostlyUTF8(data):
		return unicode.UTF8
	}
	return charmap.Windows1252
}

// standardCharset maps the names that mailers use and browsers do not.
func standardCharset(name string) string {
	switch name {
	case "us-ascii", "ascii":
		// With bytes beyond ASCII the label is wrong and says nothing.
		return ""
	case "cp932", "windows-932":
		return "shift_jis"
	case "cp936", "windows-936":
		return "gbk"
	case "cp949", "ks_c_5601":
		return "euc-kr"
	case "cp950":
		return "big5"
	case "cp874":
		return "windows-874"
	}
	return name
}

// mostlyUTF8 tells UTF-8 with a damaged spot from an old charset.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance > 0
}

// headerText makes a header value fit to show. Gmail decodes most RFC 2047
// words, but not those in every header.
func headerText(value string) string {
	decoder := mime.WordDecoder{CharsetReader: func(charset string, input io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(input)
		return strings.NewReader(toUTF8(data, charset)), err
	}}
	if decoded, err := decoder.DecodeHeader(value); err == nil {
		value = decoded
	}
	return mailtext.Line(value)
}
