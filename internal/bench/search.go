package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/sync/errgroup"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search/mail"
)

const inbox = "in:inbox"

func measureSearch(b *bench) {
	w := b.world(liveMessages)
	b.likeGmail(w)
	want := w.Gmail.Threads(inbox)
	table("Search, whole process, beside a replay of gogcli's calls", "Work", "gskim", "Units", "gogcli", "Units", "Ratio", "Target", "Met")
	for _, c := range []struct {
		work        string
		size        int
		cached      bool
		concurrency int
		ratio       float64
		units       int
	}{
		{"20 threads, empty cache", 20, false, 25, 0.6, 620},
		{"The same again", 20, true, 25, 0.5, 20},
		{"50 threads, empty cache", 50, false, 25, 0.5, 1500},
		{"The same again", 50, true, 25, 0.5, 20},
		{"20 threads, empty cache, Gmail allows 10 calls at once", 20, false, 10, 1, 620},
	} {
		w.Gmail.Set(func(s *fakegmail.Settings) { s.Concurrency = c.concurrency })
		peer, peerUnits := b.metered(w, func() time.Duration {
			began := time.Now()
			b.check(replayGogcli(w, inbox, c.size))
			return time.Since(began)
		})
		ours, units := b.metered(w, func() time.Duration {
			if !c.cached {
				w.Env["GSKIM_HOME"] = b.TempDir()
			}
			return b.search(w, inbox, c.size, want)
		})
		row(c.work, ours, units, peer, peerUnits, ratio(ours, peer),
			fmt.Sprintf("≤ %g×, ≤ %s units", c.ratio, cell(c.units)), ratio(ours, peer) <= c.ratio && units <= c.units)
	}
}

// metered gives the median time and the most units of the runs, each of which
// starts with Gmail's quota unspent.
func (b *bench) metered(w *ptytest.World, measure func() time.Duration) (median time.Duration, units int) {
	times := b.repeat(func() time.Duration {
		w.Gmail.ResetStats()
		took := measure()
		units = max(units, w.Gmail.Stats().Units)
		return took
	})
	return times.median(), units
}

func measureQuota(b *bench) {
	const cachedSearches, newSearches = 100, 7
	table("Searches of 50 threads, one after another, under the quota", "Work", "Succeeded", "Time", "Units", "Calls refused", "Target", "Met")

	w := b.world(liveMessages)
	w.Output("sync", "in:anywhere")
	b.likeGmail(w)
	var took time.Duration
	for rank := range cachedSearches {
		word := fakegmail.Word(rank)
		took += b.search(w, word, mail.MaxPageSize, w.Gmail.Threads(word))
	}
	stats := w.Gmail.Stats()
	row("gskim, cached mail", cachedSearches, took, stats.Units, stats.Throttled, "100 in a minute", took <= time.Minute)

	w.Env["GSKIM_HOME"], took = b.TempDir(), 0
	w.Gmail.ResetStats()
	for week := range newSearches {
		older := fmt.Sprintf("before:%d", time.Now().AddDate(0, 0, -7*week).Unix())
		took += b.search(w, older, mail.MaxPageSize, w.Gmail.Threads(older))
	}
	stats = w.Gmail.Stats()
	row("gskim, new mail", newSearches, took, stats.Units, stats.Throttled, "waits, never fails", true)

	// A stopped clock keeps the replay inside one quota minute.
	began := time.Now()
	w.Gmail.Set(func(s *fakegmail.Settings) { s.Now = func() time.Time { return began } })
	w.Gmail.ResetStats()
	succeeded := 0
	for succeeded < cachedSearches && replayGogcli(w, inbox, mail.MaxPageSize) == nil {
		succeeded++
	}
	stats = w.Gmail.Stats()
	row("gogcli's calls, until one fails", succeeded, time.Since(began), stats.Units, stats.Throttled, "", "")
}

// replayGogcli makes the calls that gogcli makes for a search: it lists threads,
// lists labels, and gets each thread's headers, ten at a time. The time of
// starting a process and of printing is left out, in gogcli's favour.
func replayGogcli(w *ptytest.World, query string, size int) error {
	var list struct{ Threads []struct{ ID string } }
	if err := get(w, fmt.Sprintf("threads?q=%s&maxResults=%d", url.QueryEscape(query), size), &list); err != nil {
		return err
	}
	if err := get(w, "labels", new(any)); err != nil {
		return err
	}
	var gets errgroup.Group
	gets.SetLimit(10)
	for _, thread := range list.Threads {
		gets.Go(func() error { return get(w, "threads/"+thread.ID+"?format=metadata", new(any)) })
	}
	return gets.Wait()
}

func get(w *ptytest.World, path string, into any) error {
	request, err := http.NewRequest(http.MethodGet, w.URL+"gmail/v1/users/me/"+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+fakegmail.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	err = json.NewDecoder(response.Body).Decode(into)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("GET %s: %s", path, response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
