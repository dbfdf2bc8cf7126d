package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"gskim/internal/config"
	"gskim/internal/schema"
	"gskim/search/mail"
)

type showFlags struct {
	json, quotes, links, offline bool
	saveTo                       string
}

func (a *app) showCommand() *cobra.Command {
	var f showFlags
	cmd := &cobra.Command{
		Use:     "show THREAD",
		Short:   "Print a thread, with its bodies",
		Long:    "Print every message of a thread. THREAD is an id from `gskim search`, or - to read it from stdin.\nNothing is marked read.",
		Example: "  gskim show 19d3a7c2e5f01b48 --save-attachments ~/Downloads",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return misuse(cmd, "show takes one thread id, as `gskim search` prints it first on each row")
			case cmd.Flags().Changed("save-attachments") && f.saveTo == "":
				return misuse(cmd, "--save-attachments needs a folder")
			case f.saveTo != "" && f.offline:
				return misuse(cmd, "attachments are not cached, so --save-attachments cannot work with --offline")
			}
			ids, err := a.threadIDs(cmd.Context(), args)
			if err != nil {
				return err
			}
			if len(ids) != 1 {
				return misuse(cmd, "show takes one thread id, and got %d", len(ids))
			}
			return a.show(cmd.Context(), ids[0], f)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print JSON, as the get_thread tool gives it")
	flags.BoolVar(&f.quotes, "quotes", false, "print quotes and signatures too")
	flags.BoolVar(&f.links, "links", false, "list the target of every link, however many there are")
	flags.StringVar(&f.saveTo, "save-attachments", "", "save the attachments in this `folder`, overwriting nothing")
	flags.BoolVar(&f.offline, "offline", false, "answer from the cache, which may be incomplete")
	_ = cmd.MarkFlagDirname("save-attachments")
	return cmd
}

func (a *app) show(ctx context.Context, id mail.ThreadID, f showFlags) error {
	service, s, err := a.mailbox(reach(!f.offline))
	if err != nil {
		return err
	}
	read := service.Read
	if f.offline {
		read = service.ReadOffline
	} else {
		a.status.expectGmail()
	}
	thread, err := read(ctx, id)
	if mail.OutOfReach(err) && !f.offline {
		return advise(err, "--offline shows what is cached of the thread")
	}
	if err != nil {
		return err
	}
	a.status.clear()
	if f.json {
		err = a.printJSON(schema.FromThread(thread, time.Local))
	} else {
		a.newPage(s.Theme).printThread(thread, f)
	}
	// A reader that has seen enough of the text is no reason to leave files unsaved.
	written := errors.Join(err, a.out.Flush())
	if slices.ContainsFunc(thread.Messages, func(m mail.Message) bool { return m.Body == nil }) {
		a.status.say("Some bodies are not cached. Leave out --offline to fetch them")
	}
	if f.saveTo != "" {
		if err := a.saveAttachments(ctx, service, thread, config.ExpandHome(f.saveTo)); err != nil {
			return err
		}
	}
	return written
}
