package cli

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gskim/search/mail"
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
	flags.StringVar(&t.query, "query", "", "act on every match of this Gmail `query`")
	flags.BoolVar(&t.yes, "yes", false, "go ahead with --query")
	flags.BoolVar(&t.dryRun, "dry-run", false, "list the threads that would change, and change nothing")
}

// read checks the flags and takes in the ids.
func (t *target) read(cmd *cobra.Command, args []string) (err error) {
	byQuery := cmd.Flags().Changed("query")
	switch {
	case byQuery && len(args) > 0:
		return misuse(cmd, "give thread ids or --query, not both. A query of several words needs quotes")
	case byQuery && strings.TrimSpace(t.query) == "":
		// An unset shell variable must not stand for the whole mailbox.
		return misuse(cmd, "--query is empty. For all mail, say --query in:anywhere")
	case byQuery:
		return nil
	case len(args) == 0:
		return misuse(cmd, "name the threads: ids, - for ids on stdin, or --query with --yes")
	case slices.Contains(args, "-") && len(args) > 1:
		return misuse(cmd, "give thread ids or -, not both")
	case args[0] == "-":
		args, err = firstFields(cmd.Context(), cmd.InOrStdin())
	}
	seen := make(map[string]bool, len(args))
	for _, id := range args {
		if !seen[id] {
			seen[id] = true
			t.ids = append(t.ids, mail.ThreadID(id))
		}
	}
	return err
}

func firstFields(ctx context.Context, in io.Reader) ([]string, error) {
	var firsts []string
	for line, err := range lines(ctx, transform.NewReader(in, unicode.BOMOverride(transform.Nop))) {
		if err != nil {
			return nil, err
		}
		for first := range strings.FieldsSeq(line) {
			if strings.HasPrefix(first, "{") {
				return nil, mail.ErrInvalid.Errorf("stdin holds JSON, and - wants a thread id first on each line. Search without --json")
			}
			firsts = append(firsts, first)
			break
		}
	}
	return firsts, nil
}
