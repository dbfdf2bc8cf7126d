//go:build unix

package cli_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/internal/fakegmail"
)

func TestEachCommandChangesGmailAndIsUndone(t *testing.T) {
	w := newWorld(t)
	id := string(w.deliver("one", "untouched")[0].Thread)
	before := w.Gmail.Snapshot()
	steps := []struct {
		command, says, query string
		matches              int
	}{
		{"star", "Starred 1 thread", "is:starred", 1},
		{"unstar", "Unstarred 1 thread", "is:starred", 0},
		{"mark read", "Marked 1 thread read", "is:unread", 1},
		{"mark unread", "Marked 1 thread unread", "is:unread", 2},
		{"label --add Trips --add trips", `Created the label "Trips"`, "label:trips", 1},
		{"label --remove TRIPS", "Relabelled 1 thread", "label:trips", 0},
		{"archive", "Archived 1 thread", "in:inbox", 1},
		{"trash", "Trashed 1 thread", "in:trash", 1},
	}
	for _, step := range steps {
		w.expect(0, step.command+" "+id, step.says)
		w.wantInGmail(step.query, step.matches)
	}
	w.expect(0, "undo --dry-run", "Trashed 1 thread", id)
	for range steps {
		w.expect(0, "undo", "Undone")
	}
	if diff := cmp.Diff(before, w.Gmail.Snapshot()); diff != "" {
		t.Error(diff)
	}
	w.expect(1, "undo", "undo")
	w.expect(0, "unstar "+id, "Nothing to change")
}

func TestSearchPipesIntoArchive(t *testing.T) {
	w := newWorld(t)
	w.deliver("news one", "news two", "kept")
	rows := w.Output("search", "news")
	w.check("archive JSON", w.Pipe(w.Output("search", "--json"), "archive", "-"), 2, "without --json")
	w.check("archive a bad id", w.Pipe(rows+"Subject: x\n", "archive", "-"), 2, "Subject:")
	w.check("archive nothing", w.Pipe("", "archive", "-"), 0, "nothing was changed")
	w.wantInGmail("in:inbox", 3)

	onWindows := "\ufeff" + strings.ReplaceAll(rows+"\n"+rows, "\n", "\r\n")
	w.check("archive rows", w.Pipe(onWindows, "archive", "-"), 0, "Archived 2 threads")
	w.wantSubjects("kept", "in:inbox")
}

func TestQueryNeedsYesAndTellsTheExactCount(t *testing.T) {
	w := newWorld(t)
	refs := w.deliver("news one", "news two", "kept")
	labels := len(w.Gmail.Labels())
	w.expect(2, "archive --query -subject:kept", "--yes")
	dry := w.expect(0, "archive --query -subject:kept --dry-run", "2 messages in 2 threads would change")
	if want := string(refs[0].Thread) + "\n" + string(refs[1].Thread) + "\n"; dry.Stdout != want {
		t.Errorf("a dry run printed %q", dry.Stdout)
	}
	w.expect(0, "label --query news --add New --dry-run", "would be created", "2 threads")
	w.wantInGmail("in:inbox", 3)
	if len(w.Gmail.Labels()) != labels {
		t.Error("a dry run made a label")
	}
	w.expect(0, "archive --query -subject:kept --yes", "Archived 2 threads")
	w.wantInGmail("in:inbox", 1)
}

func TestBadLabelChangesAndCreatesNothing(t *testing.T) {
	w := newWorld(t)
	id := string(w.deliver("one")[0].Thread)
	w.Gmail.Label("Work/Board Prep")
	labels := len(w.Gmail.Labels())
	w.expect(2, "label --add New --remove Missing "+id, `no label "Missing"`)
	w.expect(2, "label --add New --add sent "+id, "only Gmail")
	w.expect(2, "label --add inbox --remove INBOX "+id, "both")
	w.expect(2, "label --add New nonsense", "nonsense")
	w.expect(2, "label --add New --yes --query after:2026/13/45", "2026/13/45")
	w.expect(0, "label --add work-board-prep "+id)
	w.wantInGmail("label:work-board-prep", 1)
	if len(w.Gmail.Labels()) != labels {
		t.Errorf("Gmail now has the labels %v", w.Gmail.Labels())
	}
}

func TestOfflineChangeSaysWhetherItIsSaved(t *testing.T) {
	w := newWorld(t)
	refs := w.deliver("cached", "other")
	w.wantSubjects("cached", "cached")
	w.Gmail.SetOffline(true)
	w.expect(4, "archive "+string(refs[0].Thread), "is saved for later")
	w.expect(4, "trash "+string(refs[1].Thread), "nothing is saved")
	w.expect(4, "trash --query other --yes", "nothing is saved")
	w.Gmail.SetOffline(false)

	w.wantSubjects("other", "in:inbox")
	w.expect(0, "show "+string(refs[0].Thread))
	w.wantInGmail("in:inbox", 2)

	// The view has it archived already, and yet exit code 0 must mean that Gmail has too.
	w.expect(0, "archive "+string(refs[0].Thread))
	w.wantInGmail("in:inbox", 1)
	w.wantInGmail("in:trash", 0)
}

func TestRefusedChangeFails(t *testing.T) {
	w := newWorld(t)
	id := string(w.deliver("one")[0].Thread)
	for _, method := range []fakegmail.Method{fakegmail.MessagesModify, fakegmail.MessagesBatchModify} {
		w.Gmail.Fail(fakegmail.Fault{Method: method, Status: 400, Reason: "invalidArgument", Message: "Invalid label", Count: fakegmail.Forever})
	}
	if result := w.expect(1, "star "+id, "Invalid label"); result.Stdout != "" {
		t.Errorf("it claimed %q", result.Stdout)
	}
}
