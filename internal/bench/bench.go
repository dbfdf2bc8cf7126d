package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/internal/schema"
	"gskim/search/mail"
)

// liveMessages is the size of the mailbox behind the groups that use the network.
const liveMessages = 3000

// bench is the run of one group. It is the ptytest.T of its worlds.
type bench struct {
	options
	scratch  string
	cleanups []func()
}

// failure unwinds a group that cannot go on.
type failure struct{ error }

func (b *bench) run(measure func(*bench)) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause
		default:
			panic(cause)
		}
	}()
	defer func() {
		for _, cleanup := range slices.Backward(b.cleanups) {
			cleanup()
		}
	}()
	measure(b)
	return nil
}

func (b *bench) Helper() {}

func (b *bench) Fatalf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func (b *bench) Cleanup(cleanup func()) { b.cleanups = append(b.cleanups, cleanup) }

func (b *bench) TempDir() string {
	dir, err := os.MkdirTemp(b.scratch, "")
	b.check(err)
	return dir
}

func (b *bench) check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// world has so many generated messages, no latency and no quota.
func (b *bench) world(messages int) *ptytest.World {
	w := ptytest.NewWorld(b)
	w.Binary = b.binary
	w.Gmail.Generate(messages, b.seed)
	return w
}

// likeGmail turns on a real account's limits and gskim's default pacing, with
// the minute's quota unspent on both sides.
func (b *bench) likeGmail(w *ptytest.World) {
	ledgers, err := filepath.Glob(filepath.Join(w.Env["GSKIM_HOME"], "cache", "*", "quota"))
	b.check(err)
	for _, ledger := range ledgers {
		b.check(os.Remove(ledger))
	}
	w.Gmail.Set(fakegmail.LikeGmail)
	w.Gmail.ResetStats()
	delete(w.Env, "GSKIM_QUOTA")
}

// search times one whole process, and fails unless it gives the right threads.
func (b *bench) search(w *ptytest.World, query string, size int, want []mail.ThreadID, flags ...string) time.Duration {
	args := slices.Concat([]string{"search", "--json", "--page-size", strconv.Itoa(size)}, flags, []string{"--", query})
	began := time.Now()
	output := w.Output(args...)
	took := time.Since(began)

	var page schema.Page
	b.check(json.Unmarshal([]byte(output), &page))
	if !slices.EqualFunc(page.Threads, want[:min(size, len(want))], func(t schema.Thread, id mail.ThreadID) bool { return t.ID == id }) {
		b.Fatalf("gskim %q gave other threads than Gmail has", args)
	}
	return took
}

// repeat takes a sample for each run.
func (b *bench) repeat(measure func() time.Duration) samples {
	var times samples
	for range b.runs {
		times = append(times, measure())
	}
	return times
}
