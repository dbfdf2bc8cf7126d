package mailtext

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

const (
	calendarDate  = "20060102"
	calendarClock = "20060102T150405"
	shownDate     = "Mon 2 Jan 2006"
	shownClock    = shownDate + ", 15:04"
)

// eventTime says when the event is, in the user's zone.
func eventTime(calendar, event *component, zone *time.Location) string {
	from, to := event.get("DTSTART"), event.get("DTEND")
	if day, err := writtenDate(from.value); err == nil && isAllDay(event) {
		// The end of an event of whole days is the day after its last.
		if end, err := writtenDate(to.value); err == nil && end.Sub(day) > 24*time.Hour {
			return day.Format(shownDate) + " – " + end.AddDate(0, 0, -1).Format(shownDate)
		}
		return day.Format(shownDate) + ", all day"
	}
	start, zoneName := moment(calendar, from, zone)
	if start.IsZero() {
		return from.value
	}
	end, _ := moment(calendar, to, zone)
	if end.IsZero() {
		end = start.Add(duration(event.get("DURATION").value))
	}
	text := start.Format(shownClock)
	switch {
	case !end.After(start):
	case end.Format(calendarDate) == start.Format(calendarDate):
		text += "–" + end.Format("15:04")
	default:
		text += " – " + end.Format(shownClock)
	}
	return text + " " + zoneName
}

// isAllDay also knows Outlook's form, from midnight to midnight in the organiser's zone.
func isAllDay(event *component) bool {
	_, clock, timed := strings.Cut(event.get("DTSTART").value, "T")
	return !timed || strings.HasPrefix(clock, "000000") && strings.EqualFold(event.text("X-MICROSOFT-CDO-ALLDAYEVENT"), "TRUE")
}

func writtenDate(value string) (time.Time, error) {
	day, _, _ := strings.Cut(value, "T")
	return time.Parse(calendarDate, day)
}

// moment reads a time into the user's zone and names that. A time in a zone
// that is unknown stays as it is written, and that zone is named.
func moment(calendar *component, p property, zone *time.Location) (at time.Time, zoneName string) {
	clock, utc := strings.CutSuffix(strings.TrimSpace(p.value), "Z")
	wall, err := time.Parse(calendarClock, clock)
	if err != nil {
		return time.Time{}, ""
	}
	source := zone
	if name := p.parameter("TZID"); utc {
		source = time.UTC
	} else if name != "" {
		if source = namedZone(calendar, name, wall); source == nil {
			return wall, "(" + name + ")"
		}
	}
	at = time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, source).In(zone)
	return at, at.Format("MST")
}

// namedZone goes by the rules in the calendar, as a sender's "EST" may have a
// summer time and the zone database's has none. The database is surer only of
// names such as "Europe/Berlin", whose rules may take forms not read here.
func namedZone(calendar *component, name string, wall time.Time) *time.Location {
	listed, _ := time.LoadLocation(name)
	if listed != nil && strings.Contains(name, "/") {
		return listed
	}
	var zone *time.Location
	var latest time.Time
	for _, definition := range calendar.all("VTIMEZONE") {
		if definition.text("TZID") != name {
			continue
		}
		for _, period := range definition.children {
			offset, err := time.Parse("-0700", period.get("TZOFFSETTO").value)
			if since := lastOnset(period, wall); err == nil && !since.After(wall) && (zone == nil || since.After(latest)) {
				_, seconds := offset.Zone()
				zone, latest = time.FixedZone(name, seconds), since
			}
		}
	}
	return cmp.Or(zone, listed)
}

// lastOnset is when summer or winter time last began, by a rule such as "the
// last Sunday of March", up to the wall-clock time.
func lastOnset(period *component, wall time.Time) time.Time {
	first, _ := time.Parse(calendarClock, period.get("DTSTART").value)
	rule := period.get("RRULE").value
	month, _ := strconv.Atoi(lookUp(rule, "BYMONTH"))
	week, weekday, ok := parseWeekday(lookUp(rule, "BYDAY"))
	if month == 0 || week == 0 || !ok || first.After(wall) {
		return first
	}
	onset := func(year int) time.Time {
		day := time.Date(year, time.Month(month), 1+7*(week-1), first.Hour(), first.Minute(), 0, 0, time.UTC)
		if week < 0 {
			day = time.Date(year, time.Month(month+1), 1+7*week, first.Hour(), first.Minute(), 0, 0, time.UTC)
		}
		return day.AddDate(0, 0, int(weekday-day.Weekday()+7)%7)
	}
	year := wall.Year()
	if until, err := time.Parse(calendarClock+"Z", lookUp(rule, "UNTIL")); err == nil {
		year = min(year, until.Year())
	}
	if onset(year).After(wall) {
		year--
	}
	return onset(year)
}

// parseWeekday reads "MO", "2SU" or "-1SU".
func parseWeekday(text string) (week int, day time.Weekday, ok bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if number, found := strings.CutSuffix(text, strings.ToUpper(day.String()[:2])); found {
			week, _ = strconv.Atoi(number)
			return week, day, true
		}
	}
	return 0, 0, false
}

// duration reads "PT1H30M" or "P2D". It is 0 if the text is something else.
func duration(text string) time.Duration {
	days, clock, _ := strings.Cut(strings.TrimPrefix(text, "P"), "T")
	length, _ := time.ParseDuration(strings.ToLower(clock))
	n, _ := strconv.Atoi(strings.TrimRight(days, "DW"))
	if strings.HasSuffix(days, "W") {
		n *= 7
	}
	return length + time.Duration(n)*24*time.Hour
}
