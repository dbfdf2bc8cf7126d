package theme_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"gskim/ui/theme"
)

func TestLinesAreExactAndCutBetweenGraphemes(t *testing.T) {
	graphemes := []string{"a", " ", "e\u0301", "🎉", "❤️", "👨‍👩‍👧‍👦", "日", "🇯🇵", "1️⃣"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		th := theme.For(colorprofile.ANSI256, theme.Dark, nil)
		th.Method = []ansi.Method{ansi.WcWidth, ansi.GraphemeWidth}[random.IntN(2)]
		text, whole := "", []string{""}
		for range random.IntN(12) {
			text += graphemes[random.IntN(len(graphemes))]
			whole = append(whole, text)
		}
		width := random.IntN(20)
		if cut := th.Cut(text, width); !slices.Contains(whole, strings.TrimSuffix(cut, "…")) {
			t.Fatalf("%q cut to %d is %q", text, width, cut)
		}
		line := th.Line(width).On(th.Cursor).Add(th.Accent, text).Right(th.Muted, text).String()
		if th.Width(line) != width {
			t.Fatalf("%q on a line of %d takes %d", text, width, th.Width(line))
		}
		panel := theme.Panel{Lines: []string{"xx"}, Width: 2}
		if over := th.Over([]string{line}, width, panel, image.Pt(width/3, 0))[0]; width >= 3 && th.Width(over) != width {
			t.Fatalf("a panel over %q makes it %d wide, not %d", line, th.Width(over), width)
		}
	}
}

func TestAMatchIsMarkedUpToTheCut(t *testing.T) {
	th := theme.For(colorprofile.ANSI256, theme.Mono, nil)
	mark := func(string) []theme.Span { return []theme.Span{{Start: 3, End: 9}} }
	got := th.Line(7).Marked(theme.Plain, "Q3 budget", 7, mark).String()
	if want := "Q3 " + th.Match.Render("bud") + "…"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownBackgroundIsNeverPaintedOver(t *testing.T) {
	if cursor := theme.For(colorprofile.ANSI256, theme.Auto, nil).Cursor; cursor != theme.Plain {
		t.Errorf("the cursor row has the background %q", cursor)
	}
	if theme.For(colorprofile.ANSI256, theme.Auto, color.White) != theme.For(colorprofile.ANSI256, theme.Light, nil) {
		t.Error("a white terminal does not get the light theme")
	}
}

func TestDatesAreLocalAndSayOnlyWhatTheirAgeNeeds(t *testing.T) {
	dates := theme.Dates{Now: time.Date(2026, 4, 16, 12, 0, 0, 0, time.FixedZone("Tokyo", 9*3600))}
	for stamp, want := range map[string][2]string{
		"2026-04-15T23:00:00Z": {"08:00", "08:00"},
		"2026-04-15T14:00:00Z": {"Apr 15", "Wed 23:00"},
		"2025-12-28T00:00:00Z": {"Dec 28", "Dec 28 09:00"},
		"2025-04-15T00:00:00Z": {"2025-04-15", "Apr 15, 2025"},
	} {
		when, _ := time.Parse(time.RFC3339, stamp)
		if got := [2]string{dates.Short(when), dates.Long(when)}; got != want {
			t.Errorf("%s: got %q, want %q", stamp, got, want)
		}
	}
}
