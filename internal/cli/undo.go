package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) undoCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "undo",
		Short: "Take back the last change",
		Long:  "Take back the last change, whether a command or the browser made it. Run it again to go further back.",
		Args:  noArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return a.undo(cmd.Context(), dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list the threads that would change, and change nothing")
	return cmd
}

func (a *app) undo(ctx context.Context, dryRun bool) error {
	service, _, err := a.mailbox(online)
	if err != nil {
		return err
	}
	if dryRun {
		last, err := service.LastAction(ctx)
		if err == nil {
			a.status.say("The last change: " + last.String())
			a.preview(last)
		}
		return err
	}
	if service.ReadOnly() {
		return errReadOnly()
	}
	inverse, err := service.Undo(ctx)
	if err != nil {
		return err
	}
	return a.confirm(ctx, service, inverse)
}
