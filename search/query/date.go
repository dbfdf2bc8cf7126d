package query

import (
	"strconv"
	"strings"
	"time"

	"gskim/search/mail"
)

const (
	secondsInDay = 24 * 60 * 60
	// lastSecond ends the year 9999. Anything later is likely milliseconds.
	lastSecond = 253402300799
	// epochDigits is the length of epoch seconds from 1973 on.
	epochDigits = 9
	// firstEpochYear is the first year all of whose seconds have that length.
	firstEpochYear = 1974
)

// date reads after: and before:. Gmail includes both of its epoch bounds, so
// "before a day" is sent as the second before that day's midnight.
func (p *parser) date(t token, operator string) part {
	before := operator == "before" || operator == "older"
	value := strings.TrimSpace(t.value)
	if t.unfinished {
		if value = typedSoFar(value); value == "" {
			return part{}
		}
	}
	bound, ok := midnight(value, p.now.Location())
	switch {
	case ok && bound.Year() < firstEpochYear:
		// Gmail would read a negative or small number as something else.
		value = bound.Format("2006/01/02")
	case ok && before:
		value = strconv.FormatInt(bound.Unix()-1, 10)
	case ok:
		value = strconv.FormatInt(bound.Unix(), 10)
	default:
		seconds, err := strconv.ParseUint(value, 10, 63)
		if err != nil || len(value) < epochDigits || seconds > lastSecond {
			return p.impossibleDate(t, operator)
		}
		if before {
			seconds++
		}
		bound = time.Unix(int64(seconds), 0).In(p.now.Location())
	}
	return part{received(bound, before), t.prefix() + value}
}

func (p *parser) impossibleDate(t token, operator string) part {
	if p.typing {
		return part{unsupported(t, operator), t.text()}
	}
	return p.fail(mail.ErrInvalid.Errorf(
		"%q is not a date: write %s:2026/04/16, 2026-04-16, 16.04.2026 or 04/16/2026", t.value, operator))
}

func received(bound time.Time, before bool) Received {
	if before {
		return Received{Until: bound}
	}
	return Received{From: bound}
}

func dateFields(value string) []string {
	return strings.Split(strings.NewReplacer("-", "/", ".", "/").Replace(value), "/")
}

// typedSoFar gives as much of a half-typed date as means something: 2026/0 is
// 2026, and 04/1 is nothing yet.
func typedSoFar(value string) string {
	fields := dateFields(value)
	last := fields[len(fields)-1]
	switch {
	case len(fields[0]) == 4 && len(fields) > 1 && (last == "" || last == "0"):
		return value[:len(value)-len(last)-1]
	case len(fields[0]) == 4, len(fields) == 1 && len(last) >= epochDigits, len(fields) > 2 && len(last) >= 4:
		return value
	}
	return ""
}

// midnight gives the first instant of a day. A year or a month alone stands for
// its first day.
func midnight(value string, zone *time.Location) (time.Time, bool) {
	layouts := []string{"2006/1/2", "2006/1", "2006", "1/2/2006", "20060102"}
	if strings.Contains(value, ".") {
		layouts[3] = "2/1/2006"
	}
	value = strings.Join(dateFields(value), "/")
	for _, layout := range layouts {
		day, err := time.Parse(layout, value)
		if err != nil || day.Year() < 1000 {
			continue
		}
		start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
		if start.Day() != day.Day() {
			// Summer time skipped this midnight, so the day began at the change.
			_, start = start.ZoneBounds()
		}
		return start, true
	}
	return time.Time{}, false
}

// age reads newer_than: and older_than:.
func (p *parser) age(t token, operator string) Node {
	value := t.lower()
	count, err := strconv.ParseUint(value[:len(value)-1], 10, 31)
	var unit int64
	switch value[len(value)-1] {
	case 'h':
		unit = 60 * 60
	case 'd':
		unit = secondsInDay
	case 'm':
		unit = 30 * secondsInDay
	case 'y':
		unit = 365 * secondsInDay
	}
	if err != nil || unit == 0 {
		return unknown(t, operator)
	}
	bound := time.Unix(max(p.now.Unix()-int64(count)*unit, 0), 0).In(p.now.Location())
	return received(bound, operator == "older_than")
}
