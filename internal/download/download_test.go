package download_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"gskim/internal/download"
)

func TestNamesAreMadeSafe(t *testing.T) {
	for name, want := range map[string]string{
		"../x":                            "x",
		`..\..\x.txt`:                     "x.txt",
		"/etc/passwd":                     "passwd",
		"RE: a.eml":                       "RE_ a.eml",
		"..":                              "attachment",
		"":                                "attachment",
		".bashrc":                         "bashrc",
		"-rf":                             "rf",
		"nul.txt":                         "_nul.txt",
		"COM1":                            "_COM1",
		"a\x1b[2J\tb\u202efdp.exe. ":      "a bfdp.exe",
		strings.Repeat("n", 300) + ".txt": strings.Repeat("n", 196) + ".txt",
		strings.Repeat("語", 100) + ".pdf": strings.Repeat("語", 65) + ".pdf",
		strings.Repeat("n", 196) + ".exe" + strings.Repeat("n", 100): strings.Repeat("n", 196) + "_exe",
	} {
		dir := filepath.Join(t.TempDir(), "new")
		if path, err := download.Save(dir, name, nil); err != nil || path != filepath.Join(dir, want) {
			t.Errorf("%q is saved as %q, want %q (%v)", name, path, want, err)
		}
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	dir := t.TempDir()
	var saving sync.WaitGroup
	for i := range 8 {
		saving.Go(func() {
			want := fmt.Sprint(i)
			path, err := download.Save(dir, "invoice.pdf", []byte(want))
			if got, _ := os.ReadFile(path); err != nil || string(got) != want {
				t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
			}
		})
	}
	saving.Wait()
	if _, err := os.Stat(filepath.Join(dir, "invoice (8).pdf")); err != nil {
		t.Error(err)
	}
}

func TestALinkIsNotFollowed(t *testing.T) {
	dir, target := t.TempDir(), filepath.Join(t.TempDir(), "target")
	if err := os.Symlink(target, filepath.Join(dir, "a.txt")); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	if path, err := download.Save(dir, "a.txt", []byte("x")); err != nil || filepath.Base(path) != "a (2).txt" {
		t.Errorf("saved as %q (%v)", path, err)
	}
	if _, err := os.Stat(target); err == nil {
		t.Error("the link's target was written")
	}
}

func TestAFolderThatCannotBeMadeIsNamed(t *testing.T) {
	file, err := download.Save(t.TempDir(), "file", nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := download.Save(file, "a.txt", nil); err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("the error is %v", err)
	}
}

func TestOnlyHarmlessFilesOpen(t *testing.T) {
	const pdf, png = "%PDF-1.7\n", "\x89PNG\r\n\x1a\n"
	for _, c := range []struct {
		name, data string
		want       bool
	}{
		{"a.PDF", pdf, true},
		{"a.png", png, true},
		{"a.txt", "Hello", true},
		{"a.pdf", "MZ\x90\x00", false},
		{"a.pdf.exe", pdf, false},
		{"a.png", "<svg onload='x()'/>", false},
		{"a.svg", "<svg/>", false},
		{"a.html", "Hello", false},
		{"a.txt", "#!/bin/sh", false},
		{"a.txt", "# x\n[Desktop Entry]", false},
		{"a", "Hello", false},
	} {
		if got := download.Openable(c.name, []byte(c.data)); got != c.want {
			t.Errorf("Openable(%q, %q) = %v", c.name, c.data, got)
		}
	}
}
