package fakegmail

import (
	"math/rand/v2"
	"time"

	"gskim/search/mail"
)

// The generated mailbox gets a message about every half hour, and replies join
// one of the latest conversations.
const (
	meanGap           = 30 * time.Minute
	openConversations = 30
	replyShare        = 0.3
)

// conversation is what the generated messages of one thread share.
type conversation struct {
	seed   uint64
	thread mail.ThreadID
	last   mail.MessageID
	// bulk mail comes from a list and gets no replies.
	bulk   bool
	labels mail.LabelSet
}

// Generate adds n plausible messages, the newest of them just before now. The
// same seed and clock give the same mailbox. History is expired afterwards.
//
// Text is drawn from Word and people from Person, both by Zipf's law, and is
// written only when it is asked for. The labels are Receipts, Travel, Work and
// Work/Board Prep. About a third of the mail is in the inbox.
func (s *Server) Generate(n int, seed uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	random := rand.New(rand.NewPCG(seed, 0))
	var userLabels []mail.LabelID
	for _, name := range []string{"Receipts", "Travel", "Work", "Work/Board Prep"} {
		userLabels = append(userLabels, s.labelNamed(name))
	}
	now, me := s.now(), s.address()
	var open []*conversation
	for left := n; left > 0; left-- {
		received := now.Add(-time.Duration(left)*meanGap + time.Duration(random.Int64N(int64(meanGap))))
		letter := letter{id: s.newID(received), time: received, seed: random.Uint64(), me: me}
		var c *conversation
		if len(open) > 0 && random.Float64() < replyShare {
			c = open[random.IntN(len(open))]
			letter.mine = random.IntN(3) == 0
		} else if c = newConversation(random, mail.ThreadID(letter.id), userLabels); !c.bulk {
			open = append(open[max(0, len(open)+1-openConversations):], c)
		}
		letter.conversation, c.last = *c, letter.id
		s.insert(&message{
			place:     place{received.UnixMilli(), letter.id},
			thread:    c.thread,
			labels:    letter.drawLabels(random),
			historyID: s.history.latest + 1,
			tree:      letter.tree,
		})
	}
	s.history.expire()
}

func newConversation(random *rand.Rand, thread mail.ThreadID, userLabels []mail.LabelID) *conversation {
	c := &conversation{seed: random.Uint64(), thread: thread, bulk: random.IntN(5) < 2, labels: mail.LabelSet{"CATEGORY_PERSONAL"}}
	if c.bulk {
		c.labels = mail.LabelSet{pick[mail.LabelID](random, "CATEGORY_PROMOTIONS", "CATEGORY_UPDATES", "CATEGORY_SOCIAL", "CATEGORY_FORUMS")}
	}
	switch fate := random.IntN(100); {
	case fate < 2:
		c.labels = c.labels.With(mail.Trash)
	case fate < 4:
		c.labels = c.labels.With(mail.Spam)
	case fate < 42:
		c.labels = c.labels.With(mail.Inbox)
	}
	if random.IntN(5) == 0 {
		c.labels = c.labels.With(pick(random, userLabels...))
	}
	if !c.bulk && random.IntN(4) == 0 {
		c.labels = c.labels.With(mail.Important)
	}
	return c
}

func (l letter) drawLabels(random *rand.Rand) mail.LabelSet {
	if l.mine {
		return mail.LabelSet{mail.Sent}
	}
	labels := l.labels
	if chance := random.IntN(100); chance < 5 || chance < 40 && labels.Has(mail.Inbox) {
		labels = labels.With(mail.Unread)
	}
	if random.IntN(30) == 0 {
		labels = labels.With(mail.Starred)
	}
	return labels
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
