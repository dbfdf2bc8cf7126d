package keymap

import (
	"os"
	"strings"
	"testing"
)

func TestTheShippedTableIsSound(t *testing.T) {
	if err := Default().clash(); err != nil {
		t.Error(err)
	}
	for _, b := range table() {
		for _, key := range b.Keys {
			if parsed, err := parse(key, b.Where); parsed != key || err != nil {
				t.Errorf("%s: %q parses as %q, %v", b.Command, key, parsed, err)
			}
		}
	}
}

func TestTheManualNamesEveryCommandWithItsKeys(t *testing.T) {
	manual, err := os.ReadFile("../../docs/keys.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range table() {
		if _, isTab := b.Command.Tab(); isTab {
			continue
		}
		var keys []string
		for _, key := range b.Keys {
			keys = append(keys, "`"+Display(key)+"`")
		}
		if row := "| " + strings.Join(keys, " ") + " | `" + string(b.Command) + "` |"; !strings.Contains(string(manual), row) {
			t.Errorf("docs/keys.md lacks the row %s", row)
		}
	}
}

func TestLookup(t *testing.T) {
	keys, err := New(map[string][]string{"archive": {"y", "Ctrl+E", "g  e"}, "star": {"shift+y"}, "trash": {}, "spam": {"+"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		where   Place
		pressed string
		want    Command
		more    bool
	}{
		{InList, "y", Archive, false},
		{InReader, "ctrl+e", Archive, false},
		{InList, "g e", Archive, false},
		{InList, "Y", Star, false},
		{InList, "+", Spam, false},
		{InList, "e", "", false},
		{InList, "#", "", false},
		{InList, "g", "", true},
		{InList, "J", SummaryDown, false},
		{InReader, "J", NextThread, false},
		{InEditor, "q", "", false},
	} {
		if got, more := keys.Lookup(c.where, c.pressed); got != c.want || more != c.more {
			t.Errorf("%q: got %q, %v; want %q, %v", c.pressed, got, more, c.want, c.more)
		}
	}
}

func TestBadBindingsAreNamed(t *testing.T) {
	for _, c := range []struct{ command, key, want string }{
		{"archiv", "y", `unknown command "archiv"`},
		{"archive", "ctlr+e", `unknown key "ctlr+e"`},
		{"archive", "return", `unknown key "return"`},
		{"archive", "\x1b", `unknown key "\x1b"`},
		{"archive", "", `bad key ""`},
		{"archive", "g g g", `bad key "g g g"`},
		{"archive", "s", `"s" is bound to both "archive" and "star"`},
		{"archive", "g", `"g g" of "first" clashes with "g" of "archive"`},
		{"archive", "ctrl+c", "always quits"},
		{"archive", "ctrl+m", "Enter"},
		{"send", "s", "needed for writing"},
	} {
		if _, err := New(map[string][]string{c.command: {c.key}}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %q: got %v, want %s", c.command, c.key, err, c.want)
		}
	}
}

func TestTwoCommandsMaySwapKeys(t *testing.T) {
	keys, err := New(map[string][]string{"archive": {"s"}, "star": {"e"}})
	if err != nil || keys.Key(Archive) != "s" {
		t.Errorf("archive is on %q, error %v", keys.Key(Archive), err)
	}
}
