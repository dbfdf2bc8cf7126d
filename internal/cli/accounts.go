package cli

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gskim/internal/config"
)

func (a *app) accountsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "accounts",
		Short: "List the accounts that are signed in",
		Args:  noArgs,
		RunE:  func(*cobra.Command, []string) error { return a.accounts() },
	}
}

func (a *app) accounts() error {
	if a.demo {
		return errDemoSignIn()
	}
	s, err := a.settings()
	if err != nil {
		return err
	}
	store := a.signIns(s)
	accounts, err := store.Accounts()
	if err != nil {
		return err
	}
	chosen, err := store.Account(s.Account)
	if s.AccessToken != "" {
		a.status.say("GSKIM_ACCESS_TOKEN is set, and is used in place of any sign-in")
	} else if err != nil {
		a.status.say(err.Error())
	}
	var w io.Writer = a.out
	when := func(t time.Time) string { return t.Local().Format(time.RFC3339) }
	if isTerminal(a.Out) {
		aligned := tabwriter.NewWriter(a.out, 0, 0, 3, ' ', 0)
		defer func() { _ = aligned.Flush() }() // Main reports the error.
		w, when = aligned, func(t time.Time) string { return "signed in " + humanize.Time(t) }
	}
	for _, account := range accounts {
		role := ""
		if account.Address == chosen.Address {
			role = "default"
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", account.Address, access(account), when(account.SignedIn), role)
	}
	return nil
}

func (a *app) addresses(s config.Settings) ([]string, error) {
	accounts, err := a.signIns(s).Accounts()
	list := make([]string, len(accounts))
	for i, account := range accounts {
		list[i] = account.Address
	}
	return list, err
}

func (a *app) completeAccount(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var list []string
	if s, err := a.settings(); err == nil {
		list, _ = a.addresses(s)
	}
	return list, cobra.ShellCompDirectiveNoFileComp
}
