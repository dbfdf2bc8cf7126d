package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search/mail"
)

// typedQueries are typed a character at a time.
func typedQueries() []string {
	return []string{
		"project budget",
		"contract -draft",
		fakegmail.Word(20_000),
		fakegmail.Word(300) + " OR " + fakegmail.Word(4000),
		"from:" + fakegmail.Person(5).Email[:10],
		"subject:invoice is:unread",
		`"the meeting" has:attachment`,
		"label:receipts payment",
		"is:starred schedule",
	}
}

func measureTyping(b *bench) {
	table("Search as you type", "Messages", "Keys", "In process, median", "p95", "Growth of p95",
		"Keys that change the top rows", "Key to results, median", "p95", "Target", "Met")
	var smallest time.Duration
	for _, size := range b.sizes {
		c := b.corpus(size)
		inProcess, tops := b.typeInProcess(c)
		onScreen := b.typeInTerminal(c, tops)
		if smallest == 0 {
			smallest = inProcess.p95()
		}
		growth := ratio(inProcess.p95(), smallest)
		row(size, len(inProcess), inProcess.median(), inProcess.p95(), growth, len(onScreen), onScreen.median(), onScreen.p95(),
			"in process: p95 ≤ "+cell(frame)+", growth ≤ 3×", inProcess.p95() <= frame && growth <= 3)
	}
}

// typeInProcess times the search service on the binary's cache. It also gives
// the start of the first few subjects for each text that can be answered.
func (b *bench) typeInProcess(c corpus) (times samples, tops map[string][]string) {
	service := b.service(c)
	defer func() { b.check(service.Close()) }()
	tops = make(map[string][]string)
	for range b.runs {
		for _, query := range typedQueries() {
			for end := range query {
				began := time.Now()
				page, err := service.Typing(context.Background(), query[:end+1], mail.MaxPageSize)
				times = append(times, time.Since(began))
				b.check(err)
				tops[query[:end+1]] = topSubjects(page)
			}
		}
	}
	return times, tops
}

func topSubjects(page mail.Page) (subjects []string) {
	const rows, characters = 6, 12
	for _, t := range page.Threads[:min(rows, len(page.Threads))] {
		subjects = append(subjects, fmt.Sprintf("%.*s", characters, strings.TrimPrefix(t.Subject(), "Re: ")))
	}
	return subjects
}

// typeInTerminal times each key to the paint of its results. A key whose results
// look like those already shown cannot be timed from outside.
func (b *bench) typeInTerminal(c corpus, tops map[string][]string) (times samples) {
	b.likeGmail(c.World)
	screen := browse(c)
	defer b.quit(screen)
	for _, query := range typedQueries() {
		screen.Press("/", "ctrl+u")
		time.Sleep(settle / 10)
		for end, key := range query {
			top := tops[query[:end+1]]
			unchanged := listed(screen.Text(), top)
			pressed := press(screen, string(key))
			if !unchanged {
				what := fmt.Sprintf("the results of %q, %q", query[:end+1], top)
				times = append(times, screen.WaitFor(what, func(text string) bool { return listed(text, top) }).Sub(pressed))
			}
			time.Sleep(settle / 40)
		}
		screen.Press("esc")
	}
	if times == nil {
		b.Fatalf("no key changed the results")
	}
	return times
}

// listed reports whether the subjects are on consecutive lines of the screen.
func listed(text string, subjects []string) bool {
	lines := strings.Split(text, "\n")
	for at := range len(lines) - len(subjects) + 1 {
		if slices.EqualFunc(lines[at:at+len(subjects)], subjects, strings.Contains) {
			return true
		}
	}
	return false
}

// browse opens the browser on a corpus and lets it settle.
func browse(c corpus) *ptytest.Screen {
	screen := c.Start()
	screen.See(fakegmail.Address)
	time.Sleep(settle)
	return screen
}
