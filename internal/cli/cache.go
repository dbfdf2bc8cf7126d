package cli

import (
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gskim/search"
	"gskim/search/mail"
)

func (a *app) cacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show what is stored, how large it is and where",
		Args:  noArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return a.withStorage(cmd.Context(), a.describeCache) },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "clear",
		Short: "Remove the cached mail, and keep waiting changes, undo and unsent replies",
		Args:  noArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return a.withStorage(cmd.Context(), a.clearCache) },
	})
	return cmd
}

// withStorage runs work on the folders of the chosen account.
func (a *app) withStorage(ctx context.Context, work func(ctx context.Context, address string, dirs search.Dirs) error) error {
	if a.demo {
		fmt.Fprintln(a.out, "The demo stores nothing")
		return nil
	}
	service, s, err := a.mailbox(offline)
	if err != nil {
		return err
	}
	address, err := service.Account(ctx)
	if err != nil {
		return err
	}
	return work(ctx, address, dirsOf(s, address))
}

func (a *app) describeCache(ctx context.Context, address string, dirs search.Dirs) error {
	usage, err := search.Inspect(ctx, dirs)
	if err != nil {
		return err
	}
	w := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Account\t%s\n", address)
	fmt.Fprintf(w, "Mail\t%s\n", cachedMail(usage))
	if !usage.Oldest.IsZero() {
		fmt.Fprintf(w, "Oldest\t%s\n", usage.Oldest.Local().Format("2 January 2006"))
	}
	fmt.Fprintf(w, "Unsent\t%s\n", unsent(usage))
	fmt.Fprintf(w, "Cache\t%s in %s\n", humanize.Bytes(uint64(usage.CacheBytes)), dirs.Cache)
	fmt.Fprintf(w, "State\t%s in %s\n", humanize.Bytes(uint64(usage.StateBytes)), dirs.State)
	return w.Flush()
}

func cachedMail(u search.Usage) string {
	return fmt.Sprintf("%s in %s, %d with bodies", mail.Count(u.Messages, "message"), mail.Count(u.Threads, "thread"), u.Bodies)
}

func unsent(u search.Usage) string {
	replies := "1 unsent reply"
	if u.Replies != 1 {
		replies = fmt.Sprintf("%d unsent replies", u.Replies)
	}
	return mail.Count(u.Waiting, "waiting change") + " and " + replies
}

func (a *app) clearCache(ctx context.Context, address string, dirs search.Dirs) error {
	if err := search.ClearCache(ctx, dirs); err != nil {
		return err
	}
	fmt.Fprintf(a.out, "Cleared the cache of %s. Waiting changes, undo and unsent replies are kept\n", address)
	return nil
}
