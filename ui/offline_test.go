package ui

import (
	"testing"
	"time"

	"gskim/internal/fakegmail"
)

func TestAnOfflineSearchJoinsGmailsLastAnswerAndTheCache(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(9)
		r.gmail.Deliver(fakegmail.Mail{Subject: "By its body", Text: "A ferry.", Snippet: "In brief", Time: time.Now().Add(-24 * time.Hour)})
		r.start(100, 24)
		r.keys("/ f e r r y enter esc")
		r.gmail.Deliver(fakegmail.Mail{Subject: "New ferry"})
		r.pass(15 * time.Second)
		r.gmail.SetOffline(true)
		r.keys("/ f e r r y enter")
		r.pass(5 * time.Second)
		r.see("New ferry", "By its body", "cached", "offline")
	})
}

func TestPagingGoesOnFromTheCacheWhenTheNetworkDrops(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(100)
		r.start(80, 24)
		r.pass(time.Minute)
		r.gmail.SetOffline(true)
		for range 12 {
			r.keys("right")
			r.pass(2 * time.Second)
		}
		r.see("Topic 100", "offline")
		at := r.current().ID
		r.gmail.SetOffline(false)
		r.pass(15 * time.Second)
		if r.see("Topic 100", "-offline", "-cached"); r.current().ID != at {
			r.Errorf("the cursor has moved:\n%s", r.text())
		}
	})
}

func TestAnOfflineSearchOffersTheWholeWord(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(2)
		r.start(100, 24)
		r.gmail.SetOffline(true)
		r.keys("/ t o p i enter")
		r.pass(5 * time.Second)
		r.see("No cached mail matches", "search for topic")
		r.keys("enter")
		r.see("Topic 2")
	})
}
