package ui

import (
	"context"
	"iter"
	"time"

	"gskim/search/mail"
)

// Mailbox is one account, as the search service offers it. Its methods are
// called from many goroutines.
type Mailbox interface {
	Finder
	Watcher
	Reader
	Triager
	Replier
}

// Finder answers searches and helps to write them.
type Finder interface {
	Browse(ctx context.Context, w mail.Window, partial func(mail.Page)) (mail.Page, error)
	Remembered(ctx context.Context, query string, rows int) (mail.Page, error)
	Typing(ctx context.Context, text string, rows int) (mail.Page, error)
	SearchOffline(ctx context.Context, r mail.Request) (mail.Page, error)
	CompleteWord(ctx context.Context, text string) (string, error)
	People(ctx context.Context) ([]mail.Address, error)
	RecentQueries(ctx context.Context) ([]string, error)
	RememberQuery(ctx context.Context, query string) error
	Labels(ctx context.Context) ([]mail.Label, error)
	CachedLabels(ctx context.Context) ([]mail.Label, error)
}

// Watcher follows the state of the account.
type Watcher interface {
	Account(ctx context.Context) (string, error)
	Waits() <-chan time.Time
	Poll(ctx context.Context) (mail.Pulse, error)
	CachedPulse(ctx context.Context) (mail.Pulse, error)
	Fill(ctx context.Context) error
}

// Reader fetches bodies and attachments.
type Reader interface {
	Bodies(ctx context.Context, t mail.Thread, p mail.Priority) (mail.Thread, error)
	ReadOffline(ctx context.Context, id mail.ThreadID) (mail.Thread, error)
	Attachments(ctx context.Context, files []mail.File) iter.Seq2[mail.Download, error]
}

// Triager changes labels, first on disk and then in Gmail.
type Triager interface {
	ReadOnly() bool
	CreateLabel(ctx context.Context, name string) (mail.Label, error)
	Plan(ctx context.Context, c mail.Change, seen []mail.Thread) (mail.Action, error)
	CountMatches(ctx context.Context, query string) (int, error)
	PlanMatches(ctx context.Context, c mail.Change, query string) (mail.Action, error)
	Commit(ctx context.Context, plan mail.Action) (mail.Action, error)
	LastAction(ctx context.Context) (mail.Action, error)
	Undo(ctx context.Context) (mail.Action, error)
	Deliver(ctx context.Context, progress func(mail.Progress)) ([]mail.Refusal, error)
	Waiting(ctx context.Context) (int, error)
}

// Replier keeps and sends replies.
type Replier interface {
	PrepareReply(ctx context.Context, seen mail.Thread, all bool) (mail.Outgoing, error)
	SaveReply(ctx context.Context, o mail.Outgoing) error
	DiscardReply(ctx context.Context, id mail.ThreadID) error
	UnsentReplies(ctx context.Context) ([]mail.Outgoing, error)
	Send(ctx context.Context, o mail.Outgoing) error
}
