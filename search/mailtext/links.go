package mailtext

import (
	"fmt"
	"strings"
	"unicode"

	"gskim/search/mail"
)

// maxURLBytes is above the longest tracking links, and what servers accept.
const maxURLBytes = 8 << 10

// Link is a target and the words that lead to it.
type Link struct {
	// URL is http, https or mailto, and only printable ASCII.
	URL string
	// Text is empty for a bare address or a picture without a description.
	Text string
}

// Links lists each target once, those of the part that is shown first and then
// those that only the other part has.
func Links(body mail.Body) []Link {
	var list linkList
	shown := Parse(body, Options{})
	list.addDocument(shown)
	if shown.alternatives {
		list.addDocument(Parse(body, Options{OtherPart: true}))
	}
	return list.links
}

type linkList struct {
	links []Link
	place map[string]int
}

func (l *linkList) addDocument(d *Document) {
	for i := range d.blocks {
		for text := range d.blocks[i].texts() {
			for runs := text.Runs; len(runs) > 0; {
				n := 1
				for n < len(runs) && runs[n].Link == runs[0].Link && runs[n].Start <= runs[n-1].End+1 {
					n++
				}
				l.add(Link{URL: runs[0].Link, Text: text.Text[runs[0].Start:runs[n-1].End]})
				runs = runs[n:]
			}
		}
	}
	for _, link := range d.unseen {
		l.add(link)
	}
}

func (l *linkList) add(link Link) {
	if link.URL == "" {
		return
	}
	if link.Text == link.URL {
		link.Text = ""
	}
	i, known := l.place[link.URL]
	if !known {
		if l.place == nil {
			l.place = map[string]int{}
		}
		l.place[link.URL] = len(l.links)
		l.links = append(l.links, link)
	} else if text := l.links[i].Text; text == "" || text[0] == '[' && link.Text != "" {
		// Words say more than a picture's description.
		l.links[i].Text = link.Text
	}
}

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
