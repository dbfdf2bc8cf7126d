package mailtext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	maxEvents = 5
	maxGuests = 12
)

// component is a BEGIN and END pair of iCalendar (RFC 5545).
type component struct {
	name       string
	properties []property
	children   []*component
}

type property struct{ name, parameters, value string }

// invitationBlocks says what, when and where. The description is left out
// unless the invitation is alone, as the mail's own text repeats it.
func invitationBlocks(source string, zone *time.Location, alone bool) []block {
	calendar := parseCalendar(source)
	var blocks []block
	events := calendar.all("VEVENT")
	for _, event := range events[:min(len(events), maxEvents)] {
		organiser, attendees := "From: ", "Guests: "
		if method := strings.ToUpper(calendar.text("METHOD")); method == "REPLY" || method == "COUNTER" {
			organiser, attendees = "Organiser: ", "From: " // It is a guest who writes.
		}
		card := cardBlocks(eventTitle(calendar, event), []string{
			"What: " + event.text("SUMMARY"),
			"When: " + eventTime(calendar, event, zone),
			"Repeats: " + recurrence(calendar, event, zone),
			"Where: " + event.text("LOCATION"),
			"Join: " + cmp.Or(event.text("X-GOOGLE-CONFERENCE"), event.text("X-MICROSOFT-SKYPETEAMSMEETINGURL")),
			organiser + event.get("ORGANIZER").person(),
			attendees + guests(event),
			"Comment: " + event.text("COMMENT"),
		})
		card[0].gap = true
		blocks = append(blocks, card...)
		if description := plainBlocks(event.text("DESCRIPTION")); alone && len(description) > 0 {
			description[0].gap = true
			blocks = append(blocks, description...)
		}
	}
	if len(events) > maxEvents {
		blocks = append(blocks, noticeBlocks(fmt.Sprintf("The calendar file has %d events in all.", len(events)))...)
	}
	return blocks
}

func eventTitle(calendar, event *component) string {
	switch method := strings.ToUpper(calendar.text("METHOD")); {
	case method == "CANCEL" || strings.EqualFold(event.text("STATUS"), "CANCELLED"):
		return "Cancelled event"
	case method == "REPLY":
		return "Answer to an invitation"
	case method == "COUNTER":
		return "Proposed new time"
	case method == "REQUEST":
		return "Invitation"
	}
	return "Event"
}

func guests(event *component) string {
	var names []string
	for _, p := range event.properties {
		if p.name != "ATTENDEE" {
			continue
		}
		switch answer := strings.ToLower(p.parameter("PARTSTAT")); answer {
		case "accepted", "declined", "tentative":
			names = append(names, p.person()+" ("+answer+")")
		default:
			names = append(names, p.person())
		}
	}
	if len(names) > maxGuests {
		names = append(names[:maxGuests], fmt.Sprintf("and %d more", len(names)-maxGuests))
	}
	return strings.Join(names, ", ")
}

// parseCalendar returns the first calendar, which is empty if there is none.
func parseCalendar(source string) *component {
	unfold := strings.NewReplacer("\r\n ", "", "\r\n\t", "", "\n ", "", "\n\t", "")
	open := []*component{{}}
	for line := range strings.Lines(unfold.Replace(source)) {
		top := open[len(open)-1]
		switch p := parseProperty(strings.TrimRight(line, "\r\n")); {
		case p.name == "BEGIN":
			child := &component{name: strings.ToUpper(strings.TrimSpace(p.value))}
			top.children, open = append(top.children, child), append(open, child)
		case p.name == "END" && len(open) > 1:
			open = open[:len(open)-1]
		case p.value != "":
			top.properties = append(top.properties, p)
		}
	}
	if calendars := open[0].all("VCALENDAR"); len(calendars) > 0 {
		return calendars[0]
	}
	return open[0]
}

func parseProperty(line string) property {
	head, value := cutUnquoted(line, ':')
	name, parameters := cutUnquoted(head, ';')
	return property{name: strings.ToUpper(name), parameters: parameters, value: value}
}

func cutUnquoted(s string, separator byte) (before, after string) {
	quoted := false
	for i := range len(s) {
		if quoted = quoted != (s[i] == '"'); !quoted && s[i] == separator {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

func (c *component) all(name string) []*component {
	return slices.DeleteFunc(slices.Clone(c.children), func(child *component) bool { return child.name != name })
}

func (c *component) get(name string) property {
	if i := slices.IndexFunc(c.properties, func(p property) bool { return p.name == name }); i >= 0 {
		return c.properties[i]
	}
	return property{}
}

func (c *component) text(name string) string {
	value := c.get(name).value
	if !strings.Contains(value, `\`) {
		return value
	}
	return strings.NewReplacer(`\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";", `\\`, `\`).Replace(value)
}

func (p property) parameter(name string) string { return lookUp(p.parameters, name) }

// lookUp finds a value in "NAME=value;NAME=value".
func lookUp(list, name string) string {
	for list != "" {
		var pair string
		pair, list = cutUnquoted(list, ';')
		if key, value, _ := strings.Cut(pair, "="); strings.EqualFold(key, name) {
			return strings.Trim(value, `"`)
		}
	}
	return ""
}

func (p property) person() string {
	address := p.value
	if hasPrefixFold(address, "mailto:") {
		address = address[len("mailto:"):]
	}
	return cmp.Or(p.parameter("CN"), address)
}
