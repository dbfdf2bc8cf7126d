package cli

import (
	"errors"
	"strings"
	"sync"
	"time"

	"gskim/auth"
	"gskim/internal/config"
	"gskim/internal/demo"
	"gskim/search"
	"gskim/search/mail"
)

// mailboxes are the search services that this run has opened.
type mailboxes struct {
	mu   sync.Mutex
	open map[string]*search.Service
}

// get opens a service unless one with this key is open.
func (m *mailboxes) get(key string, options func() search.Options) (service *search.Service, opened bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if service, ok := m.open[key]; ok {
		return service, false, nil
	}
	if service, err = search.New(options()); err != nil {
		return nil, false, err
	}
	if m.open == nil {
		m.open = make(map[string]*search.Service)
	}
	m.open[key] = service
	return service, true, nil
}

func (m *mailboxes) close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	var errs []error
	for _, service := range m.open {
		errs = append(errs, service.Close())
	}
	clear(m.open)
	return errors.Join(errs...)
}

// reach says whether a command may use the network.
type reach bool

const (
	online  reach = true
	offline reach = false
)

// mailbox opens the chosen account for a command, with its waits for quota on stderr.
func (a *app) mailbox(r reach) (*search.Service, config.Settings, error) {
	s, err := a.settings()
	if err != nil {
		return nil, s, err
	}
	service, opened, err := a.open(s, r)
	if opened && r == online {
		go a.status.follow(service.Waits())
	}
	return service, s, err
}

// open gives the service for s.Account. It asks neither Gmail nor the keyring.
func (a *app) open(s config.Settings, r reach) (service *search.Service, opened bool, err error) {
	switch {
	case a.demo:
		return a.mailboxes.get("demo", func() search.Options { return search.Options{HTTP: demo.New(time.Now()).Client()} })
	case s.AccessToken != "":
		return a.openByToken(s, r)
	}
	store := a.signIns(s)
	account, err := store.Account(s.Account)
	if err != nil {
		return nil, false, err
	}
	// After a logout and a login the old service would hold files that are gone.
	return a.mailboxes.get(account.Address+account.SignedIn.String(), func() search.Options {
		o := a.options(s, account.Address)
		o.HTTP, o.ReadOnly = store.HTTPClient(account.Address), account.ReadOnly
		return o
	})
}

func (a *app) options(s config.Settings, address string) search.Options {
	return search.Options{
		Endpoint: s.Endpoint,
		Account:  address,
		Quota:    s.Quota,
		Notify:   func(text string) { a.notify(text) },
		Locate:   func(address string) (search.Dirs, error) { return dirsOf(s, address), nil },
	}
}

func (a *app) openByToken(s config.Settings, r reach) (*search.Service, bool, error) {
	owner, err := a.tokenOwner(s, r)
	if err != nil {
		return nil, false, err
	}
	return a.mailboxes.get("token", func() search.Options {
		o := a.options(s, owner)
		o.HTTP = auth.TokenClient(s.Endpoint, s.AccessToken, mail.ErrSignIn.Errorf(
			"GSKIM_ACCESS_TOKEN has expired or is not valid. Set a fresh one, or unset it and run `gskim login`"))
		if owner == "" {
			o.Locate = func(address string) (search.Dirs, error) {
				if err := a.signIns(s).RememberOwner(s.AccessToken, address); err != nil {
					a.notify("Each run has to ask Gmail whose GSKIM_ACCESS_TOKEN this is: " + err.Error())
				}
				return dirsOf(s, address), a.checkOwner(address)
			}
		}
		return o
	})
}

// tokenOwner is the address behind GSKIM_ACCESS_TOKEN, or "" if Gmail must tell.
func (a *app) tokenOwner(s config.Settings, r reach) (string, error) {
	// The token needs no stored sign-in. If their file is unfit, that is told on writing to it.
	owner, _ := a.signIns(s).Owner(s.AccessToken)
	switch {
	case owner != "":
		return owner, a.checkOwner(owner)
	case r == offline:
		// The user's word will do: the token is not used, so no mail can land in the wrong cache.
		return a.account, nil
	}
	return "", nil
}

func (a *app) checkOwner(owner string) error {
	if a.account != "" && !strings.EqualFold(a.account, owner) {
		return mail.ErrInvalid.Errorf("GSKIM_ACCESS_TOKEN belongs to %s, not to %s. Unset it, or leave out --account", owner, a.account)
	}
	return nil
}

func (a *app) signIns(s config.Settings) auth.Store {
	store := auth.Store{Dir: s.Paths.Data, Endpoint: s.Endpoint, Notify: a.notify}
	if !s.Paths.OwnHome {
		store.Keyring = auth.SystemKeyring{}
	}
	return store
}

func dirsOf(s config.Settings, address string) search.Dirs {
	cache, state := s.AccountDirs(address)
	return search.Dirs{Cache: cache, State: state}
}
