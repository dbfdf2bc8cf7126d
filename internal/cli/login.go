package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"gskim/auth"
	"gskim/internal/config"
	"gskim/search"
	"gskim/search/mail"
	"gskim/ui/welcome"
)

type loginFlags struct {
	clientFile          string
	noBrowser, readOnly bool
}

func (a *app) loginCommand() *cobra.Command {
	var f loginFlags
	cmd := &cobra.Command{
		Use:   "login",
		Short: "Sign in to an account, or renew its sign-in",
		Long: "Sign in to Gmail. The first time, this needs the JSON file of an OAuth client of your own.\n" +
			"It is remembered, and cached mail and waiting changes outlast a new sign-in.\n\n" + consoleSteps(),
		Example: "  gskim login --client ~/Downloads/client_secret_*.json\n  gskim login --no-browser",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.Flags().Changed("client") {
				return misuse(cmd, "--client takes one file, and %q came as well. If a * matched several, name the newest", args[0])
			}
			if len(args) > 0 {
				return misuse(cmd, "login takes no argument such as %q. Name one client file with --client, or an address with --account", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return a.login(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.clientFile, "client", "", "the JSON `file` of a Desktop client")
	flags.BoolVar(&f.noBrowser, "no-browser", false, "print the address without opening it")
	flags.BoolVar(&f.readOnly, "read-only", false, "ask only for the right to read mail")
	_ = cmd.MarkFlagFilename("client", "json")
	return cmd
}

func consoleSteps() string {
	var text strings.Builder
	text.WriteString("To make a client, in the Google Cloud Console:")
	for i, step := range welcome.Steps() {
		fmt.Fprintf(&text, "\n  %d. %s: %s", i+1, step.What, step.Where)
	}
	return text.String()
}

func errDemoSignIn() error {
	return mail.ErrInvalid.Errorf("the demo has no sign-in. Leave out --demo")
}

func (a *app) login(ctx context.Context, f loginFlags) error {
	if a.demo {
		return errDemoSignIn()
	}
	s, err := a.settings()
	if err != nil {
		return err
	}
	account, err := a.signIn(ctx, s, f, newLineReader(a.In))
	if err != nil {
		return err
	}
	opener := "gskim"
	if first, err := a.signIns(s).Account(s.Account); a.account != "" || err != nil || first.Address != account.Address {
		opener += " --account " + account.Address
	}
	a.status.sayf("`%s` opens your inbox", opener)
	if s.AccessToken != "" {
		a.status.say("GSKIM_ACCESS_TOKEN is set, and is used in place of this sign-in until you unset it")
	}
	return nil
}

// signIn leads the user through Google's consent page.
func (a *app) signIn(ctx context.Context, s config.Settings, f loginFlags, pasted *lineReader) (auth.Account, error) {
	store := a.signIns(s)
	client, err := a.chooseClient(store, config.ExpandHome(f.clientFile))
	if err != nil {
		return auth.Account{}, err
	}
	login, err := store.Begin(auth.Request{Client: client, ReadOnly: f.readOnly, Address: a.account, Identify: identifier(s)})
	if err != nil {
		return auth.Account{}, err
	}
	a.status.say("Open this address to sign in:\n\n" + login.URL() + "\n\n" + welcome.Warning + "\n" +
		"If it says \"Access blocked\", add your address as a test user under Google Auth Platform › Audience.\n" +
		"If your browser is on another machine, it ends on a page that does not load. Paste that page's address here.")
	if !f.noBrowser {
		// The address is on the screen, so failing to open it needs no word.
		go func() { _ = a.openURL(login.URL()) }()
	}
	account, err := awaitLogin(ctx, login, pasted, a.status.say)
	if err != nil {
		return account, err
	}
	place := "a file that only you can read, " + store.Path()
	if account.InKeyring {
		place = "the keyring"
	} else if store.Keyring != nil {
		place += ", as no keyring took it"
	}
	a.status.sayf("\nSigned in as %s, with %s access. The token is in %s", account.Address, access(account), place)
	return account, nil
}

// chooseClient prefers the file, then the account's own client, then the last one given.
func (a *app) chooseClient(store auth.Store, file string) (auth.Client, error) {
	if file != "" {
		client, err := auth.ReadClient(file)
		if err != nil {
			return client, err
		}
		return client, store.RememberClient(client)
	}
	if account, err := store.Account(a.account); err == nil && a.account != "" {
		return account.Client, nil
	}
	client, remembered, err := store.Client()
	if err == nil && !remembered {
		err = mail.ErrInvalid.Errorf("the first sign-in needs an OAuth client of your own.\n%s\nThen run `gskim login --client FILE`", consoleSteps())
	}
	return client, err
}

// awaitLogin waits for the redirect and for a pasted address at once.
func awaitLogin(ctx context.Context, login *auth.Login, pasted *lineReader, complain func(string)) (auth.Account, error) {
	var reading sync.WaitGroup
	defer reading.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reading.Go(func() {
		for line, err := range pasted.lines(ctx) {
			if err != nil || strings.TrimSpace(line) == "" {
				continue // Without input, the redirect can still come.
			}
			if err = login.Paste(line); err == nil {
				return
			}
			complain("Still waiting: " + err.Error())
		}
	})
	return login.Wait(ctx)
}

func identifier(s config.Settings) func(context.Context, *http.Client) (string, error) {
	return func(ctx context.Context, client *http.Client) (string, error) {
		service, err := search.New(search.Options{HTTP: client, Endpoint: s.Endpoint})
		if err != nil {
			return "", err
		}
		profile, err := service.Profile(ctx)
		return profile.Address, errors.Join(err, service.Close())
	}
}

func access(account auth.Account) string {
	if account.ReadOnly {
		return "read-only"
	}
	return "read-write"
}
