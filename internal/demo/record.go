package demo

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// record is a message or a person as the files have it.
type record struct {
	fields map[string][]string
	body   string
}

func parseRecords(source string) []record {
	var records []record
	for text := range strings.SplitSeq(source, "\n----\n") {
		head, body, _ := strings.Cut(text, "\n\n")
		r := record{fields: make(map[string][]string), body: strings.TrimSpace(body)}
		for line := range strings.Lines(head) {
			name, value, _ := strings.Cut(line, ":")
			r.fields[name] = append(r.fields[name], strings.TrimSpace(value))
		}
		records = append(records, r)
	}
	return records
}

func (r record) has(name string) bool { return len(r.fields[name]) > 0 }

func (r record) get(name string) string { return strings.Join(r.fields[name], ", ") }

func (r record) list(name string) []string {
	if r.get(name) == "" {
		return nil
	}
	return strings.Split(r.get(name), ", ")
}

// edition is one thread made from a written one. Number 0 is as written, and
// each further one lies further back.
type edition struct {
	messages []record
	number   int
	daysBack int
	values   []string
}

func editions(messages []record) []edition {
	count, days := 1, 0
	if repeat := messages[0].get("Repeat"); repeat != "" {
		must(fmt.Sscanf(repeat, "%d every %dd", &count, &days))
	}
	variants := messages[0].fields["Each"]
	all := make([]edition, count)
	for n := range all {
		all[n] = edition{messages: messages, number: n, daysBack: n * days}
		if len(variants) > 0 {
			all[n].values = strings.Split(variants[n%len(variants)], " | ")
		}
	}
	return all
}

// received reads a When field. Mail of earlier days keeps its time of day, so
// that nobody writes at three in the morning. Only the first edition can be
// hours old, and yesterday's mail ends by 18:00, which keeps the order fixed.
func (e edition) received(when string, now time.Time) time.Time {
	days, clock, earlier := strings.Cut(when, "d ")
	if !earlier {
		age := must(time.ParseDuration(when))
		if e.number == 0 {
			return now.Add(-age).Truncate(time.Second)
		}
		days, clock = "0", time.Time{}.Add(12*time.Hour-age).Format("15:04")
	}
	at := must(time.Parse("15:04", clock))
	day := now.Day() - must(strconv.Atoi(days)) - e.daysBack
	return time.Date(now.Year(), now.Month(), day, at.Hour(), at.Minute(), 0, 0, now.Location())
}

// expand fills in the placeholders of a message sent at the given time:
//
//	{{1}}       a value of the variant
//	{{no 412}}  a serial number, which is 412 in the newest edition
//	{{day 3}}   the date three days on, and {{weekday 3}} its day's name
//	{{ical 3}}  the same date for a calendar file
//	{{month}}   the name of the month before
func (e edition) expand(text string, sent time.Time) string {
	return fill(text, func(placeholder string) string { return e.value(placeholder, sent) })
}

// fill replaces each {{placeholder}}.
func fill(text string, value func(placeholder string) string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "{{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var placeholder string
		placeholder, text, _ = strings.Cut(rest, "}}")
		out.WriteString(value(placeholder))
	}
}

func (e edition) value(placeholder string, sent time.Time) string {
	if placeholder == "month" {
		return sent.AddDate(0, 0, -sent.Day()).Month().String()
	}
	name, argument, ok := strings.Cut(placeholder, " ")
	if !ok {
		return e.values[must(strconv.Atoi(name))-1]
	}
	n := must(strconv.Atoi(argument))
	switch name {
	case "no":
		return strconv.Itoa(n - e.number)
	case "day":
		return sent.AddDate(0, 0, n).Format("Monday 2 January")
	case "weekday":
		return sent.AddDate(0, 0, n).Weekday().String()
	case "ical":
		return sent.AddDate(0, 0, n).Format("20060102")
	}
	panic("demo: unknown placeholder " + placeholder)
}
