package search

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"gskim/search/internal/mirror"
	"gskim/search/internal/outbox"
	"gskim/search/internal/store"
	"gskim/search/internal/task"
)

// account is an account's storage while it is open.
type account struct {
	address string
	cache   *store.Cache
	state   *store.State
	mirror  *mirror.Mirror
	outbox  *outbox.Outbox
	now     func() time.Time
	// cacheFault is set if the cache only stands in, in memory, for one that
	// cannot be used. Nothing may then be answered from it alone.
	cacheFault error
}

// use runs work on the account's storage. If a file fails, it mends what can be
// mended and runs work again.
func use[T any](ctx context.Context, s *Service, work func(*account) (T, error)) (result T, err error) {
	if _, err = s.Account(ctx); err != nil {
		return result, err
	}
	const mostRepairs = 3 // the cache, the state, and the cache again for a full disk
	for repairs := 0; ; repairs++ {
		var a *account
		if a, err = s.open(); err == nil {
			result, err = work(a)
		}
		if err == nil || ctx.Err() != nil || repairs == mostRepairs || !s.repair(a, err) {
			return result, err
		}
	}
}

// do is use for work that has no result.
func do(ctx context.Context, s *Service, work func(*account) error) error {
	_, err := use(ctx, s, func(a *account) (struct{}, error) { return struct{}{}, work(a) })
	return err
}

func (s *Service) open() (*account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.opened != nil {
		return s.opened, nil
	}
	if s.life.Err() != nil {
		return nil, errors.New("the search service is closed")
	}
	if s.dirs == nil {
		dirs, err := s.options.Locate(s.address)
		if err != nil {
			return nil, err
		}
		s.dirs = &dirs
	}
	cacheDir := s.dirs.Cache
	if s.cacheFault != nil {
		cacheDir = ""
	}
	// Opening is a good part of a short command's time, so the two go side by
	// side. The state's first use meets any fault again.
	state := store.NewState(s.dirs.State)
	task.Run(state.Open)
	cache, err := store.OpenCache(cacheDir)
	if err != nil {
		return nil, errors.Join(err, state.Close())
	}
	if cacheDir != "" {
		s.gate.ShareThrough(filepath.Join(cacheDir, "quota"))
	}
	s.opened = &account{
		address: s.address, cache: cache, state: state, cacheFault: s.cacheFault, now: s.options.Now,
		mirror: mirror.New(s.gmail, cache, s.options.Now), outbox: outbox.New(s.gmail, state, s.dirs.State),
	}
	return s.opened, nil
}

func (s *Service) closeAccount() error {
	a := s.opened
	if s.opened = nil; a == nil {
		return nil
	}
	stateClosed := task.Run(a.state.Close)
	return errors.Join(a.cache.Close(), stateClosed.Err(context.Background()))
}

// repair deals with the error that work on a met, and reports whether another
// try makes sense. a is nil if opening failed.
func (s *Service) repair(a *account, err error) bool {
	notice, again := s.mend(a, err)
	if notice != "" {
		s.options.Notify(notice)
	}
	return again
}

func (s *Service) mend(a *account, err error) (notice string, again bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a != s.opened {
		return "", s.life.Err() == nil // other work has replaced the storage meanwhile
	}
	fault, ok := errors.AsType[*store.Fault](err)
	if !ok || !fault.InCache() && !fault.Damaged {
		return "", false
	}
	_ = s.closeAccount()
	if !fault.InCache() {
		suffix := ".damaged-" + s.options.Now().Format("20060102-150405")
		if fault.SetAside(suffix) != nil {
			return "", false
		}
		return fmt.Sprintf("%s was damaged and has been set aside as %s. Changes and replies that waited in it were not sent.",
			fault.Path, fault.Path+suffix), true
	}
	if fault.Damaged && fault.Discard() == nil {
		return "The cache was damaged and is being rebuilt.", true
	}
	s.cacheFault = errors.New(fault.Error())
	return fmt.Sprintf("Going on without the cache: %v.", fault), true
}

// overlay reads the changes to lay over the cache. If the state cannot be
// opened, as in a read-only home, searching goes on with what Gmail says.
func (a *account) overlay() (outbox.Overlay, error) {
	overlay, err := a.outbox.Overlay()
	return overlay, unlessUnwritable(err)
}

func unlessUnwritable(err error) error {
	if fault, ok := errors.AsType[*store.Fault](err); ok && !fault.Damaged {
		return nil
	}
	return err
}
