//go:build unix

package cli_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search/mail"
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

func TestAMisspeltExclusionChangesNothing(t *testing.T) {
	w := newWorld(t)
	kept := w.deliver("kept", "other")[0]
	w.expect(0, "label --add Work/Keep "+string(kept.Thread))
	for query, says := range map[string]string{
		"-label:work-kep": `no label "work-kep"`, "-(label:work-keep OR in:kepe)": `no label "kepe"`,
		"-is:stared": "is:stared", "-newer_than:2w": "newer_than:2w", "-category:primry": "category:primry",
		"in:inbox - is:starred": "stands alone", "in:inbox -from:": "from: has no value", "in:inbox from:()": "from: has no value",
		`in:inbox ""`: "empty quotes", "-has:attachments": "has:attachments", "-lable:keep": "lable:keep", `-lable:"a b"`: "lable:",
	} {
		w.check(query, w.Run("trash", "--yes", "--query", query), 2, says, "Nothing was changed")
	}
	w.wantInGmail("in:trash", 0)
	w.expect(0, "trash --yes --query label:absent", "Nothing to change")
	w.check("trash", w.Run("trash", "--yes", "--query", "-label:work-keep -is:starred -is:muted -has:drive -10:30 -\"re:a - b\""), 0, "Trashed 1 thread")
	w.wantSubjects("kept", "in:inbox")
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
	w.expect(1, "label --add New 1234abcd", "1234abcd")
	w.expect(0, "label --add New --yes --query absent", "Nothing to change")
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

func TestNewLabelsGoOnEveryMatch(t *testing.T) {
	w := newWorld(t)
	w.deliver("news one", "news two", "kept")
	w.expect(0, "label --query news --yes --add A --add B --remove inbox", "Relabelled 2 threads")
	w.wantInGmail("label:a label:b -in:inbox", 2)
	w.expect(0, "undo")
	w.wantInGmail("-has:userlabels in:inbox", 3)
}

func TestIDsAreTakenAsPeoplePassThem(t *testing.T) {
	w := newWorld(t)
	refs := w.deliver("one", "two")
	a, b := string(refs[0].Thread), string(refs[1].Thread)
	for _, text := range []string{
		a + " " + b,
		a + ", " + b,
		`"` + a + "\"\n\"" + b + `"`,
		strings.ToUpper(a) + "\n" + a + "\n" + b,
		a + "  cafe 2027\n" + b + "\t2027-01-02",
		"https://mail.google.com/mail/?authuser=me%40example.com#all/" + a + "\n" + b,
	} {
		for _, result := range []ptytest.Result{w.Run("archive", "--dry-run", text), w.Pipe(text, "archive", "--dry-run", "-")} {
			if result.Stdout != a+"\n"+b+"\n" {
				t.Errorf("%q: got %+v", text, result)
			}
		}
	}
	w.check("a list with a slip", w.Pipe(a+" "+b+" oops", "archive", "-"), 2, "oops")
	w.check("show -", w.Pipe(w.Output("search", "two"), "show", "-"), 0, "two")
	w.check("show -", w.Pipe(w.Output("search"), "show", "-"), 2, "got 2")
}

func TestAddingTheInboxTakesMailOutOfSpamAndTrash(t *testing.T) {
	w := newWorld(t)
	spam := w.Gmail.Deliver(fakegmail.Mail{Labels: []mail.LabelID{mail.Spam}})
	w.Gmail.Deliver(fakegmail.Mail{Labels: []mail.LabelID{mail.Trash}})
	w.expect(0, "label --add inbox "+string(spam.Thread))
	w.expect(0, "label --add inbox --yes --query in:trash")
	w.wantInGmail("in:inbox -in:spam -in:trash", 2)
	w.expect(0, "undo")
	w.wantInGmail("in:trash", 1)
}

func TestAccentsTypedApartNameTheSameLabel(t *testing.T) {
	w := newWorld(t)
	refs := w.deliver("one", "two")
	w.expect(0, "label --add Cafe\u0301 "+string(refs[0].Thread), "Created")
	w.expect(0, "label --add Café "+string(refs[1].Thread))
	w.wantInGmail("label:café", 2)
	w.expect(0, "search label:cafe\u0301", "one", "two")
}

func TestADryRunTellsOfChangesThatGmailLacks(t *testing.T) {
	w := newWorld(t)
	id := string(w.deliver("one")[0].Thread)
	w.expect(0, "search")
	w.Gmail.SetOffline(true)
	w.expect(4, "star "+id)
	w.Gmail.SetOffline(false)
	w.expect(0, "trash --dry-run --query is:starred", "1 earlier change", "gskim sync")
}
