package mailtext_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

func html(source string) mail.Body  { return mail.Body{Sections: []mail.Section{{HTML: source}}} }
func plain(source string) mail.Body { return mail.Body{Sections: []mail.Section{{Plain: source}}} }

func alternatives(text, markup string) mail.Body {
	return mail.Body{Sections: []mail.Section{{Plain: text, HTML: markup}}}
}

// example is a body and how it should read.
type example struct {
	name string
	body mail.Body
	want string
}

func check(t *testing.T, read func(mail.Body) string, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if diff := cmp.Diff(e.want, read(e.body)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func textOf(lines []mailtext.ScreenLine) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = strings.Repeat("| ", int(line.Quote)) + line.Margin() + line.Text()
	}
	return strings.Join(texts, "\n")
}

func wrappedTo(width int) func(mail.Body) string {
	return func(body mail.Body) string {
		return textOf(mailtext.Parse(body, mailtext.Options{}).Layout(mailtext.Frame{Width: width, Measure: width, Quotes: true}))
	}
}

func TestLineIsSafeForATerminal(t *testing.T) {
	const family, persian, scotland = "👨\u200d👩\u200d👧", "می\u200cخواهم", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
	for text, want := range map[string]string{
		"a\tb\rc\n d":                      "a b c d",
		"a\x1b[2Jb\x1b[1;31mc":             "abc",
		"a\x1b]0;title\x07b":               "a]0;titleb",
		"a\u009b2Jb\x00\x7f":               "a2Jb",
		"invoice\u202efdp.exe":             "invoicefdp.exe",
		"a\xffb":                           "a\ufffdb",
		"Sale\u034f\u200c\u00a0\u200b":     "Sale",
		"hidden\U000e0068\U000e0069 words": "hidden words",
		family:                             family,
		persian:                            persian,
		scotland:                           scotland,
	} {
		if got := mailtext.Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestControlCharactersGoAfterDecoding(t *testing.T) {
	check(t, mailtext.Text, []example{
		{"entities", html("a&#27;[2Jb&#x202e;c&#13;d&#9;e"), "abc d e"},
		{"description", html(`<img alt="a&#27;[2Jb cat">`), "[ab cat]"},
		{"preformatted", html("<pre>a&#27;[2J&#13;b\tc</pre>"), "a b     c"},
		{"plain", plain("a\x1b[2Jb\rc\u202e\n\td"), "ab c\n        d"},
		{"padding", html("Sale" + strings.Repeat("&#847;&zwnj;&nbsp;", 60)), "Sale"},
	})
}

func TestTheFullerAlternativeIsShown(t *testing.T) {
	const full = "The boiler will be serviced on Tuesday between nine and twelve."
	check(t, mailtext.Text, []example{
		{"blank text", alternatives(" \r\n", "<p>"+full), full},
		{"text points to the browser", alternatives("View this mail in your browser: https://example.com/v", "<p>"+full), full},
		{"blank HTML", alternatives(full, "<html><body><img src=x></body></html>"), full},
		{"HTML points to the browser", alternatives(full, `<a href="https://example.com/v">View in your browser</a>`), full},
		{"both are full", alternatives("*"+full+"*", "<b>"+full), full},
	})
	other := mailtext.Parse(alternatives("*Hello*", "<b>Hello"), mailtext.Options{OtherPart: true})
	if got := textOf(other.Layout(mailtext.Frame{Width: 80, Measure: 80})); got != "*Hello*" || other.FromHTML() || !other.Alternatives() {
		t.Errorf("the other part is %q", got)
	}
}

func TestWrapping(t *testing.T) {
	check(t, wrappedTo(20), []example{
		{"at spaces", plain("The ferry crosses the sound again"), "The ferry crosses\nthe sound again"},
		{"under a bullet", plain("- The ferry crosses the sound"), "- The ferry crosses\n  the sound"},
		{"inside a quote", plain("> The ferry crosses the sound"), "| The ferry crosses\n| the sound"},
		{"a long word", plain(strings.Repeat("x", 25)), strings.Repeat("x", 20) + "\nxxxxx"},
		{"no line starts with a full stop", plain("雨の匂いがしてきたよ。はい"), "雨の匂いがしてきた\nよ。はい"},
	})
	const broken = "The ferry crosses the sound again, after two winters in the dock\nand a long wait for its engine.\nKim"
	check(t, wrappedTo(60), []example{{"broken lines are joined where they do not fit", plain(broken),
		"The ferry crosses the sound again, after two winters in the\ndock and a long wait for its engine.\nKim"}})
	check(t, wrappedTo(70), []example{{"and kept where they do", plain(broken), broken}})
}

func TestPastALimitTheTextSaysSo(t *testing.T) {
	for name, c := range map[string]struct {
		body mail.Body
		want []string
	}{
		"bytes":   {plain("start " + strings.Repeat("x", mailtext.MaxBytes)), []string{"start", "The rest is left out"}},
		"lines":   {html("<pre>start" + strings.Repeat("\nx", 500_001)), []string{"start", "The rest is left out"}},
		"nodes":   {html("start" + strings.Repeat("<br>", 1_000_000)), []string{"start", "pieces of HTML"}},
		"nesting": {html(strings.Repeat("<div>", 2000) + "deep" + strings.Repeat("</div>", 2000) + "after"), []string{"deep", "after", "512 elements deep"}},
	} {
		text := mailtext.Text(c.body)
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s: the text lacks %q", name, want)
			}
		}
	}
}
