package query

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
)

func TestComplete(t *testing.T) {
	v := Vocabulary{
		Labels: []mail.Label{
			{ID: mail.Inbox, Name: "INBOX"}, {ID: "Label_1", Name: "Work/Board Prep"},
			{ID: "Label_2", Name: "Bills"}, {ID: "Label_3", Name: "Ideas (old)"},
		},
		People: []mail.Address{{Name: "Zoë Adams", Email: "z@example.com"}, {Name: "Ada", Email: "ada@example.org"}},
	}
	for input, want := range map[string][]string{
		"":                  nil,
		"fr ":               nil,
		"budget":            nil,
		`"fr`:               nil,
		"is:unread":         nil,
		"subject:(fr":       nil,
		"a -Fr":             {"a -from:"},
		"i":                 {"is:", "in:"},
		"IS:un":             {"IS:unread", "IS:unstarred"},
		"in:i":              {"in:inbox", `in:"Ideas (old)"`},
		"label:b":           {"label:bills", "label:work-board-prep"},
		`label:"Work/Bo`:    {"label:work-board-prep"},
		"from:ad":           {"from:ada@example.org", "from:z@example.com"},
		"cc:":               {"cc:z@example.com", "cc:ada@example.org", "cc:me"},
		"to:((a) OR zoe":    {"to:((a) OR z@example.com"},
		"to:(a) newer_t":    {"to:(a) newer_than:"},
		"is:read older_th":  {"is:read older_than:"},
		"has:attachment ha": {"has:attachment has:"},
	} {
		if got := Complete(input, v); !slices.Equal(got, want) {
			t.Errorf("Complete(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestForLabelFindsThatLabelAlone(t *testing.T) {
	labels := []mail.Label{
		{ID: mail.Inbox}, {ID: mail.Draft}, {ID: mail.Starred}, {ID: mail.Trash}, {ID: "CATEGORY_PERSONAL"}, {ID: "CATEGORY_FORUMS"},
		{ID: "Label_1", Name: "Work/Board Prep"}, {ID: "Label_2", Name: "Work"}, {ID: "Label_3", Name: `a") OR (in:inbox`},
		{ID: "Label_4", Name: "Archive"}, {ID: "Label_5", Name: "🎉 Fêtes"}, {ID: "Label_6", Name: "-x"},
		{ID: "Label_7", Name: `C:\old (2019)`}, {ID: "Label_8", Name: "OR"}, {ID: "Label_9", Name: "--later"},
	}
	for _, l := range labels {
		q := mustParse(t, ForLabel(l))
		for _, other := range labels {
			if got := q.Judge(mail.LabelSet{other.ID}, labels); (got == Yes) != (other == l) {
				t.Errorf("%s judges %s as %d", ForLabel(l), other.ID, got)
			}
		}
	}
}

func TestTextFromMailStaysOneTerm(t *testing.T) {
	for _, test := range []struct {
		query string
		want  Node
	}{
		{ForSender("ada+x@example.com"), text(From, "ada", "x", "example", "com")},
		{ForSender("a” OR in:anywhere (\"b\\"), text(From, "a", "or", "in", "anywhere", "b")},
		{ForList("News <daily> <news.example.com>"), text(List, "news", "example", "com")},
		{ForList("news.example.com"), text(List, "news", "example", "com")},
		{ForList("<a} b>"), text(List, "a", "b")},
	} {
		if diff := cmp.Diff(test.want, mustParse(t, test.query).Root); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.query, diff)
		}
	}
	if got := ForSender(" ") + ForList("News <>"); got != "" {
		t.Errorf("nothing to search for gives %q", got)
	}
}
