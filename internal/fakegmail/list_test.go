package fakegmail_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"google.golang.org/api/gmail/v1"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func listed(list *gmail.ListMessagesResponse) []mail.Ref {
	var refs []mail.Ref
	for _, m := range list.Messages {
		refs = append(refs, mail.Ref{Message: mail.MessageID(m.Id), Thread: mail.ThreadID(m.ThreadId)})
	}
	return refs
}

func TestQueriesMatchPerMessage(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	morning := time.Date(2026, 4, 16, 7, 0, 0, 0, time.UTC) // still the 15th in California
	plan := server.Deliver(fakegmail.Mail{
		Time: morning, From: "Zoë Hart <zoe@example.org>", Cc: "kim@example.org", Subject: "Board plan", Text: "the café budget",
		Labels: []mail.LabelID{"Work/Board Prep"}, Attachments: []fakegmail.Attachment{{Name: "q3.pdf", Data: "%PDF"}},
	})
	answer := server.Deliver(fakegmail.Mail{Time: morning.Add(2 * time.Hour), Thread: plan.Thread, HTML: "<style>plan{}</style><p>ag<b>reed</b></p>now"})
	binned := server.Deliver(fakegmail.Mail{Subject: "plan", Labels: []mail.LabelID{mail.Trash}})

	for q, want := range map[string][]mail.Ref{
		"":                      {answer, plan},
		"plan":                  {plan},
		"pla":                   nil,
		"plan agreed":           nil,
		"plan OR agreed":        {answer, plan},
		`"CAFE budget"`:         {plan},
		`"plan the"`:            nil,
		`"agreed now"`:          {answer},
		"from:zoe to:kim":       {plan},
		"to:me":                 {answer},
		"-is:unread":            {plan},
		"label:work-board-prep": {plan},
		"has:attachment":        {plan},
		"filename:pdf":          {plan},
		"after:2026/04/16":      {answer},
		"in:trash":              nil,
	} {
		equal(t, q, listed(do(t, api.Messages.List("me").Q(q))), want)
	}
	equal(t, "with trash", listed(do(t, api.Messages.List("me").Q("plan").IncludeSpamTrash(true))), []mail.Ref{binned, plan})
	equal(t, "by label", listed(do(t, api.Messages.List("me").LabelIds("INBOX", "UNREAD"))), []mail.Ref{answer})
	equal(t, "estimate", do(t, api.Messages.List("me")).ResultSizeEstimate, 201)
	equal(t, "truth", server.Threads("plan in:anywhere"), []mail.ThreadID{binned.Thread, plan.Thread})
	equal(t, "threads", len(do(t, api.Threads.List("me")).Threads), 1)
}

func TestPagesGiveEachMessageOnceWhileMailArrives(t *testing.T) {
	server, api := start(t, fakegmail.Settings{PageSize: 7, EmptyPages: true})
	server.Generate(60, 1)
	want := server.Messages("")
	var got []mail.Ref
	empty := 0
	err := api.Messages.List("me").Pages(t.Context(), func(page *gmail.ListMessagesResponse) error {
		if got = append(got, listed(page)...); page.Messages == nil {
			empty++
		} else {
			server.Deliver(fakegmail.Mail{})
		}
		return nil
	})
	equal(t, "error", err, nil)
	equal(t, "messages", got, want)
	equal(t, "empty pages", empty, (len(want)+6)/7)

	token := do(t, api.Messages.List("me")).NextPageToken
	server.ExpirePageTokens()
	refused(t, api.Messages.List("me").PageToken(token), http.StatusBadRequest, "invalidArgument")
	refused(t, api.Messages.List("me").PageToken("rubbish"), http.StatusBadRequest, "invalidArgument")
}

func TestMasksKeepOnlyWhatTheyName(t *testing.T) {
	server, api := start(t, fakegmail.Settings{PageSize: 1})
	server.Deliver(fakegmail.Mail{})
	ref := server.Deliver(fakegmail.Mail{Subject: "Plan"})

	page := do(t, api.Messages.List("me").Fields("messages/id"))
	equal(t, "messages", listed(page), []mail.Ref{{Message: ref.Message}})
	equal(t, "token", page.NextPageToken, "")
	equal(t, "no match", do(t, api.Messages.List("me").Q("absent").Fields("messages,nextPageToken")).HTTPStatusCode, http.StatusNoContent)

	m := do(t, api.Messages.Get("me", string(ref.Message)).Format("metadata").MetadataHeaders("subject").Fields("payload(headers(value)),id"))
	equal(t, "message", []any{m.Id, m.ThreadId, m.Payload}, []any{string(ref.Message), "", &gmail.MessagePart{Headers: []*gmail.MessagePartHeader{{Value: "Plan"}}}})
}

func TestGeneratedMailIsRepeatableAndVaried(t *testing.T) {
	generate := func(seed uint64) *fakegmail.Server {
		server := fakegmail.New(fakegmail.Settings{Now: func() time.Time { return time.Unix(1_800_000_000, 0) }})
		server.Generate(500, seed)
		return server
	}
	server, twin := generate(1), generate(1)
	equal(t, "labels", server.Snapshot(), twin.Snapshot())
	newest := server.Messages("")[0].Message
	equal(t, "content", string(server.Raw(newest)), string(twin.Raw(newest)))
	if slices.Equal(server.Messages(""), generate(2).Messages("")) {
		t.Error("another seed gave the same mail")
	}
	for _, q := range []string{
		"in:inbox", "is:unread", "is:starred", "in:sent", "in:trash", "in:spam", "has:attachment", "label:receipts",
		"list:news", "subject:re", fakegmail.Word(29), "from:" + fakegmail.Person(0).Email,
	} {
		if n := len(server.Messages(q)); n == 0 || n > 400 {
			t.Errorf("%s matches %d of 500", q, n)
		}
	}
	equal(t, "word 29", fakegmail.Word(29), "project")
}

func BenchmarkGenerate(b *testing.B) {
	for b.Loop() {
		fakegmail.New(fakegmail.Settings{}).Generate(100_000, 1)
	}
}

func BenchmarkLargeMailbox(b *testing.B) {
	server, api := start(b, fakegmail.Settings{})
	server.Generate(100_000, 1)
	refs := server.Messages("")
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			do(b, api.Messages.List("me").Q("in:inbox").MaxResults(500))
		}
	})
	b.Run("get", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			do(b, api.Messages.Get("me", string(refs[i%len(refs)].Message)))
		}
	})
	b.Run("count", func(b *testing.B) {
		for b.Loop() {
			do(b, api.Labels.Get("me", "INBOX"))
		}
	})
}
