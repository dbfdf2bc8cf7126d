//go:build unix

package cli_test

import (
	"path/filepath"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
)

func TestFirstRunLeadsFromTheClientFileToTheInbox(t *testing.T) {
	w := signedOut(t)
	w.deliver("Hello there")
	w.WriteFile("gskim/config.toml", "download_dir = '~/Downloads'")
	screen := w.Start()
	screen.See("Desktop app", "try the demo")
	screen.Press("enter")
	screen.See("no client_secret")

	w.WriteFile(filepath.Join("Downloads", "client_secret_1.json"), string(fakegmail.ClientFile(w.URL)))
	screen.Press("enter")
	ptytest.Until(t, "the consent page to be opened", func() bool { return len(w.Opened()) > 0 })
	w.visit(w.Opened()[0])
	screen.See("Signed in as", "Press Enter")
	screen.Press("enter")
	screen.See("Hello there")
	screen.Press("q")
	if status := screen.Wait(); status != 0 || !screen.Restored() {
		t.Errorf("exit code %d, terminal restored: %v", status, screen.Restored())
	}
}

func TestFirstRunOffersTheDemoAndKeepsNothing(t *testing.T) {
	w := signedOut(t)
	screen := w.Start()
	screen.See("try the demo")
	screen.Press("d")
	screen.See("Inbox", "Starred")
	screen.Press("q")
	if status, kept := screen.Wait(), w.files(w.Home()); status != 0 || len(kept) > 0 {
		t.Errorf("exit code %d, files %v", status, kept)
	}
}
