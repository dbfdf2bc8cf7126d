package unsubscribe

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
)

func listMail(header, post string) mail.Message {
	return mail.Message{
		From:    mail.Address{Email: "news@example.com"},
		Headers: mail.Headers{ListUnsubscribe: header, ListUnsubscribePost: post},
	}
}

func letter(to, subject, text string) *mail.Outgoing {
	return &mail.Outgoing{To: []mail.Address{{Email: to}}, Subject: subject, Text: text}
}

func TestFind(t *testing.T) {
	const page = "https://example.com/u?a=1,2&b=3"
	plain := letter("leave@example.com", "unsubscribe", "unsubscribe")
	for name, test := range map[string]struct {
		header, post string
		want         Offer
	}{
		"no POST without its header": {"<" + page + ">", "", Offer{Page: page}},
		"no POST with another value": {"<" + page + ">", "yes", Offer{Page: page}},
		"one click":                  {"<" + page + ">", "list-unsubscribe=one-click", Offer{OneClick: page, Page: page}},
		"no POST to http":            {"<http://example.com/u>", oneClick, Offer{Page: "http://example.com/u"}},
		"no POST to a private host":  {"<https://10.0.0.1/u>", oneClick, Offer{Page: "https://10.0.0.1/u"}},
		"https before http":          {"<http://example.com/u>, <" + page + ">", "", Offer{Page: page}},
		"mailto and URL": {
			"<mailto:leave@example.com> (by mail),<" + page + ">", oneClick, Offer{OneClick: page, Page: page, Mail: plain},
		},
		"folded": {
			"<MAILTO:leave@\r\n example.com>,\r\n\t<https://example.com/u?a=1,\r\n 2&b=3>", "", Offer{Page: page, Mail: plain},
		},
		"RFC 2047": {
			"=?us-ascii?Q?=3Chttps=3A=2F=2Fexample=2Ecom=2Fu=3Fa?= =?utf-8?B?PTEsMiZiPTM+?=", oneClick, Offer{OneClick: page, Page: page},
		},
		"no brackets": {"mailto:leave@example.com, " + page, "", Offer{Page: page, Mail: plain}},
		"mailto fields": {
			"<mailto:leave+a%3Db@example.com?Subject=stop a+b%20c&body=id%2042>", "",
			Offer{Mail: letter("leave+a=b@example.com", "stop a+b c", "id 42")},
		},
		"mailto adds no header": {
			"<mailto:leave@example.com?bcc=eve@example.net&subject=a%0ABcc:%20eve>", "",
			Offer{Mail: letter("leave@example.com", "a Bcc: eve", "unsubscribe")},
		},
		"mailto to several":  {"<mailto:a@example.com,b@example.com>", "", Offer{}},
		"mailto of a letter": {"<mailto:a@example.com?body=" + strings.Repeat("x", maxMailText+1) + ">", "", Offer{}},
		"other schemes":      {"<javascript:alert(1)>, <file:///tmp/x>, <https:///x>, <%>", oneClick, Offer{}},
		"user name":          {"<https://example.com@example.net/u>", oneClick, Offer{}},
		"no header":          {"", oneClick, Offer{}},
	} {
		wantOK := test.want != Offer{}
		if wantOK {
			test.want.Query = "from:news@example.com"
		}
		got, ok := Find(mail.Thread{Messages: []mail.Message{listMail(test.header, test.post)}})
		if diff := cmp.Diff(test.want, got); diff != "" || ok != wantOK {
			t.Errorf("%s: found %v; -want +got:\n%s", name, ok, diff)
		}
	}
}

func TestFindTakesTheNewestReceivedOffer(t *testing.T) {
	newer, mine := listMail("<https://example.com/new>", ""), listMail("<https://example.com/mine>", "")
	newer.Headers.ListID = "News <news.example.com>"
	mine.Labels = mail.LabelSet{mail.Sent}
	got, _ := Find(mail.Thread{Messages: []mail.Message{listMail("<https://example.com/old>", oneClick), newer, mine, {}}})
	if want := (Offer{Page: "https://example.com/new", Query: "list:news.example.com"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
