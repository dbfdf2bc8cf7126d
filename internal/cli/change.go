package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"gskim/search"
	"gskim/search/mail"
)

const nothingSaved = "Nothing was changed, and nothing is saved for later"

// changeCommands are the commands that are one verb each.
func (a *app) changeCommands() []*cobra.Command {
	return []*cobra.Command{
		a.verbCommand("archive", "Take threads out of the inbox", mail.Archive),
		a.verbCommand("trash", "Move threads to the trash", mail.MoveToTrash),
		a.verbCommand("star", "Star the newest message of threads", mail.Star),
		a.verbCommand("unstar", "Take every star off threads", mail.Unstar),
	}
}

func (a *app) markCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mark read|unread TARGET",
		Short: "Mark threads read or unread",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return misuse(cmd, "say `gskim mark read` or `gskim mark unread`, and then the threads")
		},
	}
	cmd.AddCommand(
		a.verbCommand("read", "Mark threads read", mail.MarkRead),
		a.verbCommand("unread", "Mark threads unread", mail.MarkUnread),
	)
	return cmd
}

func (a *app) verbCommand(name, summary string, verb mail.Verb) *cobra.Command {
	return a.changeCommand(name+" TARGET", summary, func(ctx context.Context, service *search.Service, t target) (mail.Action, error) {
		return t.plan(ctx, service, mail.Change{Verb: verb})
	})
}

// planner works out the action, once it is settled that it may be made.
type planner func(context.Context, *search.Service, target) (mail.Action, error)

func (a *app) changeCommand(use, summary string, makePlan planner) *cobra.Command {
	var t target
	cmd := &cobra.Command{
		Use:   use,
		Short: summary,
		Long:  summary + ".\n\n" + targetHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.readTarget(cmd, args, &t); err != nil {
				return err
			}
			return a.change(cmd.Context(), t, makePlan)
		},
	}
	t.addFlags(cmd)
	return cmd
}

func (a *app) change(ctx context.Context, t target, makePlan planner) error {
	service, _, err := a.mailbox(online)
	if err != nil {
		return err
	}
	if service.ReadOnly() && !t.dryRun {
		return errReadOnly()
	}
	if t.query == "" && len(t.ids) == 0 {
		a.status.say("No thread ids on stdin, so nothing was changed")
		return nil
	}
	plan, err := a.plan(ctx, service, t, makePlan)
	if mail.OutOfReach(err) || errors.Is(err, mail.ErrSignIn) || err != nil && ctx.Err() != nil {
		return advise(err, nothingSaved)
	}
	if err != nil {
		return err
	}
	if t.dryRun {
		a.preview(plan)
		return a.qualifyPreview(ctx, service, t)
	}
	if t.query != "" && len(plan.Edits) > 0 {
		a.status.say("Changing " + extent(plan))
	}
	action, err := service.Commit(ctx, plan)
	if err != nil {
		return err
	}
	return a.confirm(ctx, service, action)
}

func errReadOnly() error {
	return mail.ErrReadOnly.Errorf("this sign-in is read-only, so nothing was changed. Run `gskim login` without --read-only to allow changes")
}

func (a *app) plan(ctx context.Context, service *search.Service, t target, makePlan planner) (mail.Action, error) {
	// Gmail can only tell what matches once it has heard of the changes before this one.
	if t.query != "" && !t.dryRun {
		if _, err := a.deliver(ctx, service); err != nil {
			return mail.Action{}, err
		}
	}
	defer a.status.clear()
	a.status.show("Asking Gmail for the threads", mail.Progress{}, "")
	return makePlan(ctx, service, t)
}

func extent(action mail.Action) string {
	return mail.Count(len(action.Edits), "message") + " in " + mail.Count(len(action.Threads()), "thread")
}

func (a *app) preview(plan mail.Action) {
	for _, id := range plan.Threads() {
		fmt.Fprintln(a.out, id)
	}
	_ = a.out.Flush() // Main reports the error.
	a.status.say("Dry run: " + extent(plan) + " would change")
}

// qualifyPreview tells of waiting changes, which a real run sends before it asks Gmail.
func (a *app) qualifyPreview(ctx context.Context, service *search.Service, t target) error {
	if t.query == "" {
		return nil
	}
	waiting, err := service.Waiting(ctx)
	if waiting > 0 {
		a.status.sayf("Gmail has yet to hear of %s, after which more may match. Run `gskim sync` first for an exact list", mail.Count(waiting, "earlier change"))
	}
	return err
}
