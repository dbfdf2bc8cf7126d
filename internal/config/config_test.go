package config

import (
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/theme"
)

//go:embed testdata/config-v1.toml
var sample string

// load takes variables as name=value.
func load(t *testing.T, text string, variables ...string) (Settings, error) {
	t.Helper()
	env := map[string]string{"GSKIM_HOME": t.TempDir()}
	if text != "" {
		if err := os.WriteFile(filepath.Join(env["GSKIM_HOME"], "config.toml"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	return Load(func(name string) string { return env[name] })
}

func TestDefaultsNeedNoFileAndCreateNothing(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	s, err := load(t, "", "GSKIM_HOME="+home)
	if err != nil || s.Quota != DefaultQuota || s.Endpoint != GoogleEndpoint || !s.Paths.OwnHome {
		t.Errorf("got %+v, %v", s, err)
	}
	if _, err := os.Stat(home); err == nil {
		t.Error("the home was made")
	}
}

func TestFileIsReadHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(sample, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	want := Settings{
		Endpoint: GoogleEndpoint, Account: "work@example.com", Quota: 3000, Theme: theme.Light, DateFormat: "2 Jan 15:04",
		Downloads: filepath.Join(xdg.Home, "Mail"),
		Views:     []View{{Name: "Café", Query: "label:receipts newer_than:30d"}},
		Keys:      map[string][]string{"archive": {"y", "ctrl+e"}, "star": {"ctrl+t"}, "spam": nil},
	}
	for name, text := range map[string]string{
		"plain": sample, "Notepad": "\ufeff" + windows, "UTF-16": wide,
		"no version":      strings.Replace(sample, "version = 1", "", 1),
		"from a web page": strings.ReplaceAll(sample, " ", "\u00a0"),
		"capitals":        strings.Replace(sample, "light", "Light", 1),
	} {
		got, err := load(t, text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		want.Paths = got.Paths
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if keys, err := got.Keymap(); err != nil || keys.Key(keymap.Archive) != "y" {
			t.Errorf("%s: archive is on %q, %v", name, keys.Key(keymap.Archive), err)
		}
	}
}

func wantInvalid(t *testing.T, input string, err error, phrases []string) {
	t.Helper()
	if !errors.Is(err, mail.ErrInvalid) {
		t.Errorf("%.60q: got %v", input, err)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%.60q: %q does not say %q", input, err, phrase)
		}
	}
}

func TestBadFileNamesTheLineOrKey(t *testing.T) {
	const view = "[[views]]\nname = 'A'\nquery = 'a'\n"
	for text, says := range map[string][]string{
		"\n\ntheme = dark":                                  {"line 3"},
		"\nquota = 'many'":                                  {"line 2", "quota"},
		"quota = -1":                                        {"line 1", "whole number"},
		"quota = '3000'":                                    {"without quotes"},
		"quota = [1]\nversion = 2":                          {"newer gskim"},
		"colour = 'red'":                                    {`unknown key "colour"`},
		view + "theme = 'dark'":                             {"views.theme", "above the first"},
		"theme = 'pink'":                                    {"theme", "pink", "light"},
		"account = 'work'":                                  {"account", "gskim accounts"},
		"date_format = '%d.%m.%Y'":                          {"date_format", "2006"},
		"date_format = 'dd.MM.2006'":                        {"date_format"},
		"date_format = '1 Jan'":                             {"date_format"},
		"date_format = 'YYYY-MM-DD'":                        {"date_format"},
		"date_format = '2027-12-31'":                        {"date_format"},
		`date_format = "\u001b[2J 2006"`:                    {"date_format"},
		`download_dir = "C:\Users\me"`:                      {"line 1", "single quotes"},
		`download_dir = "/mail\new"`:                        {"download_dir", "single quotes"},
		"download_dir = 'Mail'":                             {"download_dir", "full path"},
		"download_dir = '~kim/Mail'":                        {"download_dir", "full path"},
		"[[views]]\nquery = 'a'":                            {"number 1", "name"},
		"[[views]]\nname = 'A'":                             {`"A"`, "query"},
		view + view:                                         {"two with the name"},
		"[views]\nA = 'a'":                                  {"[[views]]"},
		"keys = 'vim'":                                      {"[keys]"},
		"[keys]\narchiv = 'y'":                              {"archiv"},
		"[keys]\narchive = 's'":                             {"archive", "star"},
		"[keys]\narchive = 5":                               {"line 2", "in quotes"},
		"[keys]\nstar = 'y'\nstar = 'Y'":                    {"line 3"},
		strings.Repeat("#\n", maxFileSize):                  {"limit"},
		"[[views]]\nname = 'A'\nquery = 'after:2026/13/45'": {`"A"`, "2026/13/45"},
	} {
		_, err := load(t, text)
		wantInvalid(t, text, err, append(says, "config.toml"))
	}
}

func TestVariablesWinAndAreChecked(t *testing.T) {
	s, err := load(t, sample, "GSKIM_QUOTA=0", "GSKIM_ENDPOINT=http://127.0.0.1:8025", "GSKIM_ACCESS_TOKEN=secret\r\n")
	if err != nil || s.Quota != 0 || s.Endpoint != "http://127.0.0.1:8025/" || s.AccessToken != "secret" {
		t.Errorf("got %+v, %v", s, err)
	}
	for _, variable := range []string{
		"GSKIM_QUOTA=lots", "GSKIM_QUOTA=-1", "GSKIM_ENDPOINT=http://mail.example/", "GSKIM_ENDPOINT=https://mail.example/?a",
		"GSKIM_ACCESS_TOKEN=Bearer secret", "GSKIM_MCP_TOKEN=a\nb",
	} {
		name, _, _ := strings.Cut(variable, "=")
		_, err := load(t, "", variable)
		wantInvalid(t, variable, err, []string{name})
	}
}

func TestAccountFoldersAreStableDistinctAndSafe(t *testing.T) {
	// Stored mail is found by this name.
	if got := folderName(GoogleEndpoint, "Me@Example.com"); got != "be372ea598b7-me@example.com" {
		t.Errorf("got %q", got)
	}
	seen := map[string]bool{folderName("http://127.0.0.1/", "a/b@example.com"): true}
	for _, address := range []string{"a/b@example.com", `a\b@example.com`, "../..", "nul", strings.Repeat("ü", 300)} {
		name := folderName(GoogleEndpoint, address)
		if seen[name] || strings.ContainsAny(name, `/\:`) || strings.HasSuffix(name, ".") || len(name) > 100 {
			t.Errorf("%q gives %q", address, name)
		}
		seen[name] = true
	}
}
