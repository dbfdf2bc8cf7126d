//go:build unix

package ui_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"gskim/internal/fakegmail"
)

func TestReading(t *testing.T) {
	j := prepare(t, 2)
	j.Gmail.Deliver(fakegmail.Mail{
		Thread: j.refs[0].Thread, Subject: "Re: Topic 01", Snippet: "Agreed",
		Text: "Agreed." + strings.Repeat("\nFiller", 60) + "\nThe needle.\n\nOn Monday, Robin wrote:\n> Quoted once\n> and twice\n> and thrice",
	})
	j.roomy()
	j.keys("enter")
	j.See("text of number 01", "Agreed.")
	j.gmailHas("is:unread", 2)
	j.lacks("needle")
	j.Type("/needle\r")
	j.See("The needle.")
	j.lacks("Quoted once")
	j.keys("esc Q G")
	j.See("Quoted once")
	j.keys("J")
	j.See("text of number 02")
	j.keys("J")
	j.See("No older thread")
	j.keys("z")
	j.See("Nothing to undo")
	j.keys("O")
	j.opened("#all/" + string(j.refs[1].Thread))
	j.keys("c")
	j.opened("view=cm")
	j.keys("e")
	j.on("Topic 01")
	j.gmailHas("in:inbox", 1)
}

func TestLinksOpenAndCopyWhole(t *testing.T) {
	j := prepare(t, 0)
	long := "https://files.example.org/" + strings.Repeat("abcdefghij", 30)
	j.Gmail.Deliver(fakegmail.Mail{
		Subject: "Links", Text: "Download",
		HTML: `<a href="` + long + `">Download</a> <a href="javascript:alert(1)">Script</a> <a href="https://other.example/">bank.example</a>`,
	})
	j.roomy()
	j.keys("L")
	j.See("files.example.org", "other.example")
	j.lacks("javascript")
	j.keys("enter")
	j.opened(long)
	j.keys("L")
	j.See("other.example")
	j.keys("ctrl+y")
	j.WaitFor("the link on the clipboard", func(string) bool { return strings.Contains(j.Screen.Output(), ansi.SetSystemClipboard(long)) })
}

func TestAttachmentsAreSavedAndOnlySafeOnesOpened(t *testing.T) {
	j := prepare(t, 0)
	folder := filepath.Join(j.Dir, "saved")
	j.WriteFile("gskim/config.toml", "download_dir = '"+folder+"'")
	j.Gmail.Deliver(fakegmail.Mail{Subject: "Files", Text: "Attached", Attachments: []fakegmail.Attachment{
		{Name: "bill.pdf", Type: "application/pdf", Data: "%PDF-1.4 bill"}, {Name: "../run.sh", Data: "#!/bin/sh"},
	}})
	j.roomy()
	for _, step := range [][2]string{{"ctrl+a", "Saved 2 files"}, {"down ctrl+o", "Only PDFs"}, {"ctrl+o", ".pdf"}} {
		j.keys("A")
		j.See("Ctrl+a save all", "run.sh")
		j.keys(step[0])
		j.Lose("Ctrl+a save all")
		j.See(step[1])
	}
	j.opened(".pdf")
	files, _ := os.ReadDir(folder)
	if bill, _ := os.ReadFile(filepath.Join(folder, "bill.pdf")); len(files) != 4 || string(bill) != "%PDF-1.4 bill" || len(j.Opened()) != 1 {
		t.Errorf("saved %v with the bill %q, and opened %q", files, bill, j.Opened())
	}
}
