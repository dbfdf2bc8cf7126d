package ui

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
)

func TestAReplyGoesAfterItsDelayAndIsKeptIfItCannot(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(1)
		r.start(120, 36)
		r.keys("r O K ctrl+s")
		r.gmail.SetOffline(true)
		r.pass(time.Minute)
		r.see("was not sent", "The text is kept")
		r.gmail.SetOffline(false)
		r.keys("r ctrl+s")
		r.pass(4 * time.Second)
		if r.see("Sending in 1s · z to cancel"); len(r.gmail.Sent()) > 0 {
			r.Fatal("sent before the delay was over")
		}
		r.pass(2 * time.Second)
		if r.see("Reply sent", "OK"); len(r.gmail.Sent()) != 1 {
			r.Errorf("sent %v", r.gmail.Sent())
		}
	})
}

func TestOneClickUnsubscribeWaitsForAYes(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		const link = "https://list.example/leave?id=1"
		r.gmail.Deliver(fakegmail.Mail{Headers: map[string]string{
			"List-Unsubscribe": "<" + link + ">, <mailto:leave@list.example>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
		}})
		posts, outcome := make(chan string, 9), errors.New("the list is down")
		r.opts.Unsubscribe = func(_ context.Context, url string) error {
			posts <- url
			return outcome
		}
		r.start(40, 20)
		r.keys("D D")
		r.see(link, "y send the request", "m send the mail", "Esc cancel")
		if len(posts) > 0 {
			r.Fatal("posted before the answer")
		}
		r.keys("y")
		r.see("Not unsubscribed")
		outcome = nil
		r.keys("D y")
		if r.see("Archive 1 thread?"); len(posts) != 2 || <-posts != link {
			r.Errorf("want two posts to %s", link)
		}
	})
}

func TestAFailedReplyIsNotWipedAwayUnread(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(5)
		r.start(120, 36)
		r.keys("r O K ctrl+s")
		r.gmail.SetOffline(true)
		r.pass(time.Minute)
		r.gmail.SetOffline(false)
		r.pass(time.Minute)
		r.see("was not sent", "-offline")
		r.keys("u j e")
		r.see("Archived 1 thread", "a reply failed")

		var stderr strings.Builder
		r.opts.Err = &stderr
		if r.finish(); !strings.Contains(stderr.String(), "was not sent") {
			r.Errorf("quitting said %q", stderr.String())
		}
	})
}
