package auth

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gskim/search/mail"
)

const desktopClient = `{"installed": {"client_id": "id", "client_secret": "secret",
"auth_uri": "https://accounts.example/auth", "token_uri": "https://accounts.example/token"}}`

func readClientText(t *testing.T, text string) (Client, error) {
	path := filepath.Join(t.TempDir(), "client.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadClient(path)
}

func TestClientFileIsReadHoweverItWasSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(desktopClient)
	if err != nil {
		t.Fatal(err)
	}
	want := Client{ID: "id", Secret: "secret", AuthURL: "https://accounts.example/auth", TokenURL: "https://accounts.example/token"}
	for name, text := range map[string]string{
		"plain":   desktopClient,
		"Notepad": "\ufeff" + strings.ReplaceAll(desktopClient, "\n", "\r\n"),
		"UTF-16":  wide,
	} {
		if got, err := readClientText(t, text); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestWrongClientFileNamesCauseAndFix(t *testing.T) {
	for cause, text := range map[string]string{
		"Web application":    strings.Replace(desktopClient, "installed", "web", 1),
		"service account":    `{"type": "service_account"}`,
		`no "installed"`:     `{}`,
		"not a client file":  "<html>",
		"no client_secret":   strings.Replace(desktopClient, `"secret"`, `""`, 1),
		"no client_id":       strings.Replace(desktopClient, `"id"`, `""`, 1),
		"token_uri that is":  strings.Replace(desktopClient, "https://accounts.example/token", "http://accounts.example/token", 1),
		"auth_uri that is":   strings.Replace(desktopClient, "https://accounts.example/auth", "file:///auth", 1),
		"far too large to b": strings.Repeat(" ", maxClientFile) + desktopClient,
	} {
		_, err := readClientText(t, text)
		wantError(t, err, mail.ErrInvalid, "client.json", cause, "Desktop app")
	}
	_, err := ReadClient(filepath.Join(t.TempDir(), "missing.json"))
	wantError(t, err, mail.ErrInvalid, "missing.json")
}

func TestSafeURL(t *testing.T) {
	for address, want := range map[string]bool{
		"https://mail.example/":            true,
		"http://127.0.0.1:8025":            true,
		"http://[::1]:8025/":               true,
		"http://localhost/":                true,
		"http://mail.example/":             false,
		"http://127.0.0.1.mail.example/":   false,
		"http://localhost@mail.example/":   false,
		"https://me:password@mail.example": false,
		"mail.example":                     false,
		"https://":                         false,
	} {
		if got := SafeURL(address); got != want {
			t.Errorf("SafeURL(%q) = %v", address, got)
		}
	}
}
