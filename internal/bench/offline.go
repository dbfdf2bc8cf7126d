package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

// shape is one kind of query, in Gmail's language and in notmuch's.
type shape struct{ name, gmail, notmuch string }

func shapes() []shape {
	common, middling, rare := fakegmail.Word(29), fakegmail.Word(300), fakegmail.Word(20_000)
	sender, month := fakegmail.Person(5).Email, corpusEnd().AddDate(0, -1, 0)
	same := func(name, query string) shape { return shape{name, query, query} }
	return []shape{
		{"Inbox", "in:inbox", "tag:inbox"},
		{"Unread", "is:unread", "tag:unread"},
		same("Common word", common),
		same("Rare word", rare),
		same("No match", "xylophone"),
		same("Two words", common+" "+middling),
		same("Phrase", `"the `+common+`"`),
		same("Rare phrase of common words", `"will you review"`),
		same("Sender", "from:"+sender),
		same("Subject", "subject:budget"),
		{"Date and word", common + " before:" + month.Format("2006/01/02"), common + " date:.." + month.AddDate(0, 0, -1).Format(time.DateOnly)},
		{"Negation", common + " -the", common + " and not the"},
		{"Pure negation", "-" + common, "not " + common},
		same("Either word", middling+" OR "+rare),
		{"Common word, rare label", common + " is:starred", common + " tag:starred"},
		{"Attachment and sender", "has:attachment from:" + sender, "tag:attachment from:" + sender},
	}
}

func measureOffline(b *bench) {
	for _, size := range b.sizes {
		c := b.corpus(size)
		b.once(c, "filling notmuch's index", "notmuch.done", func() { b.fillNotmuch(c) })
		table(fmt.Sprintf("Offline search, %s messages, 50 threads as JSON, whole process", cell(size)),
			"Shape", "Query", "Threads", "gskim", "notmuch's threads", "notmuch", "Ratio")
		var ourMedians, theirMedians samples
		for _, s := range shapes() {
			want := c.Gmail.Threads(s.gmail)
			var ours, theirs samples
			var found []json.RawMessage
			// The two take turns, and the first turn only warms the page cache.
			for range 1 + b.runs {
				ours = append(ours, b.search(c.World, s.gmail, mail.MaxPageSize, want, "--offline"))
				began := time.Now()
				output := b.notmuch(c, "", "search", "--limit=50", "--format=json", s.notmuch)
				theirs = append(theirs, time.Since(began))
				b.check(json.Unmarshal(output, &found))
			}
			our, their := ours[1:].median(), theirs[1:].median()
			ourMedians, theirMedians = append(ourMedians, our), append(theirMedians, their)
			row(s.name, "`"+s.gmail+"`", min(len(want), mail.MaxPageSize), our, len(found), their, ratio(our, their))
		}
		our, their := ourMedians.geometricMean(), theirMedians.geometricMean()
		row("**Geometric mean**", "", "", our, "", their, ratio(our, their))
		startUp := b.repeat(func() time.Duration {
			began := time.Now()
			c.Output("version")
			return time.Since(began)
		})
		fmt.Printf("\n`gskim version` takes %s. The target is 0.8× notmuch at 100,000 messages.\n", cell(startUp.median()))
	}
}

// fillNotmuch gives notmuch the same messages, with their labels as tags.
func (b *bench) fillNotmuch(c corpus) {
	dir := filepath.Join(c.dir, "mail")
	b.check(os.MkdirAll(dir, 0o700))
	config := "[database]\npath=" + dir + "\n[new]\ntags=\n[search]\nexclude_tags=trash;spam\n[maildir]\nsynchronize_flags=false\n"
	b.check(os.WriteFile(notmuchConfig(c), []byte(config), 0o600))
	var tags strings.Builder
	for id, labels := range c.Gmail.Snapshot() {
		b.check(os.WriteFile(filepath.Join(dir, string(id)), c.Gmail.Raw(id), 0o600))
		for _, label := range labels {
			tags.WriteString("+" + strings.ToLower(string(label)) + " ")
		}
		tags.WriteString("-- id:" + strings.Trim(fakegmail.MessageIDHeader(id), "<>") + "\n")
	}
	b.notmuch(c, "", "new", "--quiet")
	b.notmuch(c, tags.String(), "restore", "--accumulate", "--format=batch-tag")
	b.notmuch(c, "", "compact", "--quiet")
}

func notmuchConfig(c corpus) string { return filepath.Join(c.dir, "notmuch-config") }

func (b *bench) notmuch(c corpus, input string, args ...string) []byte {
	var complaints bytes.Buffer
	cmd := exec.Command("notmuch", args...)
	cmd.Env = []string{"NOTMUCH_CONFIG=" + notmuchConfig(c), "HOME=" + c.Dir, "TZ=UTC"}
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		b.Fatalf("notmuch %q: %v\n%s", args, err, &complaints)
	}
	return output
}
