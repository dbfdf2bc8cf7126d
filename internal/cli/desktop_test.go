//go:build unix

package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gskim/search/mail"
)

func TestOnlyWebAndMailLinksAreOpened(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	env := map[string]string{}
	openURL := (&app{Process: Process{Getenv: func(name string) string { return env[name] }}}).openURL
	for _, link := range []string{"file:///notes.txt", "javascript:void(0)", "--help", "notes.txt", " https://example.com", "https://example.com/\n"} {
		if err := openURL(link); !errors.Is(err, mail.ErrInvalid) {
			t.Errorf("%q: got %v", link, err)
		}
	}
	for _, link := range []string{"https://example.com/?a=1&b", "HTTP://example.com", "mailto:kim@example.org"} {
		if err := openURL(link); !errors.Is(err, exec.ErrNotFound) {
			t.Errorf("%q: got %v, want a look for an opener", link, err)
		}
	}
	env["SSH_CONNECTION"] = "set"
	if err := openURL("https://example.com"); err == nil || errors.Is(err, exec.ErrNotFound) {
		t.Errorf("over SSH with no display: got %v, want no look for an opener", err)
	}
}

func TestNoTextBrowserIsStartedOnAConsole(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	if err := os.WriteFile(filepath.Join(dir, "www-browser"), []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	err := (&app{Process: Process{Getenv: func(string) string { return "" }}}).openURL("https://example.com")
	if err == nil || !strings.Contains(err.Error(), "no display") {
		t.Errorf("got %v", err)
	}
}

func TestEditorTakesShellWordsAndThePathStaysOneArgument(t *testing.T) {
	command := editor(func(name string) string {
		return map[string]string{"VISUAL": `printf '%s|' "a b"`, "EDITOR": "false"}[name]
	})
	output, err := exec.Command(command[0], append(command[1:], "my $HOME; file")...).Output()
	if err != nil || string(output) != "a b|my $HOME; file|" {
		t.Errorf("got %q, %v", output, err)
	}
}
