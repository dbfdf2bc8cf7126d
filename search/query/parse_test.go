package query

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
)

func tokyo() *time.Location { return time.FixedZone("JST", 9*60*60) }

func testNow() time.Time { return time.Date(2026, 5, 1, 12, 0, 0, 0, tokyo()) }

func text(field Field, words ...string) Text { return Text{Field: field, Words: words} }

func word(words ...string) Text { return text(Anywhere, words...) }

func prefix(field Field, words ...string) Text { return Text{Field: field, Words: words, Prefix: true} }

func mustParse(t *testing.T, input string) Query {
	t.Helper()
	q, err := Parse(input, testNow())
	if err != nil {
		t.Fatalf("Parse(%q): %v", input, err)
	}
	return q
}

func TestParse(t *testing.T) {
	const asTyped = "\x00"
	a, b, c := word("a"), word("b"), word("c")
	for _, test := range []struct {
		input, gmail string
		want         Node
	}{
		{"", asTyped, And{}},
		{"a b", asTyped, And{a, b}},
		{"a AND b", asTyped, And{a, b}},
		{"a b OR c", asTyped, And{a, Or{b, c}}},
		{"a OR b AND c", asTyped, And{Or{a, b}, c}},
		{"(a b) OR c", asTyped, Or{And{a, b}, c}},
		{"a | b", "a OR b", Or{a, b}},
		{"a or b", asTyped, And{a, word("or"), b}},
		{"{a b} -c", asTyped, And{Or{a, b}, Not{c}}},
		{"-(a OR b)", asTyped, Not{Or{a, b}}},
		{"-OR", asTyped, Not{word("or")}},
		{`"OR" "a (b"`, asTyped, And{word("or"), word("a", "b")}},
		{"+Café e-mail", asTyped, And{word("cafe"), word("e", "mail")}},
		{"--force", `"--force"`, word("force")},
		{"a & b", asTyped, And{a, b}},
		{"東京", asTyped, word("東", "京")},

		{"From:Ada@Example.com", "from:Ada@Example.com", text(From, "ada", "example", "com")},
		{"from: a b", "from:a b", And{text(From, "a"), b}},
		{"from: is:unread", `"from:" is:unread`, And{word("from"), HasLabel{mail.Unread}}},
		{"to:me subject:me", asTyped, And{Text{Field: To, Words: []string{"me"}, Me: true}, text(Subject, "me")}},
		{"subject:(a -b cc:c)", asTyped, And{text(Subject, "a"), Not{text(Subject, "b")}, text(Cc, "c")}},
		{"bcc:{a b}", asTyped, Or{text(Bcc, "a"), text(Bcc, "b")}},
		{"list:a deliveredto:b filename:c", asTyped, And{text(List, "a"), text(DeliveredTo, "b"), text(Filename, "c")}},
		{"rfc822msgid:<a@b>", asTyped, text(MessageID, "a", "b")},
		{"Foo:bar", asTyped, word("foo", "bar")},
		{`re:"a b"`, asTyped, word("re", "a", "b")},
		{"https://example.com/a", asTyped, word("https", "example", "com", "a")},

		{"subject:“a b”\u00a0c", `subject:"a b" c`, And{text(Subject, "a", "b"), c}},
		{"\ufeffa\r\n\tb\u200e\n", "a b", And{a, b}},
		{`a ("b c`, `a ("b c")`, And{a, word("b", "c")}},
		{"a) OR (b", "a (b)", And{a, b}},
		{"OR a OR OR b - () AND", "a OR b", Or{a, b}},

		{"IS:Read", "is:Read", Not{HasLabel{mail.Unread}}},
		{"label:inbox in:drafts", asTyped, And{HasLabel{mail.Inbox}, HasLabel{mail.Draft}}},
		{"in:anywhere", asTyped, And{}},
		{`label:"Work/Board Prep" in:x label:archive`, asTyped,
			And{NamedLabel{Name: "Work/Board Prep"}, NamedLabel{Name: "x"}, NamedLabel{Name: "archive"}}},
		{"category:primary category:Social", asTyped, And{HasLabel{"CATEGORY_PERSONAL"}, HasLabel{"CATEGORY_SOCIAL"}}},
		{"has:attachment has:nouserlabels", asTyped, And{HasAttachment{}, Not{HasUserLabel{}}}},
		{"larger:10M smaller:5kb size:7", asTyped, And{Size{Bytes: 10 << 20}, Size{Bytes: 5 << 10, Smaller: true}, Size{Bytes: 7}}},
	} {
		q := mustParse(t, test.input)
		if diff := cmp.Diff(test.want, q.Root); diff != "" {
			t.Errorf("%q (-want +got):\n%s", test.input, diff)
		}
		if test.gmail == asTyped {
			test.gmail = test.input
		}
		if q.Gmail() != test.gmail {
			t.Errorf("%q is sent as %q, want %q", test.input, q.Gmail(), test.gmail)
		}
	}
}

