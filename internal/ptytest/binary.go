// Package ptytest runs the real gskim binary against a fake Gmail, as commands
// and in a pseudo-terminal with an emulated screen:
//
//	world := ptytest.NewWorld(t)
//	world.Gmail.Deliver(fakegmail.Mail{Subject: "Plan"})
//	screen := world.Start()
//	screen.See("Plan")
//	screen.Press("e", "q")
//	status := screen.Wait()
//
// Whatever goes wrong fails the test, with the screen or the output attached.
package ptytest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// patience bounds every wait. It only ends a test that has already failed, so
// it allows for a very busy machine.
const patience = 60 * time.Second

// T is the part of *testing.T that this package needs, so that the benchmark
// can use it too.
type T interface {
	Owner
	TempDir() string
}

// Owner is the part of T that a Screen needs.
type Owner interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Binary gives the path of gskim, built from this checkout once per process.
func Binary(t T) string {
	t.Helper()
	path, err := built()
	if err != nil {
		t.Fatalf("building gskim: %v", err)
	}
	return path
}

// built keeps the binary under dist, where the go command finds it up to date,
// so that all the packages of a test run share one link.
var built = sync.OnceValues(func() (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", err
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	dir := filepath.Join(root, "dist", "test")
	if err := errors.Join(os.MkdirAll(dir, 0o755), listSources(root)); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "gskim")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		return "", errors.Join(fmt.Errorf("%w\n%s", err, output), lock.Unlock())
	}
	return path, lock.Unlock()
})

// listSources reads every source folder. The go command notices, and so does
// not reuse a cached test result after the binary's code has changed.
func listSources(root string) error {
	return filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "dist") {
			return fs.SkipDir
		}
		return err
	})
}

// Until waits for something outside the screen, such as a change in Gmail.
func Until(t T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
