package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"

	"gskim/search/mail"
	"gskim/search/query"
)

// How long quitting waits for Gmail. A reply gets longer, as nothing sends it later.
const (
	lastDelivery = 3 * time.Second
	lastSend     = 20 * time.Second
)

// Run shows the browser until the user quits, ctx ends or the process is told
// to stop. Whichever it is, all that the user did is on disk when it returns.
func Run(ctx context.Context, o Options) error {
	if o.Now == nil {
		o.Now = time.Now
	}
	if _, err := query.Parse(o.Query, o.Now()); err != nil {
		return err
	}
	// Work outlives ctx, because quitting has to finish some of it.
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	m := newModel(work, o)
	program := tea.NewProgram(m, tea.WithInput(o.In), tea.WithOutput(o.Out), tea.WithFPS(120), tea.WithoutSignalHandler())

	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, func() { program.Send(tea.Quit()) })
	_, err := program.Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		return fmt.Errorf("the browser crashed; every change that it had confirmed is saved: %w", err)
	}

	defer time.AfterFunc(lastSend, abandon).Stop()
	m.finish()
	if ctx.Err() != nil {
		// After a hang-up, writing to the terminal is bound to have failed.
		return nil
	}
	return err
}

// finish completes what the user set going, once the screen has gone.
func (m *model) finish() {
	m.closing = true
	for _, v := range m.visits {
		for _, why := range v.failed {
			m.warn(why)
		}
	}
	m.sendNow()
	m.disk.drain()
	if !m.sends.idle() {
		fmt.Fprintln(m.opts.Err, "Sending…")
	}
	m.sends.drain()
	m.end()

	ctx, cancel := context.WithTimeout(m.ctx, lastDelivery)
	defer cancel()
	for _, v := range m.visits {
		m.deliverLast(ctx, v.mail)
	}
}

func (m *model) deliverLast(ctx context.Context, box Mailbox) {
	// The count is asked for even when the time for Gmail has run out.
	waiting := func() int {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		n, _ := box.Waiting(ctx)
		return n
	}
	if box.ReadOnly() || waiting() == 0 {
		return
	}
	refusals, _ := box.Deliver(ctx, func(mail.Progress) {})
	for _, r := range refusals {
		m.warn(refusalText(r))
	}
	if left := waiting(); left > 0 {
		// An account that has changes is known without asking Gmail.
		address, _ := box.Account(ctx)
		m.warn(mail.Count(left, "change") + " saved but not yet sent to Gmail. Open this account again, or run `gskim sync --account " + address + "`, to send.")
	}
}
