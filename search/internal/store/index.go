package store

import (
	"context"
	"strings"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/search/query"
)

// indexedBytes is how much of a body is indexed.
const indexedBytes = 1 << 20

// document is a message's folded words, in the order of the index's columns.
type document [10]string

// documentOf indexes the snippet until the body is known.
func documentOf(m mail.Message) document {
	text, filenames := m.Snippet, []string(nil)
	if m.Body != nil {
		text = mailtext.Text(*m.Body)
		text = text[:min(len(text), indexedBytes)]
		for _, file := range m.Body.Attachments {
			filenames = append(filenames, file.Filename)
		}
	}
	d := document{
		text, m.Subject, m.From.String(), mail.JoinAddresses(m.To), mail.JoinAddresses(m.Cc), mail.JoinAddresses(m.Bcc),
		strings.Join(filenames, " "), m.Headers.ListID, m.Headers.DeliveredTo, m.Headers.MessageID,
	}
	for i, field := range d {
		d[i] = strings.Join(query.Words(field), " ")
	}
	return d
}

// columnsOf gives the FTS5 column filter of a field.
func columnsOf(field query.Field) string {
	switch field {
	case query.From:
		return "sender"
	case query.To:
		return "{recipient cc bcc}"
	case query.Cc:
		return "cc"
	case query.Bcc:
		return "bcc"
	case query.Subject:
		return "subject"
	case query.List:
		return "list"
	case query.DeliveredTo:
		return "deliveredto"
	case query.MessageID:
		return "messageid"
	case query.Filename:
		return "filename"
	default:
		return "{body subject sender recipient cc filename}"
	}
}

func (t *txn) index(at place, d document) {
	values := args{at}
	for _, field := range d {
		values = append(values, field)
	}
	t.exec(`INSERT INTO words (rowid, body, subject, sender, recipient, cc, bcc, filename, list, deliveredto, messageid)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, values...)
}

func (t *txn) unindex(at place) { t.exec(`DELETE FROM words WHERE rowid = ?`, at) }

// wordsStarting lists up to limit indexed words that start with the prefix.
func (t *txn) wordsStarting(prefix string, limit int) (words []string) {
	for from := prefix; len(words) < limit; {
		var word string
		if !t.row(`SELECT term FROM vocabulary WHERE term >= ? LIMIT 1`, args{from}, &word) || !strings.HasPrefix(word, prefix) {
			break
		}
		words, from = append(words, word), word+"\x01"
	}
	return words
}

// CompleteWord gives the most common cached word that is longer than the
// folded prefix and starts with it, or "".
func (c *Cache) CompleteWord(prefix string) (best string, err error) {
	const candidates, commonEnough = 50, 200
	err = c.read(func(t *txn) {
		most := 0
		for _, word := range t.wordsStarting(prefix, candidates) {
			var hits int
			t.row(`SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ?)`, args{quote(word), commonEnough}, &hits)
			if hits > most && word != prefix {
				best, most = word, hits
			}
		}
	})
	return best, err
}

// Compact merges the pieces that a large sync leaves the index in, which makes
// searches several times faster. It goes in steps, so that others can write.
func (c *Cache) Compact(ctx context.Context) error {
	// A negative number of pages starts a merge of everything, and a positive one goes on with it.
	for pages, busy := -200, true; busy && ctx.Err() == nil; pages = 200 {
		err := c.write(func(t *txn) {
			var before, after int64
			t.row(`SELECT total_changes()`, nil, &before)
			t.exec(`INSERT INTO words (words, rank) VALUES ('merge', ?)`, pages)
			t.row(`SELECT total_changes()`, nil, &after)
			busy = after-before >= 2
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}
