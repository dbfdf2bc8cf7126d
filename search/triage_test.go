package search_test

import (
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

// press is a triage key on threads that are on the screen.
func (w *world) press(verb mail.Verb, seen ...mail.Thread) {
	w.t.Helper()
	must(w.Commit(w.ctx, must(w.Plan(w.ctx, mail.Change{Verb: verb}, seen))(w)))(w)
}

func (w *world) send() {
	w.t.Helper()
	w.equal("refusals", must(w.Deliver(w.ctx, nil))(w), []mail.Refusal(nil))
}

func (w *world) undo() {
	w.t.Helper()
	must(w.Undo(w.ctx))(w)
	w.send()
}

func TestArchiveTakesWhatWasSeenAndSparesALaterReply(t *testing.T) {
	run(t, func(w *world) {
		first := w.deliver(2, fakegmail.Mail{})[0]
		seen := w.search("in:inbox")
		reply := w.one(fakegmail.Mail{Thread: first.Thread})
		w.search("")
		w.press(mail.Archive, seen...)
		w.send()
		w.equal("inbox", w.gmail.Messages("in:inbox"), []mail.Ref{reply})
	})
}

func TestStarGoesOnTheNewestRealMessageAndUnstarClearsTheThread(t *testing.T) {
	run(t, func(w *world) {
		refs := w.deliver(2, fakegmail.Mail{})
		w.one(fakegmail.Mail{Thread: refs[0].Thread, Labels: labels{mail.Draft}})
		w.press(mail.Star, w.search("")...)
		w.send()
		w.equal("starred", w.gmail.Messages("is:starred"), refs[1:])
		w.gmail.Modify(refs[0].Message, labels{mail.Starred}, nil)
		w.press(mail.Unstar, w.search("")...)
		w.send()
		w.equal("starred", len(w.gmail.Messages("is:starred")), 0)
	})
}

func TestUndoOfTrashGivesEachMessageItsOwnLabelsBack(t *testing.T) {
	run(t, func(w *world) {
		first := w.one(fakegmail.Mail{Labels: labels{"Work"}})
		w.one(fakegmail.Mail{Thread: first.Thread, Labels: labels{mail.Sent}})
		w.one(fakegmail.Mail{Thread: first.Thread})
		w.one(fakegmail.Mail{Thread: first.Thread, Labels: labels{mail.Trash}})
		before := w.gmail.Snapshot()
		w.press(mail.MoveToTrash, w.search("")...)
		w.send()
		w.equal("outside the trash", len(w.gmail.Messages("")), 0)
		w.restart()
		w.undo()
		w.equal("labels", w.gmail.Snapshot(), before)
		w.fails(errOf(w.Undo(w.ctx)), mail.ErrNotFound, "nothing to undo")
	})
}

func TestOpeningIsNoUndoStep(t *testing.T) {
	run(t, func(w *world) {
		ref := w.one(fakegmail.Mail{})
		w.press(mail.Archive, w.search("")...)
		w.press(mail.Open, w.search("")...)
		w.undo()
		w.equal("labels", w.gmail.LabelsOf(ref.Message), mail.LabelSet{mail.Inbox})
	})
}

func TestOfflineChangeShowsAtOnceAndOutlastsARestartAndAClearedCache(t *testing.T) {
	run(t, func(w *world) {
		kept, archived := w.one(fakegmail.Mail{}), w.one(fakegmail.Mail{})
		w.search("in:inbox")
		must(w.Poll(w.ctx))(w)
		w.gmail.SetOffline(true)
		must(w.Commit(w.ctx, must(w.PlanThreads(w.ctx, mail.Change{Verb: mail.Archive}, []mail.ThreadID{archived.Thread}))(w)))(w)
		w.fails(errOf(w.Deliver(w.ctx, nil)), mail.ErrUnreachable, "cannot reach")
		w.fails(errOf(w.PlanThreads(w.ctx, mail.Change{Verb: mail.Archive}, []mail.ThreadID{"abc"})), mail.ErrUnreachable, "not in the cache")
		w.restart()
		rest := []mail.ThreadID{kept.Thread}
		w.equal("cached inbox", idsOf(w.offline("in:inbox")), rest)
		w.equal("remembered inbox", idsOf(must(w.Remembered(w.ctx, "in:inbox", 5))(w).Threads), rest)
		w.equal("unread", must(w.CachedPulse(w.ctx))(w).InboxUnread, 1)

		w.check(search.ClearCache(w.ctx, w.dirs))
		w.gmail.SetOffline(false)
		w.equal("live inbox", idsOf(w.search("in:inbox")), rest)
		w.equal("waiting after a search", must(w.Waiting(w.ctx))(w), 1)
		w.send()
		w.equal("Gmail's inbox", w.gmail.Threads("in:inbox"), rest)
	})
}

func TestUnreadCountStaysDownWhileAChangeSettles(t *testing.T) {
	run(t, func(w *world) {
		w.one(fakegmail.Mail{})
		w.deliver(2, fakegmail.Mail{})
		must(w.Poll(w.ctx))(w)
		w.press(mail.MarkRead, w.search("")[0])
		for _, step := range []func(){w.restart, w.send, func() { w.search("") }, func() { must(w.Poll(w.ctx))(w) }} {
			step()
			w.equal("unread", must(w.CachedPulse(w.ctx))(w).InboxUnread, 1)
		}
	})
}

func TestListingOlderThanAnArchiveDoesNotBringTheRowBack(t *testing.T) {
	run(t, func(w *world) {
		w.one(fakegmail.Mail{})
		seen := w.search("in:inbox")
		must(w.Poll(w.ctx))(w)
		w.gmail.After(fakegmail.MessagesList, func(fakegmail.Call) { time.Sleep(time.Second) })
		refreshed := make(chan []mail.Thread)
		go func() { refreshed <- w.search("in:inbox") }()
		synctest.Wait()
		w.press(mail.Archive, seen...)
		w.send()
		must(w.Poll(w.ctx))(w)
		w.equal("inbox", len(<-refreshed), 0)
	})
}

func TestUndoneArchiveReturnsToItsPlaceBeforeGmailKnows(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(60, 1)
		inbox := w.search("in:inbox")
		w.press(mail.Archive, inbox[0], inbox[4], inbox[len(inbox)-1])
		w.send()
		must(w.Undo(w.ctx))(w)
		w.equal("inbox", idsOf(w.walk(w.Search, mail.Request{Query: "in:inbox", PageSize: 4})), idsOf(inbox))
	})
}

