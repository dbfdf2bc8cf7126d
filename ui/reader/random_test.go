package reader_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/ui/keymap"
)

func TestAnyKeysAtAnySizeFillTheScreenExactly(t *testing.T) {
	mails := thread(
		mail.Section{Plain: numbered("日本語 ❤️ 👨\u200d👩\u200d👧 line %d\n", 30) + "-- \nKim\n\nKim wrote:\n>>> old \x1b[2J\r"},
		mail.Section{},
		mail.Section{Plain: "poor", HTML: numbered(`<h1>Line</h1><table><tr><th>a<th>b<tr><td><a href="https://example.com">line %d</a><td>語</table>`, 9)},
		mail.Section{Kind: mail.Enclosure, Plain: "Forwarded message\nFrom: kim@example.com"},
		mail.Section{Plain: strings.Repeat("a line that was broken by the sender's program at the margin\n", 9)},
	)
	mails.Messages[0].Subject = strings.Repeat("🎉 日本語 ", 30)
	mails.Messages[2].Body.Attachments = []mail.Attachment{{Filename: strings.Repeat("語", 90)}}
	commands := []keymap.Command{
		keymap.Down, keymap.Up, keymap.PageDown, keymap.PageUp, keymap.First, keymap.Last, keymap.NextMessage, keymap.PreviousMessage,
		keymap.PreviousMatch, keymap.ToggleMessage, keymap.ExpandAll, keymap.CollapseAll, keymap.Quotes, keymap.Alternative,
	}
	random := rand.New(rand.NewPCG(1, 2))
	width, height := 80, 24
	p := open(mails, width, height)
	for step := range 5000 {
		switch random.IntN(10) {
		case 0:
			width, height = random.IntN(130), random.IntN(30)
			p.SetSize(width, height)
		case 1:
			p.Find([]string{"", "line", "old", "語", "nowhere", "margin a"}[random.IntN(6)])
		case 2:
			p.Click(random.IntN(130), random.IntN(30))
		case 3:
			p.SetThread(mail.Thread{Messages: mails.Messages[random.IntN(2) : 1+random.IntN(5)]})
		default:
			p.Do(commands[random.IntN(len(commands))])
		}
		if status := p.Status(); len(p.View()) != height {
			t.Fatalf("step %d, at %q: %d lines, want %d", step, status, len(p.View()), height)
		}
		for _, line := range p.View() {
			if ansi.WcWidth.StringWidth(line) != width || strings.Contains(line, "\x1b[2J") || strings.Contains(line, "\r") {
				t.Fatalf("step %d: %q is not %d clean columns", step, line, width)
			}
		}
	}
}
