package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"gskim/search"
	"gskim/search/mail"
	"gskim/search/query"
)

const targetHelp = "TARGET is one or more thread ids, - to take the first field of each line on stdin,\n" +
	"or --query with --yes for every match. `gskim undo` takes a change back."

// target is the threads that a changing command is to act on.
type target struct {
	ids []mail.ThreadID
	// query is empty when the target is ids.
	query       string
	yes, dryRun bool
}

func (t *target) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(once{&t.query}, "query", "act on every match of this Gmail `query`")
	flags.BoolVar(&t.yes, "yes", false, "go ahead with --query")
	flags.BoolVar(&t.dryRun, "dry-run", false, "list the threads that would change, and change nothing")
}

// readTarget checks the flags and takes in the ids.
func (a *app) readTarget(cmd *cobra.Command, args []string, t *target) (err error) {
	byQuery := cmd.Flags().Changed("query")
	switch {
	case byQuery && len(args) > 0:
		return misuse(cmd, "give thread ids or --query, not both. A query of several words needs quotes")
	case byQuery:
		return t.checkQuery(cmd)
	case strings.TrimSpace(strings.Join(args, "")) == "":
		return misuse(cmd, "name the threads: ids, - for ids on stdin, or --query with --yes")
	case slices.Contains(args, "-") && len(args) > 1:
		return misuse(cmd, "give thread ids or -, not both")
	}
	t.ids, err = a.threadIDs(cmd.Context(), args)
	return err
}

func (t *target) checkQuery(cmd *cobra.Command) error {
	parsed, err := query.Parse(t.query, time.Now())
	if err != nil {
		return err
	}
	// An unset shell variable, even inside quotes or brackets, must not stand for the whole mailbox.
	if !strings.ContainsFunc(parsed.Gmail(), func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.So) }) {
		return misuse(cmd, "--query %.40q asks for nothing, so it would match all mail. If you mean that, say --query in:anywhere", t.query)
	}
	if !t.yes && !t.dryRun {
		return mail.ErrInvalid.Errorf("--query acts on every match, so nothing was changed. Add --yes to go ahead, or --dry-run to see what would change")
	}
	return nil
}

// plan works out what the change would do to the target.
func (t target) plan(ctx context.Context, service *search.Service, change mail.Change) (mail.Action, error) {
	if t.query == "" {
		return service.PlanThreads(ctx, change, t.ids)
	}
	plan, err := service.PlanMatches(ctx, change, t.query)
	if errors.Is(err, mail.ErrInvalid) {
		err = advise(err, "Nothing was changed")
	}
	return plan, err
}
