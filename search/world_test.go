package search_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

type labels = []mail.LabelID

// world is the real service on real files, with the fake Gmail behind it.
type world struct {
	*search.Service
	t       *testing.T
	ctx     context.Context
	gmail   *fakegmail.Server
	dirs    search.Dirs
	options search.Options

	mu      sync.Mutex
	notices []string
}

// run gives the test a world on a simulated clock, so that latency, retries and
// spent minutes take no time.
func run(t *testing.T, test func(*world)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, time.May, 20, 12, 0, 0, 0, time.UTC)))
		test(newWorld(t))
	})
}

// runSeeds runs a property once for each seed. SEEDS=500 tries more of them.
func runSeeds(t *testing.T, seeds int, property func(*world, *rand.Rand)) {
	t.Parallel()
	if more, err := strconv.Atoi(os.Getenv("SEEDS")); err == nil {
		seeds = more
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			run(t, func(w *world) { property(w, rand.New(rand.NewPCG(seed, 0))) })
		})
	}
}

func newWorld(t *testing.T) *world {
	home := t.TempDir()
	w := &world{
		t: t, ctx: t.Context(), gmail: fakegmail.New(fakegmail.Settings{}),
		dirs: search.Dirs{Cache: filepath.Join(home, "cache"), State: filepath.Join(home, "state")},
	}
	w.options = search.Options{
		HTTP: w.gmail.Client(), Endpoint: "http://127.0.0.1/", Account: fakegmail.Address,
		Locate: func(string) (search.Dirs, error) { return w.dirs, nil },
		Notify: func(notice string) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.notices = append(w.notices, notice)
		},
	}
	t.Cleanup(func() { time.Sleep(time.Hour) }) // lets abandoned calls end
	w.Service = w.process()
	return w
}

// process is one more gskim on the same folders.
func (w *world) process() *search.Service {
	service := must(search.New(w.options))(w)
	w.t.Cleanup(func() { _ = service.Close() })
	return service
}

func (w *world) restart() {
	w.check(w.Close())
	w.Service = w.process()
}

// likeGmail turns on a real account's latency and limits, and default pacing.
func (w *world) likeGmail() {
	w.gmail.Set(fakegmail.LikeGmail)
	w.gmail.ResetStats()
	w.options.Quota = 6000
	w.restart()
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*world) T {
	return func(w *world) T {
		w.t.Helper()
		w.check(err)
		return value
	}
}

func (w *world) equal(what string, got, want any) {
	w.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		w.t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// fails checks the kind of an error, and that its text names the cause.
func (w *world) fails(err error, kind mail.Kind, words string) {
	w.t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		w.t.Fatalf("got the error %v, want %q with %q", err, kind, words)
	}
}

func errOf[T any](_ T, err error) error { return err }

func (w *world) atMost(what string, got, most int) {
	w.t.Helper()
	if got > most {
		w.t.Fatalf("%s: %d, want at most %d", what, got, most)
	}
}

// deliver makes a thread of so many messages, a second apart and all alike.
func (w *world) deliver(messages int, m fakegmail.Mail) []mail.Ref {
	refs := make([]mail.Ref, messages)
	for i := range refs {
		time.Sleep(time.Second)
		refs[i] = w.gmail.Deliver(m)
		m.Thread = refs[i].Thread
	}
	return refs
}

func (w *world) one(m fakegmail.Mail) mail.Ref { return w.deliver(1, m)[0] }

func (w *world) search(query string) []mail.Thread {
	w.t.Helper()
	return w.walk(w.Search, mail.Request{Query: query, PageSize: mail.MaxPageSize})
}

func (w *world) offline(query string) []mail.Thread {
	w.t.Helper()
	return w.walk(w.SearchOffline, mail.Request{Query: query, PageSize: mail.MaxPageSize})
}

func (w *world) walk(page func(context.Context, mail.Request) (mail.Page, error), r mail.Request) (threads []mail.Thread) {
	w.t.Helper()
	for {
		p := must(page(w.ctx, r))(w)
		if r.PageToken != "" && len(p.Threads) == 0 {
			w.t.Fatalf("a token of %q led to an empty page", r.Query)
		}
		if threads, r.PageToken = append(threads, p.Threads...), p.NextPageToken; r.PageToken == "" {
			return threads
		}
	}
}

func (w *world) syncAll(bodies bool) {
	w.t.Helper()
	must(w.Sync(w.ctx, search.SyncRequest{Query: "in:anywhere", Bodies: bodies}, nil))(w)
}

// cost gives the units and the simulated time that the work takes.
func (w *world) cost(work func()) (units int, took time.Duration) {
	before, began := w.gmail.Stats().Units, time.Now()
	work()
	took = time.Since(began)
	time.Sleep(time.Second)
	return w.gmail.Stats().Units - before, took
}

// agrees checks that the threads are Gmail's answer, with their present labels.
func (w *world) agrees(query string, threads []mail.Thread) {
	w.t.Helper()
	w.equal("threads of "+query, idsOf(threads), w.gmail.Threads(query))
	for _, t := range threads {
		for _, m := range t.Messages {
			w.equal("labels of "+string(m.ID), m.Labels, w.gmail.LabelsOf(m.ID))
		}
		for _, id := range w.gmail.Members(t.ID) {
			if !slices.Contains(membersOf(t), id) && !(mail.Scope{}).Hides(w.gmail.LabelsOf(id)) {
				w.t.Fatalf("thread %s lacks message %s", t.ID, id)
			}
		}
	}
}

func idsOf(threads []mail.Thread) (ids []mail.ThreadID) {
	for _, t := range threads {
		ids = append(ids, t.ID)
	}
	return ids
}

func membersOf(t mail.Thread) (ids []mail.MessageID) {
	for _, m := range t.Messages {
		ids = append(ids, m.ID)
	}
	return ids
}

func labelsOf(threads []mail.Thread) map[mail.MessageID]mail.LabelSet {
	all := make(map[mail.MessageID]mail.LabelSet)
	for _, t := range threads {
		for _, m := range t.Messages {
			all[m.ID] = m.Labels
		}
	}
	return all
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// rewriting is a client whose requests Gmail understands differently.
func (w *world) rewriting(rewrite func(url.Values)) *http.Client {
	return &http.Client{Transport: rewriter{w.gmail.Client().Transport, rewrite}}
}

type rewriter struct {
	next    http.RoundTripper
	rewrite func(url.Values)
}

func (r rewriter) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	query := request.URL.Query()
	r.rewrite(query)
	request.URL.RawQuery = query.Encode()
	return r.next.RoundTrip(request)
}
