package listing_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gskim/search/mail"
	"gskim/search/query"
	"gskim/ui/listing"
)

// thread makes an unread inbox thread. Later letters are older.
func thread(id rune) mail.Thread {
	return mail.Thread{ID: mail.ThreadID(id), Messages: []mail.Message{{
		ID: mail.MessageID(id), Time: time.Unix(int64(1000-id), 0), Labels: mail.NewLabelSet(mail.Inbox, mail.Unread),
	}}}
}

// answer makes a live page of one thread a letter. A final + means more follow.
func answer(ids string) listing.Answer {
	a := listing.Answer{Source: listing.Live}
	ids, more := strings.CutSuffix(ids, "+")
	if more {
		a.Page.NextPageToken = "more"
	}
	for _, id := range ids {
		a.Page.Threads = append(a.Page.Threads, thread(id))
	}
	return a
}

func list(t *testing.T, text, ids string) *listing.List {
	q, err := query.Parse(text, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	l := listing.New(text, q)
	l.Merge(answer(ids))
	return l
}

func edits(verb mail.Verb, id rune) []mail.Edit { return mail.Change{Verb: verb}.Edits(thread(id)) }

// expect compares the rows with letters, the cursor's in brackets.
func expect(t *testing.T, l *listing.List, want string) {
	t.Helper()
	var got strings.Builder
	for i, row := range l.Threads() {
		if i == l.Index() {
			row.ID = "[" + row.ID + "]"
		}
		got.WriteString(string(row.ID))
	}
	if got.String() != want {
		t.Fatalf("rows are %s, want %s", got.String(), want)
	}
}

func TestTheCursorKeepsToItsThread(t *testing.T) {
	l := list(t, "in:inbox", "cdef")
	l.MoveTo(1)
	l.Merge(answer("abcdef"))
	expect(t, l, "abc[d]ef")
	l.Merge(answer("abcf"))
	expect(t, l, "abc[f]")
	l.Merge(answer("ab"))
	expect(t, l, "a[b]")
	l.Merge(answer(""))
	expect(t, l, "")
}

func TestRowsPastTheEndOfARefreshStayUntilTheNextPageSettlesThem(t *testing.T) {
	l := list(t, "in:inbox", "cdef+")
	l.MoveTo(3)
	l.Merge(answer("abcd+"))
	expect(t, l, "abcde[f]")
	if l.Confirmed() != 4 {
		t.Fatalf("%d rows are confirmed", l.Confirmed())
	}
	next := answer("dfg")
	next.Continues = true
	l.Merge(next)
	expect(t, l, "abcd[f]g")
}

func TestARowStillOnItsWayKeepsWhatWasKnownOfIt(t *testing.T) {
	l := list(t, "in:inbox", "bc")
	partial := answer("abc")
	partial.Partial = true
	partial.Page.Threads[0].Messages, partial.Page.Threads[1].Messages = nil, nil
	l.Merge(partial)
	expect(t, l, "a[b]c")
	if rows := l.Threads(); rows[0].Loaded() || !rows[1].Loaded() {
		t.Errorf("loaded: %v, %v", rows[0].Loaded(), rows[1].Loaded())
	}
}

func TestAPageAskedForBeforeAnArchiveDoesNotBringTheRowBack(t *testing.T) {
	l := list(t, "in:inbox", "abc")
	var journal listing.Journal
	asked := journal.Now()
	l.Apply(listing.Group(edits(mail.Archive, 'a')), nil)
	journal.Settle(journal.Record(edits(mail.Archive, 'a')))

	late := answer("abc")
	late.Missed = journal.Since(asked)
	l.Merge(late)
	expect(t, l, "[b]c")
	if missed := journal.Since(journal.Now()); len(missed) > 0 {
		t.Errorf("a page asked for now would miss %v", missed)
	}
}

func TestUndoPutsARowBackInItsPlaceEvenAfterARefresh(t *testing.T) {
	l := list(t, "in:inbox", "bcd")
	archive := edits(mail.Archive, 'c')
	l.Apply(listing.Group(archive), nil)
	l.Merge(answer("abd"))
	back := listing.Group([]mail.Edit{archive[0].Inverse()})
	l.Apply(back, nil)
	expect(t, l, "a[b]cd")

	late := answer("abd")
	late.Missed = back
	l.Merge(late)
	expect(t, l, "a[b]cd")
}

func TestARowJustReadStaysInUnreadUntilTidied(t *testing.T) {
	l := list(t, "is:unread in:inbox", "abc")
	l.Apply(listing.Group(append(edits(mail.MarkRead, 'a'), edits(mail.MarkRead, 'c')...)), nil)
	l.Merge(answer("b"))
	expect(t, l, "[a]bc")
	l.Apply(listing.Group(edits(mail.Archive, 'a')), nil)
	expect(t, l, "[b]c")
	l.Tidy(nil)
	expect(t, l, "[b]")
}

func TestTrashLeavesEveryListThatDoesNotNameIt(t *testing.T) {
	for text, want := range map[string]string{"": "[b]", "budget": "[b]", "in:anywhere": "[a]b"} {
		l := list(t, text, "ab")
		l.Apply(listing.Group(edits(mail.MoveToTrash, 'a')), nil)
		expect(t, l, want)
	}
}

func TestANewReplyBringsAnArchivedThreadBack(t *testing.T) {
	l := list(t, "in:inbox", "ab")
	archive := listing.Group(edits(mail.Archive, 'a'))
	l.Apply(archive, nil)
	replied := answer("ab")
	replied.Missed = archive
	replied.Page.Threads[0].Messages = slices.Concat(thread('a').Messages, thread('A').Messages)
	l.Merge(replied)
	expect(t, l, "a[b]")
}

func TestTheTotalIsExactOrUnknown(t *testing.T) {
	l := list(t, "in:inbox", "ab+")
	if l.Total() != 0 {
		t.Errorf("an unknown total is %d", l.Total())
	}
	counted := answer("ab+")
	counted.Page.Total = 40
	l.Merge(counted)
	l.Apply(listing.Group(edits(mail.Archive, 'a')), nil)
	if l.Total() != 39 {
		t.Errorf("after one archive of 40 the total is %d", l.Total())
	}
}
