package mailtext_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

func TestLinks(t *testing.T) {
	const a = "https://example.com/a"
	for name, c := range map[string]struct {
		body mail.Body
		want []mailtext.Link
	}{
		"only in the HTML part": {alternatives("Download the report that we prepared for you last week", `<a href="`+a+`">Download</a>`), []mailtext.Link{{URL: a, Text: "Download"}}},
		"only in the text part": {alternatives("Hello "+a, "Hello"), []mailtext.Link{{URL: a}}},
		"in a sentence": {plain("See <" + a + ">, (" + a + "_(b)) or www.example.com."),
			[]mailtext.Link{{URL: a}, {URL: a + "_(b)"}, {URL: "http://www.example.com", Text: "www.example.com"}}},
		"text that poses as a target":  {html(`<a href="` + a + `">https://bank.example</a>`), []mailtext.Link{{URL: a, Text: "https://bank.example"}}},
		"once, by its words":           {html(`<a href="` + a + `"><img alt="A cat"></a><p><a href="` + a + `">Read <b>on</b></a>`), []mailtext.Link{{URL: a, Text: "Read on"}}},
		"without text":                 {html(`<a href="` + a + `"><img src=x></a><area href="` + a + `2">`), []mailtext.Link{{URL: a}, {URL: a + "2"}}},
		"relative to a base":           {html(`<base href="https://example.com/b/"><a href="../a">x</a> <a href="#top">y</a> <a href="tel:1">z</a>`), []mailtext.Link{{URL: a, Text: "x"}}},
		"relative to an unsafe base":   {html(`<base href="file://host/"><a href="a">x</a>`), nil},
		"other schemes":                {html(`<a href="javascript:x()">a</a><a href="file:///tmp/x">b</a><a href="-x">c</a><a href="MAILTO:k@example.com">d</a>`), []mailtext.Link{{URL: "mailto:k@example.com", Text: "d"}}},
		"control characters":           {html(`<a href="` + a + `&#27;[2J&#7;&#10;&#x202e; é">x</a>`), []mailtext.Link{{URL: a + "%20%C3%A9", Text: "x"}}},
		"names of entities in a query": {html(`<a href="` + a + `?x=1&copy=2&amp;y=3">x</a>`), []mailtext.Link{{URL: a + "?x=1&copy=2&y=3", Text: "x"}}},
	} {
		if diff := cmp.Diff(c.want, mailtext.Links(c.body)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestUnspelledAreTheTargetsThatTheTextLacks(t *testing.T) {
	const a = "https://example.com/a"
	download := []mailtext.Link{{URL: a, Text: "Download"}}
	for name, c := range map[string]struct {
		body         mail.Body
		visible, all []mailtext.Link
	}{
		"behind words": {html(`<a href="` + a + `">Download</a>`), download, download},
		"spelled":      {body: html(a + ` <a href="mailto:k@example.com">k@example.com</a> <a href="https://example.com/">example.com</a>`)},
		"plain text":   {body: plain("See " + a + " or www.example.com")},
		"posing as a target": {html(`<a href="` + a + `">bank.example</a>`),
			[]mailtext.Link{{URL: a, Text: "bank.example"}}, []mailtext.Link{{URL: a, Text: "bank.example"}}},
		"in HTML that is not shown": {alternatives("Download the report that we prepared for you last week", `<a href="`+a+`">Download</a>`), download, download},
		"a picture without words":   {body: html(`Hello <a href="` + a + `"><img src=x></a>`), all: []mailtext.Link{{URL: a}}},
		"in folded history": {body: html(`Thanks<div class="gmail_quote">On Mon, 4 Jan 2027, Kim wrote:<blockquote class="gmail_quote">` +
			`<a href="` + a + `">Download</a></blockquote></div>`), all: download},
	} {
		got := [][]mailtext.Link{mailtext.Unspelled(c.body, false), mailtext.Unspelled(c.body, true)}
		if diff := cmp.Diff([][]mailtext.Link{c.visible, c.all}, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestEveryLineOfALongAddressHasTheWholeTarget(t *testing.T) {
	url := "https://example.com/" + strings.Repeat("a", 300)
	lines := render(plain(url))
	if len(lines) != 4 {
		t.Fatalf("%d lines", len(lines))
	}
	for _, line := range lines {
		for piece := range line.Paragraph.Pieces(line.Start, line.End) {
			if piece.Link != url {
				t.Errorf("a piece leads to %q", piece.Link)
			}
		}
	}
}
