package mailtext

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
)

// maxURLBytes is above the longest tracking links, and what servers accept.
const maxURLBytes = 8 << 10

// safeURL returns the target in printable ASCII, or "" unless it is http, https
// or mailto. Escaping also shows up letters that only look like Latin ones.
func safeURL(target string) string {
	target = strings.TrimSpace(clean(strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' || r == '\r' {
			return -1
		}
		return r
	}, target)))
	if hasPrefixFold(target, "www.") {
		target = "http://" + target
	}
	scheme := schemeLength(target)
	if scheme == 0 || scheme == len(target) || len(target) > maxURLBytes {
		return ""
	}
	out := append(make([]byte, 0, len(target)), strings.ToLower(target[:scheme])...)
	for _, c := range []byte(target[scheme:]) {
		switch {
		case c == '\\':
			// Browsers read it as a slash, so the host is not what it seems.
			out = append(out, '/')
		case c <= ' ' || c >= 0x7f || c == '"' || c == '<' || c == '>' || c == '`':
			out = fmt.Appendf(out, "%%%02X", c)
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// parseBase reads the target of a <base>. It is nil unless that is a web address,
// and short, as every link gets a copy.
func parseBase(target string) *url.URL {
	const maxBaseBytes = 256
	base, err := url.Parse(safeURL(target))
	if err != nil || base.Host == "" || len(target) > maxBaseBytes {
		return nil
	}
	return base
}

// resolveURL is safeURL for a target that may be relative to a base. A place
// in the message itself, such as "#top", is no link.
func resolveURL(base *url.URL, target string) string {
	if safe := safeURL(target); safe != "" || base == nil || strings.HasPrefix(target, "#") {
		return safe
	}
	resolved, err := base.Parse(strings.TrimSpace(target))
	if err != nil {
		return ""
	}
	return safeURL(resolved.String())
}

func schemeLength(s string) int {
	for _, scheme := range [...]string{"https://", "http://", "mailto:"} {
		if hasPrefixFold(s, scheme) {
			return len(scheme)
		}
	}
	return 0
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// findURL finds the first address in running text. Without one, start and end
// are the length of the text.
func findURL(text string) (start, end int, target string) {
	for i := range len(text) {
		if c := text[i] | 0x20; c != 'h' && c != 'w' && c != 'm' {
			continue
		}
		if i > 0 && (isASCIILetter(text[i-1]) || strings.IndexByte("@./", text[i-1]) >= 0) {
			continue
		}
		if schemeLength(text[i:]) > 0 || strings.HasPrefix(text[i:], "www.") {
			end := i + urlLength(text[i:])
			if strings.HasPrefix(text[i:], "www.") && strings.Count(text[i:end], ".") < 2 {
				return i, end, ""
			}
			return i, end, safeURL(text[i:end])
		}
	}
	return len(text), len(text), ""
}

// urlLength leaves out the punctuation of the sentence around an address, but
// keeps brackets that open and close inside it.
func urlLength(s string) int {
	end, open := len(s), 0
	for i, r := range s {
		switch r {
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
		if open < 0 || unicode.IsSpace(r) || r == '<' || r == '>' || r == '"' || r > unicode.MaxASCII && unicode.IsPunct(r) {
			end = i
			break
		}
	}
	return len(strings.TrimRight(s[:end], ".,;:!?'*"))
}
