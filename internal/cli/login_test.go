//go:build unix

package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
)

func TestLoginOpensTheBrowserAndNeedsNoStdin(t *testing.T) {
	w := signedOut(t)
	w.deliver("hello")
	w.expect(3, "search", "gskim login", "--demo")

	login := w.spawn("login", "--client", w.ClientFile())
	w.must(login.stdin.Close())
	ptytest.Until(t, "the consent page to be opened", func() bool { return len(w.Opened()) > 0 })
	w.visit(w.Opened()[0])
	if result := login.expect(0, "not verified", "Signed in as me@example.com"); result.Stdout != "" {
		t.Errorf("login printed %q", result.Stdout)
	}
	w.wantSubjects("hello")
	for path, mode := range w.files(w.Home()) {
		if mode&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, mode)
		}
	}
}

func TestLoginWithNoBrowserKeyringOrDBus(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere this would use the real keychain")
	}
	w := signedOut(t)
	w.deliver("hello")
	delete(w.Env, "GSKIM_HOME")
	w.Env["PATH"] = t.TempDir()
	w.Env["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=" + filepath.Join(w.Dir, "no-bus")

	login := w.spawn("login", "--client", w.ClientFile())
	answer := w.consent(login.await(consentPattern))
	_, err := io.WriteString(login.stdin, "\noops\n"+answer+"\n")
	w.must(err)
	login.expect(0, "Still waiting", filepath.Join(w.Dir, ".local/share/gskim"))
	w.wantSubjects("hello")
	w.expect(0, "cache", filepath.Join(w.Dir, ".cache/gskim"))
}

func TestDeadSignInIsRenewedWithCacheAndWaitingChangesKept(t *testing.T) {
	w := signedOut(t)
	id := string(w.deliver("one", "two")[0].Thread)
	w.login()
	w.expect(0, "sync")
	w.Gmail.SetOffline(true)
	w.expect(4, "archive "+id)
	w.Gmail.SetOffline(false)
	w.Gmail.RevokeGrants()
	w.expect(3, "sync", "expired", "gskim login", "saved for later")
	w.wantSubjects("two", "--offline", "in:inbox")

	w.startLogin().expect(0)
	w.Gmail.ResetStats()
	w.expect(0, "sync")
	w.wantInGmail("in:inbox", 1)
	if fetched := w.Gmail.Stats().Fetched; len(fetched) > 0 {
		t.Errorf("fetched again: %v", fetched)
	}
}

func TestLoginFailuresNameCauseAndFix(t *testing.T) {
	w := signedOut(t)
	w.expect(2, "login --client "+w.WriteFile("web.json", `{"web": {}}`), "Web application", "Desktop app")
	w.Gmail.Fail(fakegmail.Fault{Method: fakegmail.GetProfile, Status: 403, Reason: "accessNotConfigured", Message: "Visit https://console.example/enable"})
	w.startLogin("--client", w.ClientFile()).expect(1, "not enabled", "https://console.example/enable")
	w.startLogin("--account", "kim@example.com").expect(3, "not as kim@example.com")
	w.Gmail.Set(func(s *fakegmail.Settings) { s.Consent = fakegmail.Untick })
	w.startLogin().expect(3, "tick the box")
	w.expect(3, "search")
}

func TestReadOnlySignInChangesNothing(t *testing.T) {
	w := signedOut(t)
	id := string(w.deliver("one")[0].Thread)
	w.login("--read-only")
	w.expect(0, "accounts", "read-only")
	w.expect(3, "archive "+id, "read-only")
	w.expect(0, "archive --dry-run "+id, "1 thread")
	w.expect(0, "sync")
	w.expect(0, "cache", "0 waiting changes")
}

func TestAccountsShareNothing(t *testing.T) {
	w := signedOut(t)
	w.deliver("private")
	w.login()
	w.expect(0, "sync")
	w.become("work@example.com")
	w.login()

	rows := strings.Split(w.Output("accounts"), "\n")
	if len(rows) != 3 || !strings.HasPrefix(rows[0], "me@example.com\t") || !strings.HasSuffix(rows[0], "\tdefault") {
		t.Errorf("got %q", rows)
	}
	w.wantSubjects("private", "--offline")
	w.wantSubjects("", "--offline", "--account", "Work@example.com")
	w.expect(3, "search --account kim@example.com", "not signed in")

	w.WriteFile("gskim/config.toml", "account = 'work@example.com'")
	w.wantSubjects("", "--offline")
	w.expect(0, "logout", "work@example.com")
	w.wantSubjects("private", "--offline", "--account", "me@example.com")
}

func TestStoredSignInIsNotSentToAnotherEndpoint(t *testing.T) {
	w := signedOut(t)
	w.login()
	other := ptytest.NewWorld(t)
	w.Env["GSKIM_ENDPOINT"] = other.URL
	w.expect(3, "search", "was made for "+w.URL)
	if calls := other.Gmail.Stats().Log; len(calls) > 0 {
		t.Errorf("the other endpoint got %v", calls)
	}
}

func TestAccessTokenMustBeValidAndTheNamedAccounts(t *testing.T) {
	w := newWorld(t)
	w.deliver("one")
	for range 2 { // Gmail tells the first time, and the token's hash the second.
		w.expect(2, "trash --query one --yes --account kim@example.com", "belongs to me@example.com")
	}
	w.wantInGmail("in:inbox", 1)
	w.Env["GSKIM_ACCESS_TOKEN"] = "expired"
	w.expect(3, "search", "GSKIM_ACCESS_TOKEN")
}

func TestLogoutDropsWaitingChangesOnlyIfAsked(t *testing.T) {
	w := signedOut(t)
	id := string(w.deliver("one")[0].Thread)
	w.login()
	w.expect(0, "sync")
	w.Gmail.SetOffline(true)
	w.expect(4, "archive "+id)
	w.check("logout", w.Pipe("y\n", "logout"), 2, "1 waiting change", "--yes")

	for _, c := range []struct {
		answer string
		status int
	}{{"\r", 2}, {"y\r", 0}} {
		w.expect(0, "cache", "1 waiting change")
		screen := w.Start("logout")
		screen.See("[y/N]")
		screen.Type(c.answer)
		if status := screen.Wait(); status != c.status {
			t.Fatalf("the answer %q gave the exit code %d", c.answer, status)
		}
	}
	for path := range w.files(w.Home()) {
		if strings.Contains(path, fakegmail.Address) {
			t.Errorf("%s is left", path)
		}
	}
	w.expect(3, "search --offline")
	w.Gmail.SetOffline(false)
	w.startLogin().expect(0)
}

func TestAccessTokenWorksBesideUnfitSignIns(t *testing.T) {
	w := newWorld(t)
	w.deliver("one")
	const newer = `{"version": 2}`
	path := w.WriteFile("gskim/data/sign-ins.json", newer)
	w.expect(0, "search", "one", "newer gskim")
	if kept, err := os.ReadFile(path); string(kept) != newer {
		t.Errorf("the file is now %q, %v", kept, err)
	}
	w.WriteFile("gskim/data/sign-ins.json", "rubbish")
	w.expect(0, "search", "one", "set aside as "+path)
}
