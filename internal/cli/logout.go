package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gskim/internal/config"
	"gskim/search"
	"gskim/search/mail"
)

func (a *app) logoutCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "logout",
		Short: "Remove an account's token and cached mail",
		Long: "Remove the account's token and everything stored about its mail. The OAuth client stays.\n" +
			"Changes and replies that have not been sent are dropped only if you agree.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.demo {
				return errDemoSignIn()
			}
			return a.withStorage(cmd.Context(), func(ctx context.Context, address string, dirs search.Dirs) error {
				if !yes {
					if err := a.guardUnsent(ctx, address, dirs); err != nil {
						return err
					}
				}
				return a.logout(address, dirs)
			})
		},
	}
	cmd.Flags().BoolVar(&yes, "yes", false, "drop waiting changes and unsent replies too")
	return cmd
}

// guardUnsent fails unless nothing would be lost, or the user agrees to lose it.
func (a *app) guardUnsent(ctx context.Context, address string, dirs search.Dirs) error {
	const override = "`gskim logout --yes` drops them"
	usage, err := search.Inspect(ctx, dirs)
	if err != nil {
		return advise(err, "Still signed in, as changes or replies may be waiting. "+override)
	}
	if usage.Waiting+usage.Replies == 0 {
		return nil
	}
	problem := address + " has " + unsent(usage)
	if isTerminal(a.In) && isTerminal(a.Err) {
		a.status.ask(problem + ". Drop them and log out? [y/N]")
		answer, _ := newLineReader(a.In).next(ctx) // No answer is a no.
		if answer = strings.ToLower(strings.TrimSpace(answer)); answer == "y" || answer == "yes" || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return mail.ErrInvalid.Errorf("%s, and is still signed in.\n`gskim sync` sends changes, and the browser sends replies. %s", problem, override)
}

func (a *app) logout(address string, dirs search.Dirs) error {
	s, err := a.settings()
	if err != nil {
		return err
	}
	// The mail goes first: while the account is listed, a failed logout can be repeated.
	if err := errors.Join(a.mailboxes.close(), os.RemoveAll(dirs.Cache), os.RemoveAll(dirs.State)); err != nil {
		return fmt.Errorf("cannot remove the stored mail, so %s is still signed in: %w", address, err)
	}
	left, err := a.signIns(s).Remove(address)
	if err != nil {
		return err
	}
	fmt.Fprintf(a.out, "Logged out %s and removed its cached mail\n", address)
	if named, err := config.Load(a.Getenv); err == nil && strings.EqualFold(named.Account, address) {
		a.status.sayf("%s still names it as the default account", s.Paths.File)
	}
	if left != nil {
		return fmt.Errorf("the token is still in the keyring (%w). Remove the entry gskim there", left)
	}
	return nil
}
