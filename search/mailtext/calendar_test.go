package mailtext_test

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

const outlookZone = "BEGIN:VTIMEZONE\nTZID:W. Europe Standard Time\n" +
	"BEGIN:STANDARD\nDTSTART:16010101T030000\nTZOFFSETTO:+0100\nRRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10\nEND:STANDARD\n" +
	"BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETTO:+0200\nRRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3\nEND:DAYLIGHT\nEND:VTIMEZONE\n"

func calendar(method, event string) string {
	return strings.ReplaceAll("BEGIN:VCALENDAR\nMETHOD:"+method+"\n"+outlookZone+"BEGIN:VEVENT\n"+event+"\nEND:VEVENT\nEND:VCALENDAR\n", "\n", "\r\n")
}

func invitation(source string) mail.Body {
	return mail.Body{Sections: []mail.Section{{Kind: mail.Invitation, Plain: source}}}
}

func inTokyo(body mail.Body) string {
	options := mailtext.Options{Zone: time.FixedZone("JST", 9*60*60)}
	return textOf(mailtext.Parse(body, options).Layout(mailtext.Frame{Width: 100, Measure: 100}))
}

func TestInvitationTimesAreLocal(t *testing.T) {
	var examples []example
	for name, c := range map[string]struct{ event, want string }{
		"UTC":               {"DTSTART:20270104T090000Z\nDTEND:20270104T093000Z", "Mon 4 Jan 2027, 18:00–18:30 JST"},
		"a named zone":      {"DTSTART;TZID=America/New_York:20270104T120000\nDURATION:PT1H", "Tue 5 Jan 2027, 02:00–03:00 JST"},
		"Outlook in winter": {"DTSTART;TZID=W. Europe Standard Time:20270327T100000", "Sat 27 Mar 2027, 18:00 JST"},
		"Outlook in summer": {`DTSTART;TZID="W. Europe Standard Time":20270328T100000`, "Sun 28 Mar 2027, 17:00 JST"},
		"an unknown zone":   {"DTSTART;TZID=Moon:20270104T100000", "Mon 4 Jan 2027, 10:00 (Moon)"},
		"past midnight":     {"DTSTART:20270104T140000Z\nDTEND:20270104T160000Z", "Mon 4 Jan 2027, 23:00 – Tue 5 Jan 2027, 01:00 JST"},
		"one day":           {"DTSTART;VALUE=DATE:20270104\nDTEND;VALUE=DATE:20270105", "Mon 4 Jan 2027, all day"},
		"Outlook's whole day": {"DTSTART;TZID=W. Europe Standard Time:20270104T000000\nDTEND;TZID=W. Europe Standard Time:20270105T000000\n" +
			"X-MICROSOFT-CDO-ALLDAYEVENT:TRUE", "Mon 4 Jan 2027, all day"},
		"several days": {"DTSTART;VALUE=DATE:20270104\nDTEND;VALUE=DATE:20270107", "Mon 4 Jan 2027 – Wed 6 Jan 2027"},
	} {
		examples = append(examples, example{name, invitation(calendar("PUBLISH", c.event)), "Event\nWhen: " + c.want})
	}
	check(t, inTokyo, examples)
}

func TestInvitationCard(t *testing.T) {
	check(t, inTokyo, []example{
		{"request", invitation(calendar("REQUEST", "SUMMARY:Plan\\, then\n  lunch\nLOCATION:Room 2\nDTSTART:20270104T200000Z\n"+
			"RRULE:FREQ=WEEKLY;BYDAY=MO,SA;COUNT=4\nORGANIZER;CN=\"Lee: Kim\":mailto:kim@example.com\n"+
			"ATTENDEE;PARTSTAT=ACCEPTED:mailto:ole@example.com\nDESCRIPTION:Bring\\nideas\nBEGIN:VALARM\nDESCRIPTION:Reminder\nEND:VALARM")),
			"Invitation\nWhat:    Plan, then lunch\nWhen:    Tue 5 Jan 2027, 05:00 JST\nRepeats: every week on Tue, Sun, 4 times\n" +
				"Where:   Room 2\nFrom:    Lee: Kim\nGuests:  ole@example.com (accepted)\n\nBring\nideas"},
		{"answer", invitation(calendar("REPLY", "ORGANIZER:mailto:kim@example.com\nATTENDEE;CN=Ole;PARTSTAT=DECLINED:mailto:o@example.com\nCOMMENT:Away\\, sorry")),
			"Answer to an invitation\nOrganiser: kim@example.com\nFrom:      Ole (declined)\nComment:   Away, sorry"},
		{"own rules under a known name", invitation(strings.ReplaceAll(calendar("PUBLISH", "DTSTART;TZID=UTC:20270704T100000"), "W. Europe Standard Time", "UTC")),
			"Event\nWhen: Sun 4 Jul 2027, 17:00 JST"},
		{"cancellation", invitation(calendar("CANCEL", "SUMMARY:Plan")), "Cancelled event\nWhat: Plan"},
	})
}

func TestRepeatsAreInTheUsersDays(t *testing.T) {
	const morning, evening = "DTSTART;TZID=Asia/Tokyo:20270112T080000", "DTSTART;TZID=America/New_York:20270112T180000"
	for _, c := range []struct{ start, rule, want string }{
		{morning, "MONTHLY;BYDAY=2TU", "every month on the second Tue"},
		{morning, "MONTHLY;BYDAY=MO,TU;BYSETPOS=-1", "every month on the last Mon/Tue"},
		{morning, "YEARLY;BYDAY=2TU;BYMONTH=1", "every year on the second Tue of Jan"},
		{evening, "MONTHLY;BYDAY=2TU", "every month on the day after the second Tue"},
		{morning, "DAILY;UNTIL=20270119T230000Z", "every day, until Wed 20 Jan 2027"},
		{morning, "DAILY;UNTIL=20270119T225959Z", "every day, until Tue 19 Jan 2027"},
		{evening, "DAILY;UNTIL=20270119", "every day, until Wed 20 Jan 2027"},
		{"DTSTART;VALUE=DATE:20270112", "DAILY;UNTIL=20270119", "every day, until Tue 19 Jan 2027"},
	} {
		if got := inTokyo(invitation(calendar("PUBLISH", c.start+"\nRRULE:FREQ="+c.rule))); !strings.HasSuffix(got, "Repeats: "+c.want) {
			t.Errorf("%s reads:\n%s", c.rule, got)
		}
	}
}
