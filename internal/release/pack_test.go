package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func packed(t *testing.T, system target, extension string) *bytes.Reader {
	t.Helper()
	path := filepath.Join(t.TempDir(), "archive")
	file, sum, err := pack(system, fstest.MapFS{system.program(): {Data: []byte("program"), Mode: 0o755}}, path)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(file)
	if err != nil || file != path+extension || sum != sha256.Sum256(data) {
		t.Fatalf("wrote %s with checksum %x: %v", file, sum, err)
	}
	return bytes.NewReader(data)
}

func TestATarballKeepsTheProgramExecutable(t *testing.T) {
	plain, err := gzip.NewReader(packed(t, target{"darwin", "arm64"}, ".tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	if header, err := tar.NewReader(plain).Next(); err != nil || header.Name != "gskim" || header.Mode != 0o755 {
		t.Errorf("got %+v, %v", header, err)
	}
}

func TestWindowsGetsAZip(t *testing.T) {
	data := packed(t, target{"windows", "amd64"}, ".zip")
	archive, err := zip.NewReader(data, data.Size())
	if err != nil {
		t.Fatal(err)
	}
	if program, err := fs.ReadFile(archive, "gskim.exe"); string(program) != "program" {
		t.Errorf("got %q, %v", program, err)
	}
}

func TestTargetsAreChecked(t *testing.T) {
	if targets, err := parseTargets(allTargets + ",linux/amd64"); err != nil || len(targets) != 6 {
		t.Errorf("got %v, %v", targets, err)
	}
	if _, err := parseTargets("linux"); err == nil {
		t.Error("a target with no architecture was accepted")
	}
}
