package mcpserver_test

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gskim/internal/fakegmail"
	"gskim/internal/schema"
	"gskim/search/mail"
	"gskim/search/query"
)

func threadIDs(page schema.Page) (ids []mail.ThreadID) {
	for _, thread := range page.Threads {
		ids = append(ids, thread.ID)
	}
	return ids
}

func TestToolsDescribeThemselves(t *testing.T) {
	onBothTransports(t, func(t *testing.T, gmail *fakegmail.Server, s session) {
		want := map[string][]string{
			"search_threads": {"includeTrash", "pageSize", "pageToken", "query"},
			"get_thread":     {"messageFormat", "threadId"},
			"list_labels":    nil,
		}
		got := make(map[string][]string)
		for name, tool := range s.tools {
			got[name] = slices.Sorted(maps.Keys(recode[jsonschema.Schema](t, tool.InputSchema).Properties))
			equal(t, name, tool.Annotations, &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)})
			warns := strings.Contains(tool.Description, "untrusted") && strings.Contains(tool.Description, "DRAFT")
			if name != "list_labels" && !warns || len(tool.Description) > 2000 {
				t.Errorf("the description of %s lacks a warning or is too long: %d bytes", name, len(tool.Description))
			}
		}
		equal(t, "arguments", got, want)
		equal(t, "version", s.InitializeResult().ServerInfo.Version, "v1.2.3")
		equal(t, "calls to Gmail", len(gmail.Stats().Log), 0)
	})
}

func TestTheExamplesAreValidQueries(t *testing.T) {
	_, options := newMailbox(t)
	examples := 0
	for line := range strings.Lines(overStdio(t, options).tools["search_threads"].Description) {
		if strings.HasPrefix(line, "  ") {
			examples++
			parsed, err := query.Parse(line, time.Now())
			must(t, err)
			equal(t, line, len(parsed.Unsupported()), 0)
		}
	}
	equal(t, "examples", examples, 4)
}

func TestSearchPagesThroughEveryThread(t *testing.T) {
	onBothTransports(t, func(t *testing.T, gmail *fakegmail.Server, s session) {
		gmail.Generate(120, 1)
		want := gmail.Threads("")
		page := result[schema.Page](s, "search_threads", nil)
		equal(t, "default size", len(page.Threads), mail.DefaultPageSize)
		got := threadIDs(page)
		for page.NextPageToken != "" {
			page = result[schema.Page](s, "search_threads", arguments{"pageToken": page.NextPageToken, "pageSize": 500, "query": nil})
			equal(t, "capped size", len(page.Threads), min(mail.MaxPageSize, len(want)-len(got)))
			got = append(got, threadIDs(page)...)
		}
		equal(t, "threads", got, want)

		binned := gmail.Deliver(fakegmail.Mail{Subject: "xylophone", Labels: []mail.LabelID{mail.Trash}})
		_, text := s.call("search_threads", arguments{"query": "xylophone"})
		equal(t, "no match", text, `{"threads":[]}`)
		page = result[schema.Page](s, "search_threads", arguments{"query": "xylophone", "includeTrash": true})
		equal(t, "with trash", threadIDs(page), []mail.ThreadID{binned.Thread})
	})
}

func TestALongHTMLThreadComesWholeAndStaysUnread(t *testing.T) {
	onBothTransports(t, func(t *testing.T, gmail *fakegmail.Server, s session) {
		first := gmail.Deliver(fakegmail.Mail{Text: "Start"})
		for range 6 {
			gmail.Deliver(fakegmail.Mail{Thread: first.Thread})
		}
		gmail.Deliver(fakegmail.Mail{
			Thread: first.Thread, HTML: "<p>Fish &amp; <b>chips</b></p>",
			Attachments: []fakegmail.Attachment{{Name: "menu.pdf", Type: "application/pdf", Data: "%PDF"}},
		})
		before := gmail.Snapshot()

		full := result[schema.Thread](s, "get_thread", arguments{"threadId": first.Thread})
		equal(t, "messages", len(full.Messages), 8)
		equal(t, "body", full.Messages[7].PlaintextBody, new("Fish & chips"))
		equal(t, "files", full.Messages[7].Attachments, []schema.Attachment{{Filename: "menu.pdf", MIMEType: "application/pdf", Size: 4}})

		for i := range full.Messages {
			full.Messages[i].PlaintextBody, full.Messages[i].Attachments, full.Messages[i].Links = nil, nil, nil
		}
		equal(t, "minimal", result[schema.Thread](s, "get_thread", arguments{"threadId": first.Thread, "messageFormat": "MINIMAL"}), full)
		equal(t, "search", result[schema.Page](s, "search_threads", arguments{"query": "chips"}).Threads, []schema.Thread{full})
		equal(t, "labels", gmail.Snapshot(), before)
	})
}

func TestALabelsQueryFindsItsMail(t *testing.T) {
	onBothTransports(t, func(t *testing.T, gmail *fakegmail.Server, s session) {
		gmail.Deliver(fakegmail.Mail{})
		labelled := gmail.Deliver(fakegmail.Mail{Labels: []mail.LabelID{"Work/Board Prep"}})
		labels := result[schema.Labels](s, "list_labels", nil).Labels
		at := slices.IndexFunc(labels, func(l schema.Label) bool { return l.Name == "Work/Board Prep" })
		if at < 0 {
			t.Fatalf("the label is not in %v", labels)
		}
		page := result[schema.Page](s, "search_threads", arguments{"query": labels[at].Query})
		equal(t, "threads", threadIDs(page), []mail.ThreadID{labelled.Thread})
		equal(t, "ids", page.Threads[0].Messages[0].LabelIDs, []mail.LabelID{labels[at].ID})
	})
}

func TestTwentyCallsAtOnceFetchEachMessageOnce(t *testing.T) {
	onBothTransports(t, func(t *testing.T, gmail *fakegmail.Server, s session) {
		gmail.Generate(200, 1)
		gmail.Set(func(c *fakegmail.Settings) { c.Latency = 20 * time.Millisecond })
		want := gmail.Threads("in:inbox")[:mail.DefaultPageSize]
		search := func() {
			equal(t, "threads", threadIDs(result[schema.Page](s, "search_threads", arguments{"query": "in:inbox"})), want)
		}
		var calls sync.WaitGroup
		for range 20 {
			calls.Go(search)
		}
		calls.Wait()
		once := make(map[mail.MessageID]int)
		for _, thread := range want {
			for _, id := range gmail.Members(thread) {
				once[id] = 1
			}
		}
		fetched := gmail.Stats().Fetched
		equal(t, "most fetches of one message", slices.Max(slices.Collect(maps.Values(fetched))), 1)
		equal(t, "fetched", fetched, once)

		gmail.ResetStats()
		search()
		if stats := gmail.Stats(); stats.Units > 20 || len(stats.Fetched) > 0 {
			t.Errorf("a repeated search cost %d units: %v", stats.Units, stats.Calls)
		}
	})
}

func BenchmarkRepeatedSearch(b *testing.B) {
	gmail, options := newMailbox(b)
	gmail.Generate(3000, 1)
	s := overStdio(b, options)
	result[schema.Page](s, "search_threads", arguments{"query": "in:inbox"})
	for b.Loop() {
		s.call("search_threads", arguments{"query": "in:inbox"})
	}
}
