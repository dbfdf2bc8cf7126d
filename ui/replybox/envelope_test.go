package replybox

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"gskim/search/mail"
	"gskim/ui/theme"
)

func people(n int) (list []mail.Address) {
	for i := range n {
		list = append(list, mail.Address{Name: "Some Body", Email: fmt.Sprintf("person%d@example.org", i)})
	}
	return list
}

func TestEveryRecipientIsShownOrCountedAndLeavesRoomToWrite(t *testing.T) {
	more := regexp.MustCompile(`\+(\d+) more`)
	for _, size := range [][2]int{{40, 9}, {80, 9}, {80, 13}, {200, 15}} {
		for _, n := range [][2]int{{1, 0}, {1, 3}, {1, 25}, {25, 0}, {25, 1}, {300, 300}} {
			b := New(true, "one\ntwo\nthree\nfour")
			b.Envelope = &mail.Outgoing{From: mail.Address{Email: "me@example.com"}, To: people(n[0]), Cc: people(n[1])}
			text := ansi.Strip(strings.Join(b.View(theme.Theme{}, size[0], size[1], 2, size[0]-2).Lines, "\n"))
			told := strings.Count(text, "person")
			for _, match := range more.FindAllStringSubmatch(text, -1) {
				hidden, _ := strconv.Atoi(match[1])
				told += hidden
			}
			if told != n[0]+n[1] || !strings.Contains(text, "From  me@example.com") || !strings.Contains(text, "one") || !strings.Contains(text, "four") {
				t.Errorf("%v recipients at %v:\n%s", n, size, text)
			}
		}
	}
}
