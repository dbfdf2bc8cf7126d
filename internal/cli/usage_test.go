//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestBadUsageExitsWith2AndAsksGmailNothing(t *testing.T) {
	w := newWorld(t)
	for command, says := range map[string]string{
		"search --jsno":               "unknown flag: --jsno",
		"search -json":                "two dashes: --json",
		"search -n 5":                 "unknown shorthand",
		"search --page-size":          "needs an argument",
		"search --page-size ten":      `"ten" for "--page-size" flag: it takes a whole number`,
		"search --json=x":             "true, false or no value",
		"search --page-size -1":       "-1",
		"search after:2026/13/45":     "2026/13/45",
		"search --page-token rubbish": "token",
		"after:2026/13/45":            "2026/13/45",
		"":                            "needs a terminal",
		"-from:kim":                   "gskim search",
		"serach kim":                  "Did you mean `gskim search`",
		"show":                        "one thread id",
		"show ../profile":             "../profile",
		"show 1a --offline --save-attachments out": "--offline",
		"archive":                               "name the threads",
		"archive -from:kim":                     "unknown shorthand",
		"archive 1a -":                          "not both",
		"archive --query from:kim budget --yes": "needs quotes",
		"archive --query=":                      "in:anywhere",
		"trash --query from:kim":                "--yes",
		"trash --yes --query \"\"":              "asks for nothing",
		"trash --yes --query subject:()":        "asks for nothing",
		"trash --yes --query OR":                "asks for nothing",
		"trash --yes --query a --query b":       "only once",
		"trash --account= 1a":                   "whole address",
		"trash is:unread":                       "--query",
		"show FMfcgzQXKWgTmCHVjRrmxLqKbvPzZdkl": "Gmail's web page",
		"search —offline":                       "typeset dash",
		"login --client a.json b.json":          "name the newest",
		"mark 1a":                               "gskim mark read",
		"label 1a":                              "--add",
		"undo 3":                                "no argument",
		"cache purge":                           "no argument",
		"completion csh":                        "bash",
		"login":                                 "Desktop app",
		"login --client missing.json":           "missing.json",
		"login --demo":                          "no sign-in",
		"mcp --http mail.example:8765":          "loopback",
	} {
		if result := w.expect(2, command, says); result.Stdout != "" {
			t.Errorf("gskim %s printed %q", command, result.Stdout)
		}
	}
	if calls := w.Gmail.Stats().Log; len(calls) > 0 {
		t.Errorf("Gmail got %v", calls)
	}
}

func TestBadSettingsExitWith2ButHelpStillWorks(t *testing.T) {
	w := newWorld(t)
	w.WriteFile("gskim/config.toml", "\ufefftheme = 'dark'\r\nquota = 'lots'\r\n")
	w.expect(2, "search", "config.toml", "line 2")
	w.expect(2, "doctor", "FAIL  config", "line 2")
	w.expect(0, "--help", "archive")
	w.expect(0, "version", "gskim ")

	w.Env["GSKIM_HOME"] = w.WriteFile("file", "")
	w.expect(2, "search", "GSKIM_HOME must be a folder")
}

func TestCompletion(t *testing.T) {
	w := signedOut(t)
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		w.expect(0, "completion "+shell, "__complete")
	}
	w.login()
	w.expect(0, "__complete mark un", "unread")
	w.expect(0, "__complete search --pa", "--page-size")
	w.expect(0, "__complete search --account m", "me@example.com")
}

func TestDemoKeepsNothingAndAsksNobody(t *testing.T) {
	w := newWorld(t)
	before := len(w.files(w.Dir))
	id := string(w.search("--demo", "in:inbox").Threads[0].ID)
	w.expect(0, "--demo show "+id, "From:")
	w.expect(0, "archive --demo "+id, "Archived 1 thread")
	w.expect(0, "--demo search in:inbox", id)
	w.expect(0, "--demo cache", "stores nothing")
	if after := w.files(w.Dir); len(after) != before || len(w.Gmail.Stats().Log) > 0 {
		t.Errorf("files: %v\ncalls: %v", after, w.Gmail.Stats().Log)
	}
}

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	w := newWorld(t)
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "commands.md"))
	w.must(err)
	offered := func(args ...string) (names []string) {
		for line := range strings.Lines(w.Output(append([]string{"__complete"}, args...)...)) {
			if name, _, described := strings.Cut(line, "\t"); described && !strings.HasSuffix(name, "help") {
				names = append(names, name)
			}
		}
		return names
	}
	commands := offered("")
	if len(commands) < 10 {
		t.Fatalf("found only the commands %v", commands)
	}
	for _, command := range commands {
		for _, name := range append(offered(command, "--"), command) {
			if !strings.Contains(string(manual), name) {
				t.Errorf("%s of %s is not in the manual", name, command)
			}
		}
	}
}
