// Package fakegmail is an in-memory Gmail that speaks the REST API and OAuth.
// Tests and the demo run the real client against it:
//
//	gmail := fakegmail.New(fakegmail.Settings{})
//	first := gmail.Deliver(fakegmail.Mail{Subject: "Plan"})
//	gmail.Deliver(fakegmail.Mail{Subject: "Re: Plan", Thread: first.Thread})
//	client := gmail.Client()          // in process, for any host name
//	web := httptest.NewServer(gmail)  // or on loopback, with the bearer Token
//
// It keeps Gmail's awkward habits on purpose. Its Go methods are safe for
// concurrent use, also from hooks, and panic when they are misused.
package fakegmail

import (
	"cmp"
	"sync"
	"time"

	"gskim/search/mail"
)

// Address is the account's address unless Settings names another.
const Address = "me@example.com"

// Settings say how the server behaves. The zero value is quick and unlimited.
type Settings struct {
	// Address and Name are the account's, and Aliases its other senders.
	Address string
	Name    string
	Aliases []mail.Address
	// Now is the server's clock. Nil is time.Now.
	Now func() time.Time

	// Latency is the length of a call, which takes effect halfway through.
	Latency time.Duration
	// MethodLatency replaces Latency for some methods.
	MethodLatency map[Method]time.Duration
	// Quota is the units allowed in each minute of the clock. 0 is no limit.
	Quota int
	// Concurrency is the calls allowed at once; more get 429. 0 is no limit.
	Concurrency int
	// Offline drops every connection.
	Offline bool

	// PageSize, if set, caps the pages of lists and of history.
	PageSize int
	// EmptyPages puts a page with nothing but a token before each real one.
	EmptyPages bool
	// QuietLabelDeletion keeps the deletion of a label out of history.
	QuietLabelDeletion bool

	// Consent is what the user does on the consent screen.
	Consent Consent
	// TokenLife is how long an issued access token lasts. 0 is an hour.
	TokenLife time.Duration
}

// LikeGmail sets the latency, quota and concurrency reported of real accounts.
func LikeGmail(s *Settings) {
	s.Latency = 160 * time.Millisecond
	s.MethodLatency = map[Method]time.Duration{GetProfile: 92 * time.Millisecond, HistoryList: 290 * time.Millisecond}
	s.Quota = 6000
	s.Concurrency = 25
}

// Server is one account's Gmail. It is an http.Handler.
type Server struct {
	mu       sync.Mutex
	settings Settings

	labels   []mail.Label
	messages map[mail.MessageID]*message
	threads  map[mail.ThreadID][]*message
	timeline []*message // oldest first
	indexed  []*message // what listings see instead, while they lag
	sent     []SentMail
	history  history
	grants   grants

	// serial numbers everything handed out, so that old things can be refused.
	serial          int
	firstPageToken  int
	firstAttachment int

	faults []*Fault
	hooks  []*hook
	meter  meter
}

// New makes a server with an empty mailbox.
func New(settings Settings) *Server {
	s := &Server{
		settings: settings,
		labels:   systemLabels(),
		messages: make(map[mail.MessageID]*message),
		threads:  make(map[mail.ThreadID][]*message),
		history:  history{oldest: firstHistoryID, latest: firstHistoryID},
		grants:   newGrants(),
	}
	s.meter.reset()
	return s
}

// Set changes the settings for the calls that follow.
func (s *Server) Set(change func(*Settings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.settings)
}

// SetOffline cuts or restores the network.
func (s *Server) SetOffline(offline bool) { s.Set(func(c *Settings) { c.Offline = offline }) }

// ExpirePageTokens makes the server refuse the page tokens given out so far.
func (s *Server) ExpirePageTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.firstPageToken = s.next()
}

// ExpireAttachmentIDs makes the server refuse the attachment ids given out so far.
func (s *Server) ExpireAttachmentIDs() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.firstAttachment = s.next()
}

func (s *Server) next() int {
	s.serial++
	return s.serial
}

func (s *Server) now() time.Time {
	if s.settings.Now == nil {
		return time.Now()
	}
	return s.settings.Now()
}

func (s *Server) address() string { return cmp.Or(s.settings.Address, Address) }
