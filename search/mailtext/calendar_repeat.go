package mailtext

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// maxWeekdays is all that a month can have.
const maxWeekdays = 35

// recurrence puts an event's rule into words, with its days as the user has them.
func recurrence(calendar, event *component, zone *time.Location) string {
	rule := event.get("RRULE").value
	var unit string
	switch frequency := strings.ToLower(lookUp(rule, "FREQ")); frequency {
	case "daily":
		unit = "day"
	case "weekly", "monthly", "yearly":
		unit = strings.TrimSuffix(frequency, "ly")
	default:
		return frequency
	}
	text := "every " + unit
	if interval, _ := strconv.Atoi(lookUp(rule, "INTERVAL")); interval > 1 {
		text = "every " + strconv.Itoa(interval) + " " + unit + "s"
	}
	if days := weekdays(rule, dayShift(calendar, event, zone)); days != "" {
		text += " on " + days
		if month, err := time.Parse("1", lookUp(rule, "BYMONTH")); err == nil {
			text += " of " + month.Format("Jan")
		}
	}
	if count := lookUp(rule, "COUNT"); count != "" {
		text += ", " + count + " times"
	}
	if last := lastDay(calendar, event, lookUp(rule, "UNTIL"), zone); !last.IsZero() {
		text += ", until " + last.Format(shownDate)
	}
	return text
}

// dayShift is how many days of the week later the event starts for the user
// than in the zone that it is written in.
func dayShift(calendar, event *component, zone *time.Location) time.Weekday {
	from := event.get("DTSTART")
	written, err := writtenDate(from.value)
	start, _ := moment(calendar, from, zone)
	if err != nil || start.IsZero() || isAllDay(event) {
		return 0
	}
	return (start.Weekday() - written.Weekday() + 7) % 7
}

// weekdays gives "Mon, Thu" or "the second Tue". The day before a second Tuesday
// is not always a second Monday, so that shift is spelled out.
func weekdays(rule string, shift time.Weekday) string {
	// Outlook gives the number apart, and then it picks one of all the days.
	position, _ := strconv.Atoi(lookUp(rule, "BYSETPOS"))
	var days []string
	for _, name := range strings.SplitN(lookUp(rule, "BYDAY"), ",", maxWeekdays) {
		switch week, day, ok := parseWeekday(name); {
		case !ok:
		case week == 0 && position == 0:
			days = append(days, ((day + shift) % 7).String()[:3])
		case position != 0 && len(days) > 0:
			days[0] += "/" + day.String()[:3]
		default:
			days = append(days, shifted(shift)+"the "+ordinal(cmp.Or(week, position))+" "+day.String()[:3])
		}
	}
	return strings.Join(days, ", ")
}

func shifted(shift time.Weekday) string {
	switch {
	case shift == 0:
		return ""
	case shift < 4:
		return "the day after "
	}
	return "the day before "
}

// ordinal counts from the end if n is negative.
func ordinal(n int) string {
	names := [...]string{"first", "second", "third", "fourth", "fifth"}
	switch {
	case n == -1:
		return "last"
	case n > 0 && n <= len(names):
		return names[n-1]
	case n < 0 && n >= -len(names):
		return names[-n-1] + " last"
	}
	return "no. " + strconv.Itoa(n)
}

// lastDay is the user's last day on which the event can start, or zero. A rule
// ends at a moment in UTC, which is often on the next day.
func lastDay(calendar, event *component, until string, zone *time.Location) time.Time {
	day, err := writtenDate(until)
	if err != nil {
		return time.Time{}
	}
	from := event.get("DTSTART")
	_, clock, _ := strings.Cut(from.value, "T")
	limit, _ := moment(calendar, property{parameters: from.parameters, value: until}, zone)
	for later := 1; later >= -2; later-- {
		candidate := day.AddDate(0, 0, later)
		from.value = candidate.Format(calendarDate) + "T" + clock
		start, _ := moment(calendar, from, zone)
		if start.IsZero() || start.After(limit) && (!limit.IsZero() || later > 0) {
			continue
		}
		if isAllDay(event) {
			return candidate
		}
		return start
	}
	return day
}