func TestRefusedChangeIsTakenBackAndTheOthersGo(t *testing.T) {
	run(t, func(w *world) {
		ref := w.one(fakegmail.Mail{})
		label := must(w.CreateLabel(w.ctx, "Soon gone"))(w)
		w.equal("the same label again", must(w.CreateLabel(w.ctx, "soon gone"))(w), label)
		must(w.Commit(w.ctx, must(w.Plan(w.ctx, mail.Change{Verb: mail.Move, Add: mail.LabelSet{label.ID}}, w.search("")))(w)))(w)
		w.press(mail.Star, w.offline("")...)
		w.gmail.DeleteLabel(label.ID)
		refusals := must(w.Deliver(w.ctx, nil))(w)
		if len(refusals) != 1 || refusals[0].Action.Verb != mail.Move || refusals[0].Reason == "" {
			t.Fatalf("got the refusals %+v", refusals)
		}
		w.equal("labels", w.gmail.LabelsOf(ref.Message), mail.LabelSet{mail.Inbox, mail.Starred, mail.Unread})
		w.equal("view", labelsOf(w.offline("")), w.gmail.Snapshot())
	})
}

func TestPartlyRefusedChangeCanBeUndone(t *testing.T) {
	run(t, func(w *world) {
		refs := w.deliver(2, fakegmail.Mail{})
		before := w.gmail.Snapshot()
		w.press(mail.MoveToTrash, w.search("")...)
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesModify, ID: string(refs[0].Message), Status: 400, Reason: "invalidArgument"})
		w.equal("refusals", len(must(w.Deliver(w.ctx, nil))(w)), 1)
		w.search("")
		w.agrees("", w.search(""))
		w.undo()
		w.equal("labels", w.gmail.Snapshot(), before)
	})
}

