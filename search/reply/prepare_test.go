package reply

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"gskim/search/mail"
)

// at makes addresses. A name without a domain is at example.com.
func at(names string) []mail.Address {
	var list []mail.Address
	for name := range strings.FieldsSeq(names) {
		if !strings.Contains(name, "@") {
			name += "@example.com"
		}
		list = append(list, mail.Address{Email: name})
	}
	return list
}

func own() []mail.Address { return at("me work alex.r@gmail.com") }

func from(name string) mail.Address { return at(name)[0] }

func mustPrepare(t *testing.T, all bool, messages ...mail.Message) mail.Outgoing {
	t.Helper()
	o, err := Prepare(mail.Thread{ID: "t1", Messages: messages}, mail.Outgoing{All: all}, own())
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestRecipientsAndSender(t *testing.T) {
	sent := mail.LabelSet{mail.Sent}
	for name, test := range map[string]struct {
		message        mail.Message
		sender, to, cc string
	}{
		"others get a copy, once": {
			mail.Message{From: from("ada"), To: at("ME kim ADA"), Cc: at("Kim work lee")}, "me", "ada", "kim lee",
		},
		"Reply-To replaces From": {
			mail.Message{From: from("ada"), ReplyTo: at("list desk"), To: at("list")}, "me", "list desk", "",
		},
		"Reply-To that points back at me": {
			mail.Message{From: from("ada"), ReplyTo: at("me"), To: at("me")}, "me", "ada", "",
		},
		"alias in Cc": {
			mail.Message{From: from("ada"), To: at("kim"), Cc: at("WORK"), Headers: mail.Headers{DeliveredTo: "me@example.com"}},
			"work", "ada", "kim",
		},
		"alias only in Delivered-To": {
			mail.Message{From: from("ada"), To: at("list"), Headers: mail.Headers{DeliveredTo: "work@example.com"}}, "work", "ada", "list",
		},
		"tags and dots are still me": {
			mail.Message{From: from("ada"), To: at("alexr+shop@googlemail.com work+x m.e")}, "alex.r@gmail.com", "ada", "m.e",
		},
		"tags tell other people apart": {
			mail.Message{From: from("desk+1"), To: at("me desk+2")}, "me", "desk+1", "desk+2",
		},
		"mine goes to its recipients, never its Bcc": {
			mail.Message{From: from("work"), To: at("ada kim"), Cc: at("lee me"), Bcc: at("boss"), Labels: sent}, "work", "ada kim", "lee",
		},
		"mine from an alias that is gone": {
			mail.Message{From: from("old"), To: at("ada"), Labels: sent}, "me", "ada", "",
		},
		"note to myself": {
			mail.Message{From: from("me"), To: at("me"), Labels: sent}, "me", "me", "",
		},
		"web form that writes as me": {
			mail.Message{From: from("me"), To: at("me"), ReplyTo: at("visitor")}, "me", "visitor", "",
		},
		"group with no address": {
			mail.Message{From: from("ada"), To: []mail.Address{{Name: "undisclosed-recipients"}}}, "me", "ada", "",
		},
	} {
		for all, cc := range map[bool]string{true: test.cc, false: ""} {
			want := mail.Outgoing{Thread: "t1", All: all, From: from(test.sender), To: at(test.to), Cc: at(cc), Subject: "Re:"}
			if diff := cmp.Diff(want, mustPrepare(t, all, test.message), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%s, all=%v (-want +got):\n%s", name, all, diff)
			}
		}
	}
}

func TestAnswersTheNewestRealMessage(t *testing.T) {
	got := mustPrepare(t, false,
		mail.Message{From: from("kim"), To: at("work"), Subject: "Plan"},
		mail.Message{
			ID: "m2", From: mail.Address{Name: "Ada", Email: "ada@example.com"}, To: at("list"), Subject: "RE: Plan",
			Headers: mail.Headers{MessageID: "2@x", InReplyTo: "<1@x> (Kim's message)"},
		},
		mail.Message{From: from("me"), To: at("lee"), Labels: mail.LabelSet{mail.Draft}, Headers: mail.Headers{MessageID: "<3@x>"}},
		mail.Message{From: from("mal"), Labels: mail.LabelSet{mail.Trash}},
	)
	want := mail.Outgoing{
		Thread: "t1", Answers: "m2", From: from("work"), To: []mail.Address{{Name: "Ada", Email: "ada@example.com"}},
		Subject: "RE: Plan", InReplyTo: "<2@x>", References: "<1@x> <2@x>",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestLongChainKeepsItsRootAndItsEnd(t *testing.T) {
	var chain strings.Builder
	for n := range 200 {
		fmt.Fprintf(&chain, "<%d@x>,", n)
	}
	o := mustPrepare(t, false, mail.Message{From: from("ada"), Headers: mail.Headers{References: chain.String(), MessageID: "<new@x>"}})
	if !strings.HasPrefix(o.References, "<0@x> <182@x> ") || !strings.HasSuffix(o.References, " <199@x> <new@x>") {
		t.Errorf("References: %s", o.References)
	}
}

func TestNothingToAnswer(t *testing.T) {
	for _, m := range []mail.Message{
		{From: from("me"), To: at("ada"), Labels: mail.LabelSet{mail.Draft}},
		{From: mail.Address{Name: "Mail Delivery System"}, To: at("me")},
	} {
		if _, err := Prepare(mail.Thread{Messages: []mail.Message{m}}, mail.Outgoing{All: true}, own()); !errors.Is(err, mail.ErrInvalid) {
			t.Errorf("from %s: got %v", m.From, err)
		}
	}
}

func TestQuote(t *testing.T) {
	got := Quote(mail.Message{
		From: mail.Address{Name: "Ada", Email: "ada@example.com"}, Time: time.Date(2026, 4, 16, 14, 5, 0, 0, time.UTC),
		Body: &mail.Body{Sections: []mail.Section{{HTML: "<p>Yes &amp; no.</p><blockquote>Shall we?</blockquote>"}}},
	})
	if got != "On Thu, Apr 16, 2026 at 2:05 PM Ada <ada@example.com> wrote:\n> Yes & no.\n>\n>> Shall we?\n" {
		t.Errorf("got %q", got)
	}
}
