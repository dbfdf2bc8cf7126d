package query

import (
	"errors"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
)

func TestDatesAreLocalMidnight(t *testing.T) {
	day := time.Date(2026, 4, 16, 0, 0, 0, 0, tokyo())
	for _, form := range []string{"2026/04/16", "2026/4/16", "20260416", "2026-04-16", "16.04.2026", "16.4.2026", "04/16/2026", `"2026/04/16"`} {
		q := mustParse(t, "After:"+form+" before:"+form+" newer:("+form+") older:"+form)
		if want := "after:1776265200 before:1776265199 newer:(1776265200) older:1776265199"; q.Gmail() != want {
			t.Errorf("%s is sent as %q, want %q", form, q.Gmail(), want)
		}
		want := And{Received{From: day}, Received{Until: day}, Received{From: day}, Received{Until: day}}
		if diff := cmp.Diff(want, q.Root); diff != "" {
			t.Errorf("%s (-want +got):\n%s", form, diff)
		}
	}
}

func TestOtherTimes(t *testing.T) {
	ago := func(hours time.Duration) time.Time { return testNow().Add(-hours * time.Hour) }
	for input, want := range map[string]Received{
		"after:1776294000":     {From: time.Unix(1776294000, 0)},
		"before:1776294000":    {Until: time.Unix(1776294001, 0)},
		"after:1960/01/01":     {From: time.Date(1960, 1, 1, 0, 0, 0, 0, tokyo())},
		"newer_than:3h":        {From: ago(3)},
		"newer_than:2D":        {From: ago(2 * 24)},
		"older_than:1m":        {Until: ago(30 * 24)},
		"older_than:2y":        {Until: ago(2 * 365 * 24)},
		"older_than:99999999y": {Until: time.Unix(0, 0)},
	} {
		q := mustParse(t, input)
		if diff := cmp.Diff(want, q.Root); diff != "" || q.Gmail() != input {
			t.Errorf("%s is sent as %q; -want +got:\n%s", input, q.Gmail(), diff)
		}
	}
}

func TestDayWithoutAMidnightStartsAtTheClockChange(t *testing.T) {
	for name, day := range map[string]string{"America/Santiago": "2024-09-08", "Asia/Beirut": "2024-03-31"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		q, err := Parse("after:"+day, testNow().In(zone))
		if err != nil {
			t.Fatal(err)
		}
		if got := q.Root.(Received).From.Format(time.DateTime); got != day+" 01:00:00" {
			t.Errorf("in %s, %s starts at %s", name, day, got)
		}
	}
}

func TestImpossibleDateIsNamed(t *testing.T) {
	for _, date := range []string{
		"2026/13/45", "2026/02/29", "2026-04-31", "31.04.2026", "16/04/2026", "04/16/26", "2026/0", "2026/04/16/1",
		"yesterday", "-5", "1776294000000", "20261399", "202604", "26",
	} {
		_, err := Parse("a -(before:"+date+")", testNow())
		if !errors.Is(err, mail.ErrInvalid) || !strings.Contains(err.Error(), `"`+date+`"`) {
			t.Errorf("%s: got %v", date, err)
		}
	}
}