func TestParseTyping(t *testing.T) {
	a := word("a")
	from := func(month time.Month, day int) Node {
		return Received{From: time.Date(2026, month, day, 0, 0, 0, 0, tokyo())}
	}
	for input, want := range map[string]Node{
		"a bud":              And{a, prefix(Anywhere, "bud")},
		"a ":                 a,
		"a.":                 a,
		"+a":                 a,
		"-a":                 Not{a},
		"(a)":                a,
		`"a"`:                a,
		`"a bu`:              prefix(Anywhere, "a", "bu"),
		`"a `:                a,
		`a "`:                a,
		"a (":                a,
		"a -":                a,
		"a OR":               a,
		"a from:":            a,
		"a -from:":           a,
		"from: -a":           Not{a},
		"a from:@":           a,
		`a subject:"`:        a,
		"{a from:ad":         Or{a, prefix(From, "ad")},
		"from:me":            Text{Field: From, Words: []string{"me"}, Me: true},
		"is:unr":             HasLabel{mail.Unread},
		"-in:s":              Not{HasLabel{mail.Sent}},
		"has:a":              HasAttachment{},
		"a has:dr":           a,
		"has:drive":          Unsupported{"has:drive"},
		"is:unr ":            Unsupported{"is:unr"},
		"label:wo":           NamedLabel{Name: "wo", Prefix: true},
		"a after:20":         a,
		"a after:04/1":       a,
		"a after:16.04.20":   a,
		"after:2026":         from(1, 1),
		"after:2026/0":       from(1, 1),
		"after:2026-04-":     from(4, 1),
		"after:2026/04/1":    from(4, 1),
		"after:16.04.2026":   from(4, 16),
		"after:2026/13/45":   Unsupported{"after:2026/13/45"},
		"a newer_than:2":     a,
		"a larger:x":         a,
		"before:yesterday a": And{Unsupported{"before:yesterday"}, prefix(Anywhere, "a")},
	} {
		q, err := ParseTyping(input, testNow())
		if err != nil {
			t.Errorf("%q: %v", input, err)
		} else if diff := cmp.Diff(want, q.Root); diff != "" {
			t.Errorf("%q (-want +got):\n%s", input, diff)
		}
	}
}

func TestNoKeystrokeOfAGoodQueryIsRefused(t *testing.T) {
	const whole = `from:(ada@example.com OR "Kim L") -is:unread in:sent has:attachment category:social label:work ` +
		`{after:2026/04/16 before:16.04.2026 after:04/16/2026 before:1776294000} newer_than:12d larger:10M $5`
	for end := range len(whole) + 1 {
		q, err := ParseTyping(whole[:end], testNow())
		if err != nil || len(q.Unsupported()) > 0 {
			t.Errorf("%q: error %v, unsupported %q", whole[:end], err, q.Unsupported())
		}
	}
}

func TestUnsupportedTermsAreNamedAndStillSent(t *testing.T) {
	const input = "a AROUND 5 b -is:muted in:snoozed has:(drive attachment) has:drive category:purchases newer_than:2w larger:big 🎉"
	q := mustParse(t, input)
	want := []string{"AROUND 5", "is:muted", "in:snoozed", "has:drive", "category:purchases", "newer_than:2w", "larger:big", "🎉"}
	if diff := cmp.Diff(want, q.Unsupported()); diff != "" || q.Gmail() != input {
		t.Errorf("sent as %q; -want +got:\n%s", q.Gmail(), diff)
	}
}

func TestScope(t *testing.T) {
	for input, want := range map[string]mail.Scope{
		"trash":                {},
		`"in:trash"`:           {},
		"-in:trash -(is:spam)": {},
		"-in:anywhere":         {},
		"IN:Trash":             {Trash: true},
		"-(a -label:trash)":    {Trash: true},
		"a OR is:spam":         {Spam: true},
		"in:{trash spam}":      {Trash: true, Spam: true},
		"in:anywhere":          {Trash: true, Spam: true},
	} {
		if got := mustParse(t, input).Scope(); got != want {
			t.Errorf("%q has scope %+v, want %+v", input, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	mustParse(t, strings.Repeat("é", MaxLength))
	mustParse(t, strings.Repeat("-(", MaxDepth)+"a")
	mustParse(t, strings.Repeat("(a)", MaxDepth*2))
	for input, limit := range map[string]string{
		strings.Repeat("a", MaxLength+1):       "4000",
		strings.Repeat("(", 1<<20):             "4000",
		strings.Repeat("-{", MaxDepth+1) + "a": "20",
	} {
		for _, parse := range []func(string, time.Time) (Query, error){Parse, ParseTyping} {
			if _, err := parse(input, testNow()); !errors.Is(err, mail.ErrInvalid) || !strings.Contains(err.Error(), limit) {
				t.Errorf("%.12q…: got %v, want an error that names %s", input, err, limit)
			}
		}
	}
}

func TestJudge(t *testing.T) {
	known := []mail.Label{{ID: "Label_1", Name: "Work/Board Prep"}, {ID: "Label_2", Name: "Home"}}
	labels := mail.NewLabelSet(mail.Inbox, "Label_1")
	for input, want := range map[string]Verdict{
		"":                      Yes,
		"in:inbox is:read":      Yes,
		"in:archive":            No,
		"budget":                Maybe,
		"-budget in:inbox":      Maybe,
		"budget is:starred":     No,
		"budget OR in:inbox":    Yes,
		"budget OR is:unread":   Maybe,
		"label:work-board-prep": Yes,
		"label:HOME":            No,
		"label:new":             Maybe,
		"has:nouserlabels":      No,
		"is:muted":              Maybe,
	} {
		if got := mustParse(t, input).Judge(labels, known); got != want {
			t.Errorf("%q is judged %d, want %d", input, got, want)
		}
	}
}
