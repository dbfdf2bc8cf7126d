//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
)

func TestDoctorFindsEachFaultAndGivesNothingAway(t *testing.T) {
	w := signedOut(t)
	var all strings.Builder
	examine := func(status int, phrases ...string) {
		t.Helper()
		result := w.expect(status, "doctor", phrases...)
		all.WriteString(result.Stdout + result.Stderr)
	}
	examine(3, "FAIL  client", "gskim login --help")

	w.deliver("Confidential")
	w.login()
	w.expect(0, "sync")
	examine(0, "ok    config", "ok    client", "ok    token", "ok    scopes", "ok    API", "ok    clock", "ok    cache")

	w.Gmail.Fail(fakegmail.Fault{Status: 403, Reason: "accessNotConfigured", Message: "Not used in project 987654. Visit https://console.example/api?project=987654"})
	examine(1, "FAIL  API", "https://console.example/api")

	w.Gmail.SetOffline(true)
	examine(4, "FAIL  API", "network", "ok    cache")
	w.Gmail.SetOffline(false)

	signIns := filepath.Join(w.Home(), "data", "sign-ins.json")
	w.must(os.Chmod(signIns, 0o644))
	examine(1, "FAIL  token", "chmod 600")
	w.must(os.Chmod(signIns, 0o600))

	w.Gmail.Set(func(s *fakegmail.Settings) { s.Now = func() time.Time { return time.Now().Add(-30 * time.Minute) } })
	examine(1, "FAIL  clock", "automatic time")

	w.Gmail.RevokeGrants()
	for path := range w.files(filepath.Join(w.Home(), "cache")) {
		if strings.HasSuffix(path, ".db") {
			w.must(os.WriteFile(path, []byte(strings.Repeat("rubbish ", 1000)), 0o600))
		}
	}
	examine(3, "FAIL  token", "gskim login", "FAIL  cache")

	for _, secret := range []string{"me@", w.Dir, fakegmail.ClientID, fakegmail.ClientSecret, "access-", "refresh-", "987654", "Confidential"} {
		if strings.Contains(all.String(), secret) {
			t.Errorf("doctor showed %q:\n%s", secret, all.String())
		}
	}
}
