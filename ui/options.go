// Package ui is the terminal browser. Its root model owns focus, layout and
// every command; the packages below it are panes that do no I/O.
package ui

import (
	"context"
	"io"
	"time"

	"gskim/ui/keymap"
	"gskim/ui/theme"
)

// Options is everything that the browser needs from outside. A nil function
// turns its feature off, and the browser says so when the key is pressed.
type Options struct {
	// Mail is the account to open. The caller closes it, and those that Switch
	// returned, after Run.
	Mail Mailbox
	// Query is the search to start with. Empty opens the inbox.
	Query string
	// Views are saved searches, shown after the built-in tabs.
	Views []View
	// Keys must come from keymap.New or keymap.Default.
	Keys  keymap.Map
	Theme theme.Mode
	// DateFormat is a Go time layout. Empty shows dates by their age.
	DateFormat string
	// Now carries the user's zone. Nil is time.Now.
	Now func() time.Time
	// Notices are shown in the status line as they come.
	Notices <-chan string

	// Accounts lists the addresses that are signed in.
	Accounts func() ([]string, error)
	// Switch opens another account's mailbox.
	Switch func(ctx context.Context, address string) (Mailbox, error)
	// SignIn renews a sign-in. Once it returns nil, that account's Mailbox
	// must work again. It must fail if another address comes back.
	SignIn func(ctx context.Context, s SignIn) error

	// OpenURL shows an http, https or mailto link in the user's own program.
	// Like OpenFile it must not write to the terminal.
	OpenURL func(url string) error
	// OpenFile shows a saved attachment in the user's own program.
	OpenFile func(path string) error
	// SaveFile stores an attachment under a safe name and gives its path.
	SaveFile func(filename string, data []byte) (path string, err error)
	// Openable reports whether an attachment is safe to hand to OpenFile.
	Openable func(filename string, data []byte) bool
	// Unsubscribe sends a one-click request (RFC 8058).
	Unsubscribe func(ctx context.Context, url string) error
	// Editor is the program that edits a reply, with its arguments. The file's
	// path is added to them.
	Editor []string

	// In and Out are the terminal. Err hears what is left undone on quitting.
	In  io.Reader
	Out io.Writer
	Err io.Writer
}

// View is a search with a tab of its own.
type View struct {
	Name  string
	Query string
}

// SignIn is one attempt to sign in again.
type SignIn struct {
	// Address is the account that has to come back. It may be unknown.
	Address string
	// Show is called with the page on which the user consents. The browser
	// shows that URL and passes it to Options.OpenURL.
	Show func(url string)
	// Pasted gives one line for each redirect URL that the user pastes.
	Pasted io.Reader
}
