// Package demo is the sample mailbox behind --demo. Every person and company in
// it is invented.
//
// The mail is in threads/*.txt. A line of ==== separates threads, and one of
// ---- the messages of a thread. A message is fields, a blank line and a body,
// which is HTML for layout.html if it starts with a tag. The fields are:
//
//	From, To, Cc  keys of people.txt, or addresses, separated by commas
//	Subject       on the first message; the others answer it
//	When          "25m" ago, at most 6h; or "3d 09:12", days ago and a time
//	Labels        in place of the previous message's, separated by commas
//	Attach        names in files/, separated by commas
//	Preview       an HTML message's hidden first line
//	List          the id of a list that can be left
//	Repeat        "30 every 7d" makes that many threads, back through time
//	Each          once a variant: the values of {{1}}, {{2}}..., separated by |
//
// See expand for the other placeholders.
package demo

import (
	"embed"
	"fmt"
	"hash/fnv"
	"io/fs"
	"strings"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

//go:embed people.txt layout.html threads files
var content embed.FS

// New makes a Gmail that holds the sample mail, the newest of it a few minutes
// before now. Its clock runs on from now. The ids and the order of the inbox are
// the same whatever now is.
func New(now time.Time) *fakegmail.Server {
	const name = "Alex Rivera"
	started := time.Now()
	server := fakegmail.New(fakegmail.Settings{
		Now:     func() time.Time { return now.Add(time.Since(started)) },
		Name:    name,
		Aliases: []mail.Address{{Name: name, Email: "alex@fernhill.example"}},
	})
	w := writer{now: now, people: readPeople(), layout: read("layout.html")}
	for _, file := range must(fs.Glob(content, "threads/*.txt")) {
		for source := range strings.SplitSeq(read(file), "\n====\n") {
			for _, t := range editions(parseRecords(source)) {
				for _, m := range w.thread(t) {
					server.Deliver(m)
				}
			}
		}
	}
	return server
}

// messageID depends only on what is written in the files, and looks like Gmail's.
func messageID(t edition, index int) mail.MessageID {
	hash := fnv.New64a()
	first := t.messages[0]
	_, _ = fmt.Fprintln(hash, t.number, index, first.get("From"), first.get("Subject"))
	return mail.MessageID(fmt.Sprintf("19%014x", hash.Sum64()>>8))
}

func read(name string) string { return string(must(content.ReadFile(name))) }

// must is for faults in the embedded files, which any test run finds.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("demo: %w", err))
	}
	return value
}
