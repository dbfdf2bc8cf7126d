package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"gskim/auth"
	"gskim/internal/config"
	"gskim/internal/download"
	"gskim/search/mail"
	"gskim/search/query"
	"gskim/search/unsubscribe"
	"gskim/ui"
)

func (a *app) browse(cmd *cobra.Command, args []string) error {
	ctx, text := cmd.Context(), queryOf(args)
	s, err := a.settings()
	if err != nil {
		return err
	}
	if _, err := query.Parse(text, time.Now()); err != nil {
		return err
	}
	if !isTerminal(a.In) || !isTerminal(a.Out) || a.Getenv("TERM") == "dumb" {
		return explainNoTerminal(cmd, args)
	}
	notices := make(chan string, 16)
	a.notify = func(text string) {
		select {
		case notices <- text:
		default:
		}
	}
	service, _, err := a.open(s, online)
	if errors.Is(err, auth.ErrNobody) {
		if ready, err := a.welcome(ctx, s); !ready {
			return err
		}
		service, _, err = a.open(s, online)
	}
	if err != nil {
		return err
	}
	o, err := a.browserOptions(s)
	if err != nil {
		return err
	}
	o.Mail, o.Query, o.Notices = service, text, notices
	if a.demo {
		defer confineToDemo(&o)()
	}
	err = ui.Run(ctx, o)
	for len(notices) > 0 {
		a.status.say(<-notices)
	}
	return err
}

func explainNoTerminal(cmd *cobra.Command, args []string) error {
	const problem = "the browser needs a terminal for its input and output"
	if len(args) > 0 {
		if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
			return misuse(cmd, "%q is no command, and %s. Did you mean `gskim %s`?", args[0], problem, similar[0])
		}
	}
	return misuse(cmd, "%s. In a script or a pipe, use `gskim search`", problem)
}

func (a *app) browserOptions(s config.Settings) (ui.Options, error) {
	keys, err := s.Keymap()
	o := ui.Options{
		Keys: keys, Theme: s.Theme, DateFormat: s.DateFormat,
		OpenURL: a.openURL, OpenFile: openFile, Openable: download.Openable,
		SaveFile:    func(name string, data []byte) (string, error) { return download.Save(s.Downloads, name, data) },
		Unsubscribe: new(unsubscribe.Client).Post,
		Editor:      editor(a.Getenv),
		In:          a.In, Out: a.Out, Err: a.Err,
	}
	for _, view := range s.Views {
		o.Views = append(o.Views, ui.View(view))
	}
	if a.demo || s.AccessToken != "" {
		return o, err
	}
	o.Accounts = func() ([]string, error) { return a.addresses(s) }
	o.SignIn = func(ctx context.Context, attempt ui.SignIn) error { return a.renew(ctx, s, attempt) }
	o.Switch = func(_ context.Context, address string) (ui.Mailbox, error) {
		other := s
		other.Account = address
		service, _, err := a.open(other, online)
		if err != nil {
			return nil, err
		}
		return service, nil
	}
	return o, err
}

// renew signs the same address in again, with the same client and access.
func (a *app) renew(ctx context.Context, s config.Settings, attempt ui.SignIn) error {
	store := a.signIns(s)
	old, err := store.Account(cmp.Or(attempt.Address, s.Account))
	if err != nil {
		return err
	}
	login, err := store.Begin(auth.Request{Client: old.Client, ReadOnly: old.ReadOnly, Address: old.Address, Identify: identifier(s)})
	if err != nil {
		return err
	}
	attempt.Show(login.URL())
	_, err = awaitLogin(ctx, login, newLineReader(attempt.Pasted), a.notify)
	return err
}

// confineToDemo keeps the browser from reaching the network or leaving files
// behind. It gives the function that cleans up.
func confineToDemo(o *ui.Options) (cleanUp func()) {
	o.Unsubscribe = func(context.Context, string) error { return nil }
	o.OpenURL = func(string) error { return mail.ErrRefused.Errorf("the demo opens no links") }

	var mu sync.Mutex
	var dir string
	o.SaveFile = func(name string, data []byte) (path string, err error) {
		mu.Lock()
		defer mu.Unlock()
		if dir == "" {
			if dir, err = os.MkdirTemp("", "gskim-demo-"); err != nil {
				return "", err
			}
		}
		return download.Save(dir, name, data)
	}
	return func() {
		mu.Lock()
		defer mu.Unlock()
		_ = os.RemoveAll(dir)
	}
}