func TestRefusalReachesTheProcessThatMadeTheChange(t *testing.T) {
	run(t, func(w *world) {
		w.one(fakegmail.Mail{})
		w.press(mail.Archive, w.search("")...)
		w.gmail.Fail(fakegmail.Fault{Method: fakegmail.MessagesModify, Status: 403, Reason: "domainPolicy"})
		theirs := must(w.process().Deliver(w.ctx, nil))(w)
		ours := must(w.Deliver(w.ctx, nil))(w)
		w.equal("refusals", []int{len(theirs), len(ours)}, []int{1, 1})
		w.equal("reason", ours[0].Reason, theirs[0].Reason)
		w.send()
	})
}

func TestHeldKeyCostsOneCallAndPassesOverDeletedMail(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(100, 1)
		inbox := w.search("in:inbox")
		for _, thread := range inbox {
			w.press(mail.Archive, thread)
		}
		w.gmail.Delete(w.gmail.Messages("in:inbox")[0].Message)
		units, _ := w.cost(w.send)
		w.equal("units", units, 50)
		w.equal("inbox", len(w.gmail.Threads("in:inbox")), 0)
	})
}

func TestReadOnlySignInChangesNothing(t *testing.T) {
	run(t, func(w *world) {
		w.one(fakegmail.Mail{})
		w.options.ReadOnly = true
		w.restart()
		plan := must(w.Plan(w.ctx, mail.Change{Verb: mail.Archive}, w.search("")))(w)
		for _, err := range []error{errOf(w.Commit(w.ctx, plan)), errOf(w.Undo(w.ctx)), errOf(w.CreateLabel(w.ctx, "a")), w.Send(w.ctx, mail.Outgoing{})} {
			w.fails(err, mail.ErrReadOnly, "read-only")
		}
	})
}

// model predicts the labels of every message, and knows nothing of edits or queues.
type model struct {
	labels map[mail.MessageID]mail.LabelSet
	// past holds the labels before and after each action that can be undone.
	past [][2]map[mail.MessageID]mail.LabelSet
}

func (m *model) act(verb mail.Verb, members []mail.MessageID) {
	before := maps.Clone(m.labels)
	for i, id := range members {
		switch has := m.labels[id]; {
		case verb == mail.Archive:
			m.labels[id] = has.Without(mail.Inbox)
		case verb == mail.MoveToInbox:
			m.labels[id] = has.With(mail.Inbox).Without(mail.Trash, mail.Spam)
		case verb == mail.MoveToTrash:
			m.labels[id] = has.With(mail.Trash).Without(mail.Inbox, mail.Spam)
		case verb == mail.MarkSpam:
			m.labels[id] = has.With(mail.Spam).Without(mail.Inbox, mail.Trash)
		case verb == mail.MarkRead:
			m.labels[id] = has.Without(mail.Unread)
		case verb == mail.MarkUnread:
			m.labels[id] = has.With(mail.Unread)
		case verb == mail.Unstar:
			m.labels[id] = has.Without(mail.Starred)
		case verb == mail.Star && i == len(members)-1:
			m.labels[id] = has.With(mail.Starred)
		}
	}
	if !maps.EqualFunc(before, m.labels, slices.Equal) {
		m.past = append(m.past, [2]map[mail.MessageID]mail.LabelSet{before, maps.Clone(m.labels)})
	}
}

func (m *model) undo() {
	last := m.past[len(m.past)-1]
	m.past = m.past[:len(m.past)-1]
	for id, before := range last[0] {
		after := last[1][id]
		if now, exists := m.labels[id]; exists {
			m.labels[id] = now.Without(after.Without(before...)...).With(before.Without(after...)...)
		}
	}
}

