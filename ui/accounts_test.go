package ui

import (
	"context"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search"
)

// addAccount offers a second, empty mailbox under g c.
func (r *rig) addAccount() {
	const address = "two@example.com"
	other, err := search.New(search.Options{HTTP: fakegmail.New(fakegmail.Settings{Address: address}).Client()})
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { _ = other.Close() })
	boxes := map[string]Mailbox{fakegmail.Address: r.mail, address: other}
	r.opts.Accounts = func() ([]string, error) { return []string{fakegmail.Address, address}, nil }
	r.opts.Switch = func(_ context.Context, address string) (Mailbox, error) { return boxes[address], nil }
}

func TestAReplyOnItsWayIsKnownAfterASwitchAndBack(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(1)
		r.addAccount()
		r.start(120, 36)
		_, release := r.gmail.Hold(fakegmail.MessagesSend)
		defer release()
		r.keys("r O K ctrl+s g c t w o enter g c m e @ enter")
		r.see("Topic 1", "-Unsent")
		r.keys("r")
		r.see("still being sent")
		release()
		r.pass(time.Second)
		r.see("Reply sent", "-Draft")
	})
}

func TestQuittingNamesTheAccountThatWasLeft(t *testing.T) {
	inBubble(t, 0, func(r *rig) {
		r.fill(2)
		r.addAccount()
		r.start(120, 36)
		r.keys("r O K ctrl+s")
		r.gmail.SetOffline(true)
		r.keys("e g c t w o enter")
		r.pass(time.Minute)
		var stderr strings.Builder
		r.opts.Err = &stderr
		r.finish()
		for _, want := range []string{"In me@example.com: “Re: Topic 1” was not sent", "gskim sync --account me@example.com"} {
			if !strings.Contains(stderr.String(), want) {
				r.Errorf("want %q in %q", want, stderr.String())
			}
		}
	})
}
