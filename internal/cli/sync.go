package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"gskim/search"
	"gskim/search/mail"
)

func (a *app) syncCommand() *cobra.Command {
	var request search.SyncRequest
	cmd := &cobra.Command{
		Use:   "sync [QUERY]",
		Short: "Send waiting changes, catch up, and cache what matches",
		Long: "Send the changes that wait, catch up with Gmail, and cache the mail that matches the query\n" +
			"(by default in:inbox) for use offline. If it is interrupted, the next run carries on.",
		Example:     "  gskim sync --bodies newer_than:30d",
		Args:        cobra.ArbitraryArgs,
		Annotations: takesQuery(),
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Query = cmp.Or(queryOf(args), "in:inbox")
			return a.sync(cmd.Context(), request)
		},
	}
	cmd.Flags().BoolVar(&request.Bodies, "bodies", false, "cache bodies too, for three times the quota")
	return cmd
}

func (a *app) sync(ctx context.Context, request search.SyncRequest) error {
	service, _, err := a.mailbox(online)
	if err != nil {
		return err
	}
	refused, err := a.sendWaiting(ctx, service)
	if err != nil {
		return err
	}
	a.status.show("Asking Gmail what matches", mail.Progress{}, "")
	end, err := service.Sync(ctx, request, func(p search.SyncProgress) { a.status.show("Caching", p.Progress, estimate(p.Left)) })
	a.status.clear()
	if err != nil && (mail.OutOfReach(err) || ctx.Err() != nil) {
		return advise(err, "What was fetched is kept, and the next `gskim sync` carries on from there")
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(a.out, "Up to date: %s cached for %s\n", mail.Count(end.Total, "thread"), request.Query)
	if refused > 0 {
		return mail.ErrRefused.Errorf("Gmail refused %s", mail.Count(refused, "waiting change"))
	}
	return nil
}

// sendWaiting gives the number of changes that Gmail refused.
func (a *app) sendWaiting(ctx context.Context, service *search.Service) (refused int, err error) {
	waiting, err := service.Waiting(ctx)
	if err != nil || waiting == 0 {
		return 0, err
	}
	if service.ReadOnly() {
		a.status.sayf("Kept for a sign-in that is not read-only: %s", mail.Count(waiting, "waiting change"))
		return 0, nil
	}
	refusals, err := a.deliver(ctx, service)
	if err != nil {
		return 0, advise(err, "The changes that wait are still saved for later")
	}
	if sent := waiting - len(refusals); sent > 0 {
		fmt.Fprintf(a.out, "Sent %s\n", mail.Count(sent, "waiting change"))
	}
	return len(refusals), a.out.Flush()
}

// estimate words the time that is left, no more exactly than it is known.
func estimate(left time.Duration) string {
	switch minutes := int(left.Round(time.Minute).Minutes()); {
	case left < time.Second:
		return ""
	case left < 90*time.Second:
		return fmt.Sprintf("about %.0f s left", left.Seconds())
	case minutes < 60:
		return fmt.Sprintf("about %d min left", minutes)
	default:
		return fmt.Sprintf("about %d h %d min left", minutes/60, minutes%60)
	}
}
