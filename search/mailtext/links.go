package mailtext

import (
	"iter"
	"strings"

	"gskim/search/mail"
)

// Link is a target and the words that lead to it.
type Link struct {
	// URL is http, https or mailto, and only printable ASCII.
	URL string
	// Text is empty for a bare address or a picture without a description.
	Text string
}

// spelled reports whether the words are the target, as in www.example.com.
func (l Link) spelled() bool {
	bare := func(s string) string { return strings.TrimSuffix(s[schemeLength(s):], "/") }
	return bare(l.Text) == bare(l.URL)
}

// Links lists each target once, those of the part that is shown first and then
// those that only the other part has.
func Links(body mail.Body) []Link {
	var list linkList
	shown := Parse(body, Options{})
	documents := []*Document{shown}
	if shown.alternatives {
		documents = append(documents, Parse(body, Options{OtherPart: true}))
	}
	for _, d := range documents {
		for link := range d.links(true) {
			list.add(link)
		}
	}
	return list.links
}

// Unspelled lists the targets that Text leaves out, because they are behind
// words or pictures. Without all, it keeps to what can be seen in Folded.
func Unspelled(body mail.Body, all bool) []Link {
	d := Parse(body, Options{})
	if d.alternatives && !d.html {
		d = Parse(body, Options{OtherPart: true}) // Only HTML can put a target behind words.
	}
	var list linkList
	for link := range d.links(all) {
		if !link.spelled() {
			list.add(link)
		}
	}
	return list.links
}

// links yields the links in order, and with all also those that are folded or have no text.
func (d *Document) links(all bool) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for i := range d.blocks {
			if !all && d.blocks[i].fold != notFolded {
				continue
			}
			for text := range d.blocks[i].texts() {
				for runs := text.Runs; len(runs) > 0; {
					n := 1
					for n < len(runs) && runs[n].Link == runs[0].Link && runs[n].Start <= runs[n-1].End+1 {
						n++
					}
					if runs[0].Link != "" && !yield(Link{URL: runs[0].Link, Text: text.Text[runs[0].Start:runs[n-1].End]}) {
						return
					}
					runs = runs[n:]
				}
			}
		}
		for _, link := range d.unseen {
			if !all || !yield(link) {
				return
			}
		}
	}
}

type linkList struct {
	links []Link
	place map[string]int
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
