package mailtext_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

func FuzzHTML(f *testing.F) {
	for _, s := range shapes() {
		if s.html && len(s.start) < 100 {
			f.Add(s.start+s.unit+s.unit, uint8(30))
		}
	}
	f.Add("<table><tr><th colspan=2>日本語<th>❤️<tr><td rowspan=2>a<td>👨\u200d👩\u200d👧<td align=right>1<tr><td>•<td><ul><li>x</table>", uint8(14))
	f.Add(`a&#27;[2J<a href="http://x/&#7;">b</a><pre>\t&#x202e;</pre><img alt="c d" src="cid:x"><sup>1</sup><s>e</s>`, uint8(0))
	f.Add(`Yes<div class=gmail_signature>K</div><hr>From: a@b<br>Sent: c<br>To: d<blockquote type=cite><ol start=99><li>e`, uint8(9))
	f.Add(`<p style="mso-list:l0 level2;font:9px a;white-space:pre-wrap">o <q style="font-family:wingdings">J</q>&nbsp;&nbsp;`, uint8(3))
	f.Add(`<base href="http://x/"><style>@media screen and (min-width:9px){.a>b,i+.c{font:9px a!important}}</style><a class=a href=b>1<b><sup>-2`, uint8(5))
	f.Fuzz(func(t *testing.T, source string, width uint8) { checkSafe(t, html(source), width) })
}

func FuzzPlainText(f *testing.F) {
	f.Add("Yes.\n-- \nOle\n"+wrote+"\n> > - a\thttps://example.com/(a)\r\n\n"+headers+"[OB] 日本語❤️", uint8(10))
	f.Add(calendar("REQUEST", "SUMMARY:a\\nb\nDTSTART;TZID=W. Europe Standard Time:20270328T100000\nRRULE:FREQ=WEEKLY;BYDAY=MO,-1TU;BYSETPOS=2;UNTIL=20270401T000000Z"), uint8(20))
	f.Fuzz(func(t *testing.T, source string, width uint8) {
		for _, kind := range []mail.SectionKind{mail.Content, mail.Invitation, mail.Enclosure, mail.Notice} {
			checkSafe(t, mail.Body{Sections: []mail.Section{{Kind: kind, Plain: source}}}, width)
		}
	})
}

func checkSafe(t *testing.T, body mail.Body, extraWidth uint8) {
	printable := func(text string) {
		unsafe := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unsafe) {
			t.Fatalf("%q is not fit for a terminal", text)
		}
	}
	printable(strings.ReplaceAll(mailtext.Text(body), "\n", ""))
	for _, link := range mailtext.Links(body) {
		printable(link.Text + link.URL)
		if scheme, _, _ := strings.Cut(link.URL, ":"); scheme != "http" && scheme != "https" && scheme != "mailto" {
			t.Fatalf("%q is a link", link.URL)
		}
	}
	document, width := mailtext.Parse(body, mailtext.Options{}), 20+int(extraWidth)
	for _, method := range []ansi.Method{ansi.WcWidth, ansi.GraphemeWidth} {
		lines := document.Layout(mailtext.Frame{Width: width, Measure: 60, Quotes: method == ansi.WcWidth, Method: method})
		for line := range strings.SplitSeq(textOf(lines), "\n") {
			if printable(line); method.StringWidth(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
	}
}
