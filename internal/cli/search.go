package cli

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"gskim/internal/schema"
	"gskim/search/mail"
)

type searchFlags struct {
	request            mail.Request
	json, all, offline bool
}

func (a *app) searchCommand() *cobra.Command {
	var f searchFlags
	cmd := &cobra.Command{
		Use:   "search [QUERY]",
		Short: "List the threads that match a Gmail query",
		Long: "List the threads that match a Gmail query, newest first. Nothing is marked read.\n\n" +
			"A terminal gets a table. A pipe gets one row a thread, with tabs between its fields:\n" +
			"id, time, sender, subject, number of messages, label ids, snippet.",
		Example:     "  gskim search is:unread -from:me\n  gskim search --json --page-size 5 'subject:\"board meeting\"'",
		Args:        cobra.ArbitraryArgs,
		Annotations: takesQuery(),
		RunE: func(cmd *cobra.Command, args []string) error {
			f.request.Query = queryOf(args)
			if lostQuotes(args) {
				a.status.sayf("Searching for %s. For a phrase, keep its quotes from the shell: 'subject:\"two words\"'", f.request.Query)
			}
			if f.all && !cmd.Flags().Changed("page-size") {
				f.request.PageSize = mail.MaxPageSize
			}
			return a.search(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print JSON, as the search_threads tool gives it")
	flags.IntVar(&f.request.PageSize, "page-size", mail.DefaultPageSize, "`number` of threads on a page, 50 at most")
	flags.StringVar(&f.request.PageToken, "page-token", "", "continue at the `token` that an earlier page gave")
	flags.BoolVar(&f.request.IncludeTrash, "include-trash", false, "search the trash too")
	flags.BoolVar(&f.all, "all", false, "print every page")
	flags.BoolVar(&f.offline, "offline", false, "answer from the cache, which may be incomplete")
	return cmd
}

func (a *app) search(ctx context.Context, f searchFlags) error {
	service, s, err := a.mailbox(reach(!f.offline))
	if err != nil {
		return err
	}
	find := service.Search
	if f.offline {
		find = service.SearchOffline
	} else {
		a.status.expectGmail()
	}
	var whole mail.Page
	found := 0
	for request := f.request; ; request.PageToken = whole.NextPageToken {
		page, err := find(ctx, request)
		if err != nil {
			return explainSearchFailure(err, f, found, request.PageToken)
		}
		a.status.clear()
		found += len(page.Threads)
		whole.NextPageToken, whole.FromCache = page.NextPageToken, page.FromCache
		switch {
		case f.json:
			whole.Threads = append(whole.Threads, page.Threads...)
		case isTerminal(a.Out):
			a.printTable(ctx, service, s, request.Query, page.Threads)
		default:
			a.printTabbed(page.Threads)
		}
		if err := a.out.Flush(); err != nil {
			return err
		}
		if !f.all || page.NextPageToken == "" {
			break
		}
		a.status.show("Searching", mail.Progress{}, mail.Count(found, "thread")+" so far")
	}
	if f.json {
		return a.printJSON(schema.FromPage(whole, time.Local))
	}
	a.summarise(found, whole)
	return nil
}

func explainSearchFailure(err error, f searchFlags, found int, token string) error {
	switch {
	case found > 0 && !f.json:
		return advise(err, "The list stops short after "+mail.Count(found, "thread")+". It continues with --all --page-token "+token)
	case errors.Is(err, mail.ErrUnreachable) && f.offline:
		return advise(err, "Only Gmail knows whose GSKIM_ACCESS_TOKEN this is. Name the account with --account")
	case mail.OutOfReach(err):
		return advise(err, "--offline searches the mail that is cached")
	}
	return err
}

func (a *app) summarise(found int, last mail.Page) {
	switch {
	case found == 0 && last.FromCache:
		a.status.say("No cached thread matches. `gskim sync QUERY` caches more")
	case found == 0:
		a.status.say("No thread matches")
	case last.FromCache && isTerminal(a.Out):
		a.status.say("From the cache, which may be incomplete")
	}
	switch {
	case last.NextPageToken == "":
	case isTerminal(a.Out): // A token would fill three lines under the table.
		a.status.say("More threads match. Add --all to list them")
	default:
		a.status.say("More threads match. Add --all, or --page-token " + last.NextPageToken)
	}
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	if isTerminal(a.Out) {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(value)
}
