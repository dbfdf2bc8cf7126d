// Package search is the only way to reach mail. Gmail decides what matches, and
// the disk supplies everything that has been seen before.
package search

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"gskim/search/internal/gmailapi"
	"gskim/search/internal/quota"
)

// Dirs are one account's folders, which are made if missing. An empty one keeps
// its data in memory.
type Dirs struct {
	// Cache holds what can be fetched again.
	Cache string
	// State holds what cannot: waiting changes, undo and unsent replies.
	State string
}

// Options say how to reach one account.
type Options struct {
	// HTTP adds the access token to each request.
	HTTP *http.Client
	// Endpoint is the base URL of the Gmail API. Empty is Google's.
	Endpoint string
	// Account is the account's address. If it is empty Gmail is asked.
	Account string
	// Locate is called once the account is known. Nil keeps everything in memory.
	Locate func(account string) (Dirs, error)
	// Quota is the units a minute to stay under. 0 turns pacing off.
	Quota    int
	ReadOnly bool
	// Now is the clock, in the user's zone. Nil is time.Now.
	Now func() time.Time
	// Notify hears of rare things that the user must know, such as a damaged
	// file that was set aside. It may be nil.
	Notify func(string)
}

// Service searches, reads and changes the mail of one account. It is safe for
// concurrent use, also beside other processes on the same folders.
type Service struct {
	options Options
	gate    *quota.Gate
	gmail   *gmailapi.Client
	life    context.Context
	end     context.CancelFunc

	mu sync.Mutex
	// address is empty until the account is known, and dirs nil until it is located.
	address string
	dirs    *Dirs
	opened  *account
	// cacheFault is why the cache is being kept in memory instead.
	cacheFault error
}

// New makes a service. It touches neither the network nor the disk.
func New(options Options) (*Service, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Notify == nil {
		options.Notify = func(string) {}
	}
	if options.Locate == nil {
		options.Locate = func(string) (Dirs, error) { return Dirs{}, nil }
	}
	s := &Service{options: options, address: options.Account, gate: quota.NewGate(options.Quota, options.Now)}
	s.life, s.end = context.WithCancel(context.Background())
	var err error
	if s.gmail, err = gmailapi.New(s.life, options.HTTP, options.Endpoint, s.gate, options.Now); err != nil {
		s.end()
		return nil, err
	}
	return s, nil
}

// Close ends the calls that are under way and closes the storage.
func (s *Service) Close() error {
	s.end()
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.closeAccount(), s.gate.Close())
}

// ReadOnly reports whether the sign-in forbids changes.
func (s *Service) ReadOnly() bool { return s.options.ReadOnly }

// Waits tells until when a search, change or sync is held back by the
// quota. Only the latest time is kept, and the channel is never closed.
func (s *Service) Waits() <-chan time.Time { return s.gate.Waits() }

// Profile describes the mailbox as a whole.
type Profile struct {
	Address  string
	Messages int
	Threads  int
	// ServerTime is Google's clock, or zero if it did not show.
	ServerTime time.Time
}

// Profile asks Gmail whose mailbox this is. It opens no storage.
func (s *Service) Profile(ctx context.Context) (Profile, error) {
	p, err := s.gmail.Profile(ctx)
	return Profile{Address: p.Address, Messages: p.Messages, Threads: p.Threads, ServerTime: p.ServerTime}, err
}

// Account gives the account's address, and asks Gmail if it is not known yet.
func (s *Service) Account(ctx context.Context) (string, error) {
	if address := s.knownAddress(); address != "" {
		return address, nil
	}
	profile, err := s.gmail.Profile(ctx)
	if err != nil {
		return "", err
	}
	s.learnAddress(profile.Address)
	return profile.Address, nil
}

func (s *Service) knownAddress() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.address
}

func (s *Service) learnAddress(address string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.address = address
}