// Another client uses a label of its own, delivers and deletes, so that the
// outcome does not depend on when a waiting change reaches Gmail.
func TestRandomTriageEndsAsAModelPredicts(t *testing.T) {
	runSeeds(t, 10, func(w *world, random *rand.Rand) {
		w.gmail.Generate(25, random.Uint64())
		theirs := w.gmail.Label("Theirs")
		m := model{labels: w.gmail.Snapshot()}
		var screen []mail.Thread
		refresh := func() {
			if page, err := w.Search(w.ctx, mail.Request{Query: "in:anywhere", PageSize: 50}); err == nil {
				screen = page.Threads
				w.equal("screen", labelsOf(screen), m.labels)
			}
		}
		refresh()
		for range 70 {
			switch some := pick(random, w.gmail.Messages("in:anywhere")...); random.IntN(16) {
			default:
				seen := pick(random, screen...)
				verb := pick(random, mail.Archive, mail.MoveToInbox, mail.MoveToTrash, mail.MarkSpam, mail.MarkRead, mail.MarkUnread, mail.Star, mail.Unstar)
				// A star would pass over trash, and the model does not follow deleted mail.
				if !slices.ContainsFunc(membersOf(seen), func(id mail.MessageID) bool {
					has, exists := m.labels[id]
					return !exists || verb == mail.Star && mail.Scope{}.Hides(has)
				}) {
					w.press(verb, seen)
					m.act(verb, membersOf(seen))
				}
			case 0, 1, 2:
				if _, err := w.Undo(w.ctx); (err == nil) != (len(m.past) > 0) {
					w.t.Fatalf("undo with %d steps left: %v", len(m.past), err)
				} else if err == nil {
					m.undo()
				}
			case 3, 4:
				_, _ = w.Deliver(w.ctx, nil) // faults may fail it
			case 5, 6:
				refresh()
			case 7:
				w.gmail.Fail(randomFault(random))
			case 8:
				pick(random, w.restart, w.gmail.ExpireHistory)()
			case 9:
				w.gmail.Modify(some.Message, labels{theirs}, nil)
				m.labels[some.Message] = m.labels[some.Message].With(theirs)
			case 10:
				if random.IntN(3) == 0 {
					w.gmail.Delete(some.Message)
					delete(m.labels, some.Message)
				} else {
					m.labels[w.one(fakegmail.Mail{Thread: some.Thread}).Message] = mail.LabelSet{mail.Inbox, mail.Unread}
				}
			}
		}
		w.gmail.ClearFaults()
		w.send()
		w.equal("Gmail", w.gmail.Snapshot(), m.labels)
		refresh()
	})
}

// A command exits once Gmail has its change, which may be days before the next pass.
func TestDeliveredChangeDoesNotHideWhatAnotherClientDidSince(t *testing.T) {
	for name, check := range map[string]func(*world){
		"search": func(w *world) { w.agrees("in:inbox", w.search("in:inbox")) },
		"unknown account": func(w *world) {
			w.options.Account = ""
			w.restart()
			w.agrees("in:inbox", w.search("in:inbox"))
		},
		"no cache": func(w *world) {
			w.dirs.Cache = w.stateFile() // a file in a folder's place
			w.restart()
			w.agrees("in:inbox", w.search("in:inbox"))
		},
		"count": func(w *world) { w.equal("count", must(w.CountMatches(w.ctx, "in:inbox"))(w), 1) },
		"every match": func(w *world) {
			w.changeMatches(mail.Change{Verb: mail.Archive}, "in:inbox")
			w.equal("inbox", len(w.gmail.Threads("in:inbox")), 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				ref := w.one(fakegmail.Mail{})
				w.press(mail.Archive, w.search("")...)
				w.send()
				w.gmail.Modify(ref.Message, labels{mail.Inbox}, nil)
				w.restart()
				check(w)
			})
		})
	}
}

func TestUndoOfAMoveWorksAfterItsLabelWasDeleted(t *testing.T) {
	run(t, func(w *world) {
		w.one(fakegmail.Mail{})
		before, label := w.gmail.Snapshot(), w.gmail.Label("Soon gone")
		w.changeMatches(mail.Change{Verb: mail.Move, Add: mail.LabelSet{label}}, "in:inbox")
		w.gmail.DeleteLabel(label)
		w.undo()
		w.equal("labels", w.gmail.Snapshot(), before)
	})
}

// Gmail puts the mail of a tab that is switched off under Primary, whatever its label.
func TestReadingAMessageKeepsItInThePrimaryTab(t *testing.T) {
	run(t, func(w *world) {
		w.options.HTTP = w.rewriting(func(query url.Values) {
			query.Set("q", strings.ReplaceAll(query.Get("q"), "category:primary", "in:inbox"))
		})
		w.restart()
		w.one(fakegmail.Mail{Labels: labels{mail.Inbox, mail.Unread, "CATEGORY_UPDATES"}})
		w.press(mail.Open, w.search("category:primary")...)
		w.equal("rows", len(w.search("category:primary")), 1)
	})
}
