package mcpserver_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"gskim/internal/fakegmail"
	"gskim/internal/mcpserver"
	"gskim/internal/schema"
	"gskim/search/mail"
)

func TestBadArgumentsSayWhatIsWrong(t *testing.T) {
	onBothTransports(t, func(_ *testing.T, _ *fakegmail.Server, s session) {
		const advice = "Correct the arguments"
		s.fails("search_threads", arguments{"pageSize": -1}, advice)
		s.fails("search_threads", arguments{"pageSize": "ten"}, "pageSize must be an integer", advice)
		s.fails("search_threads", arguments{"includeTrash": "yes"}, "includeTrash must be true or false")
		s.fails("search_threads", arguments{"query": []string{"a"}}, "query must be a string")
		s.fails("search_threads", arguments{"q": "is:unread"}, `unknown field "q"`, "input schema")
		s.fails("search_threads", arguments{"query": "after:2026/13/45"}, "2026/13/45", advice)
		s.fails("search_threads", arguments{"query": strings.Repeat("a ", 100_000)}, advice)
		s.fails("search_threads", arguments{"pageToken": "rubbish"}, "token", advice)
		s.fails("get_thread", nil, "threadId is required")
		s.fails("get_thread", arguments{"threadId": "../labels"}, advice)
		s.fails("get_thread", arguments{"threadId": "abc", "messageFormat": "RAW"}, "FULL_CONTENT or MINIMAL")
		s.fails("get_thread", arguments{"threadId": "abc"}, "from search_threads")
	})
}

func TestPageSizeIsTakenHoweverAClientWritesIt(t *testing.T) {
	gmail, options := newMailbox(t)
	for range 3 {
		gmail.Deliver(fakegmail.Mail{})
	}
	s := overStdio(t, options)
	for size, want := range map[string]int{`2`: 2, `2.0`: 2, `"2"`: 2, `null`: 3, `1e30`: 3} {
		equal(t, size, len(result[schema.Page](s, "search_threads", arguments{"pageSize": json.RawMessage(size)}).Threads), want)
	}
	s.fails("search_threads", arguments{"pageSize": 2.5}, "pageSize must be an integer")
}

func TestGmailsFailuresSayWhatToDo(t *testing.T) {
	for advice, fault := range map[string]fakegmail.Fault{
		"Wait a minute":     {Status: http.StatusTooManyRequests, Reason: "rateLimitExceeded"},
		"check the network": {LoseReply: true},
		"gskim login":       {Status: http.StatusUnauthorized, Reason: "authError"},
		"gskim doctor":      {Status: http.StatusForbidden, Reason: "domainPolicy"},
	} {
		t.Run(advice, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				gmail, options := newMailbox(t)
				gmail.Deliver(fakegmail.Mail{})
				s := overStdio(t, options)
				fault.Count = fakegmail.Forever
				gmail.Fail(fault)
				s.fails("search_threads", nil, advice)
				gmail.ClearFaults()
				equal(t, "threads afterwards", len(result[schema.Page](s, "search_threads", nil).Threads), 1)
			})
		})
	}
}

func TestItStartsSignedOutAndWorksAfterASignIn(t *testing.T) {
	gmail, options := newMailbox(t)
	gmail.Deliver(fakegmail.Mail{})
	var signedIn atomic.Bool
	open := options.Open
	options.Open = func(ctx context.Context) (mcpserver.Mailbox, error) {
		if !signedIn.Load() {
			return nil, mail.ErrSignIn.Errorf("nobody is signed in")
		}
		return open(ctx)
	}
	s := overStdio(t, options)
	s.fails("search_threads", nil, "nobody is signed in", "gskim login")
	signedIn.Store(true)
	equal(t, "threads", len(result[schema.Page](s, "search_threads", nil).Threads), 1)
}
