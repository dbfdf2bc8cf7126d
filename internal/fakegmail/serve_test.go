package fakegmail_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/oauth2"
	"google.golang.org/api/gmail/v1"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func TestQuotaIsAFixedMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, api := start(t, fakegmail.Settings{Quota: 100})
		id, window := string(server.Deliver(fakegmail.Mail{}).Message), time.Now()
		time.Sleep(59 * time.Second)
		do(t, api.Messages.Get("me", id))
		do(t, api.Threads.Get("me", id).Format("metadata"))
		body := refused(t, api.GetProfile("me"), http.StatusForbidden, "rateLimitExceeded")
		if !strings.Contains(body, strconv.FormatInt(window.Unix(), 10)) {
			t.Errorf("the error does not name the window: %s", body)
		}
		time.Sleep(time.Second)
		do(t, api.GetProfile("me"))
		stats := server.Stats()
		equal(t, "stats", []int{stats.Units, stats.PeakUnits, stats.Throttled, stats.Calls[fakegmail.GetProfile], stats.Fetched[mail.MessageID(id)]}, []int{101, 100, 1, 2, 2})
	})
}

func TestCallsPastTheCapAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, api := start(t, fakegmail.Settings{Concurrency: 3, Latency: time.Second})
		began := time.Now()
		var calls sync.WaitGroup
		for range 3 {
			calls.Go(func() { do(t, api.Labels.List("me")) })
		}
		synctest.Wait()
		refused(t, api.Labels.List("me"), http.StatusTooManyRequests, "rateLimitExceeded")
		calls.Wait()
		equal(t, "simulated time", time.Since(began), time.Second)
		do(t, api.Labels.List("me"))
		equal(t, "peak", server.Stats().PeakInFlight, 3)
	})
}

func TestCancellationEndsStalledAndHeldCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, api := start(t, fakegmail.Settings{})
		server.Fail(fakegmail.Fault{Stall: true})
		arrived, release := server.Hold(fakegmail.GetProfile)
		for range 2 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			if _, err := api.GetProfile("me").Context(ctx).Do(); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v, want a timeout", err)
			}
			cancel()
		}
		<-arrived
		release()
		do(t, api.GetProfile("me"))
	})
}

func TestFaultsInProcessAndOnLoopback(t *testing.T) {
	for _, transport := range []string{"in process", "loopback"} {
		t.Run(transport, func(t *testing.T) {
			server, api := start(t, fakegmail.Settings{})
			if transport == "loopback" {
				web := httptest.NewServer(server)
				defer web.Close()
				api = connect(t, oauth2.NewClient(context.WithValue(t.Context(), oauth2.HTTPClient, web.Client()), oauth2.StaticTokenSource(&oauth2.Token{AccessToken: fakegmail.Token})), web.URL)
			}
			id := server.Deliver(fakegmail.Mail{}).Message
			archive := api.Messages.Modify("me", string(id), &gmail.ModifyMessageRequest{RemoveLabelIds: []string{"INBOX"}})

			server.Fail(fakegmail.Fault{Method: fakegmail.MessagesModify, Status: 503}, fakegmail.Fault{ID: string(id), LoseReply: true})
			do(t, api.GetProfile("me"))
			refused(t, archive, http.StatusServiceUnavailable, "backendError")
			equal(t, "after a failure", server.LabelsOf(id).Has(mail.Inbox), true)
			_, err := archive.Do()
			equal(t, "lost reply, in the inbox", []bool{err != nil, server.LabelsOf(id).Has(mail.Inbox)}, []bool{true, false})

			server.SetOffline(true)
			_, err = archive.Do()
			equal(t, "fails offline", err != nil, true)
			server.SetOffline(false)

			server.Fail(fakegmail.Fault{Skip: 1, Count: fakegmail.Forever, Status: 403, Reason: "domainPolicy"})
			do(t, archive)
			refused(t, archive, http.StatusForbidden, "domainPolicy")
			refused(t, archive, http.StatusForbidden, "domainPolicy")
			server.ClearFaults()
			do(t, archive)
		})
	}
}

func TestHooksStageRaces(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	deliver := func() { server.Deliver(fakegmail.Mail{}) }
	server.Before(fakegmail.MessagesList, fakegmail.Once(deliver))
	remove := server.After(fakegmail.MessagesList, func(fakegmail.Call) { deliver() })
	count := func() int { return len(do(t, api.Messages.List("me")).Messages) }
	equal(t, "first list", count(), 1)
	remove()
	equal(t, "later lists", []int{count(), count()}, []int{2, 2})
}
