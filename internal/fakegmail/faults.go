package fakegmail

import (
	"cmp"
	"net/http"
	"slices"
	"sync"
)

// Forever is a Fault.Count that lasts until ClearFaults.
const Forever = -1

// Fault spoils some of the coming calls.
type Fault struct {
	// Method and ID pick the calls. Empty ones pick all.
	Method Method
	ID     string
	// Skip lets so many of them pass first, and Count spoils so many; 0 is one.
	Skip, Count int

	// Status fails the call before it takes effect. Reason is Google's, such as
	// rateLimitExceeded, or an OAuth error code. Message has a default.
	Status  int
	Reason  string
	Message string
	// LoseReply cuts the connection after the call has taken effect.
	LoseReply bool
	// Stall leaves the call unanswered until the client gives up.
	Stall bool
}

// Fail adds faults. Of those that pick a call, the first added applies.
func (s *Server) Fail(faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range faults {
		f.Count = cmp.Or(f.Count, 1)
		s.faults = append(s.faults, &f)
	}
}

// ClearFaults drops the faults that are not used up.
func (s *Server) ClearFaults() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = nil
}

func (s *Server) takeFault(call Call) Fault {
	for i, f := range s.faults {
		if !f.Method.covers(call.Method) || f.ID != "" && f.ID != call.ID {
			continue
		}
		if f.Skip > 0 {
			f.Skip--
			continue
		}
		if f.Count--; f.Count == 0 {
			s.faults = slices.Delete(s.faults, i, i+1)
		}
		return *f
	}
	return Fault{}
}

func (f Fault) reply(method Method) reply {
	if method.isOAuth() {
		return oauthFailure(f.Status, f.Reason, f.Message)
	}
	return failure(f.Status, cmp.Or(f.Reason, "backendError"), cmp.Or(f.Message, usualMessage(f.Reason), http.StatusText(f.Status)))
}

func usualMessage(reason string) string {
	switch reason {
	case "rateLimitExceeded":
		return "Rate Limit Exceeded"
	case "userRateLimitExceeded":
		return "User-rate limit exceeded."
	case "failedPrecondition":
		return "Precondition check failed."
	case "insufficientPermissions":
		return "Request had insufficient authentication scopes."
	case "accessNotConfigured":
		return "Gmail API has not been used in project 1234 before or it is disabled. Enable it by visiting " +
			"https://console.developers.google.com/apis/api/gmail.googleapis.com/overview?project=1234 then retry."
	default:
		return ""
	}
}

type moment int

const (
	before moment = iota
	after
)

type hook struct {
	moment moment
	method Method
	run    func(Call)
}

// Before runs fn just before each call of the method takes effect, until remove
// is called. fn may block, may use the server, and runs concurrently.
func (s *Server) Before(method Method, fn func(Call)) (remove func()) {
	return s.addHook(&hook{before, method, fn})
}

// After is like Before, but runs when the reply is settled and not yet sent,
// so that what fn changes makes the reply stale.
func (s *Server) After(method Method, fn func(Call)) (remove func()) {
	return s.addHook(&hook{after, method, fn})
}

// Once makes a hook that runs fn for the first call only.
func Once(fn func()) func(Call) {
	once := sync.OnceFunc(fn)
	return func(Call) { once() }
}

// Hold keeps calls of the method from taking effect until release is called,
// which a test must do before it ends. arrived is closed by the first call.
func (s *Server) Hold(method Method) (arrived <-chan struct{}, release func()) {
	first, gate := make(chan struct{}), make(chan struct{})
	announce := sync.OnceFunc(func() { close(first) })
	remove := s.Before(method, func(Call) {
		announce()
		<-gate
	})
	return first, sync.OnceFunc(func() {
		remove()
		close(gate)
	})
}

func (s *Server) addHook(h *hook) (remove func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hooks = append(s.hooks, h)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.hooks = slices.DeleteFunc(s.hooks, func(other *hook) bool { return other == h })
	}
}

func (s *Server) runHooks(at moment, call Call) {
	s.mu.Lock()
	hooks := slices.Clone(s.hooks)
	s.mu.Unlock()
	for _, h := range hooks {
		if h.moment == at && h.method.covers(call.Method) {
			h.run(call)
		}
	}
}
