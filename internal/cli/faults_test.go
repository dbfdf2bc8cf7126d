//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
)

// finish runs a prepared command and keeps its stderr.
func finish(cmd *exec.Cmd) ptytest.Result {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	_ = cmd.Run()
	return ptytest.Result{Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

func TestClosedPipeIsQuiet(t *testing.T) {
	w := newWorld(t)
	id := string(w.deliver("one")[0].Thread)
	reader, writer, err := os.Pipe()
	w.must(err)
	w.must(reader.Close())
	for _, args := range [][]string{{"search"}, {"search", "--json"}, {"show", id}, {"archive", id}} {
		cmd := w.Command(args...)
		cmd.Stdout = writer
		if result := finish(cmd); result.Status != 0 || result.Stderr != "" {
			t.Errorf("%q: %+v", args, result)
		}
	}
	w.must(writer.Close())
	w.wantInGmail("in:inbox", 0)
}

func TestResultsThatCannotBeWrittenAreAFailure(t *testing.T) {
	w := newWorld(t)
	readOnly, err := os.Open(w.WriteFile("results", ""))
	w.must(err)
	cmd := w.Command("search", "--json")
	cmd.Stdout = readOnly
	w.check("search", finish(cmd), 1, "cannot write the results")
	w.must(readOnly.Close())
}

// withFullDisk runs a command that can make no file grow.
func (w world) withFullDisk(args ...string) ptytest.Result {
	cmd := w.Command(args...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 0; exec "$@"`, "sh"}, cmd.Args...)
	return finish(cmd)
}

func TestFullDiskLosesNoSignInAndClaimsNoChange(t *testing.T) {
	w := signedOut(t)
	id := string(w.deliver("one")[0].Thread)
	w.login()
	w.expect(0, "sync")
	w.check("login", w.withFullDisk("login", "--no-browser", "--client", w.ClientFile()), 1, "Make room")
	w.check("archive", w.withFullDisk("archive", id), 1, w.Home())
	w.wantSubjects("one", "in:inbox")
	w.wantInGmail("in:inbox", 1)
}

func TestHomeThatCannotBeWrittenIsNamed(t *testing.T) {
	w := newWorld(t)
	w.deliver("one")
	// Permissions would not stop root, but a link to nowhere does.
	w.must(os.MkdirAll(w.Home(), 0o700))
	for _, name := range []string{"data", "cache"} {
		w.must(os.Symlink(filepath.Join(w.Dir, "gone", name), filepath.Join(w.Home(), name)))
	}
	w.expect(0, "search", "one", "without the cache", w.Home(), "GSKIM_HOME")
	w.expect(1, "archive --query one --yes", w.Home())
	w.wantInGmail("in:inbox", 1)
	w.expect(1, "login --no-browser --client "+w.ClientFile(), w.Home(), "GSKIM_HOME")
	w.expect(1, "doctor", "FAIL  cache", "GSKIM_HOME")
	w.expect(0, "--demo search")
}

func TestSignalEndsACommandAndKeepsItsChange(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(sig.String(), func(t *testing.T) {
			w := newWorld(t)
			if sig == syscall.SIGHUP && signal.Ignored(sig) {
				t.Skip("running under nohup")
			}
			w.deliver("one", "two")
			for _, method := range []fakegmail.Method{fakegmail.MessagesModify, fakegmail.MessagesBatchModify} {
				w.Gmail.Fail(fakegmail.Fault{Method: method, Stall: true, Count: fakegmail.Forever})
			}
			archive := w.spawn("archive", "--query", "in:inbox", "--yes")
			ptytest.Until(t, "the change to be on its way", func() bool {
				calls := w.Gmail.Stats().Calls
				return calls[fakegmail.MessagesModify]+calls[fakegmail.MessagesBatchModify] > 0
			})
			w.must(archive.cmd.Process.Signal(sig))
			status := 1
			if sig == syscall.SIGINT && !signal.Ignored(sig) {
				status = -1 // A shell ends its loop only if the signal ends the command.
			}
			archive.expect(status, "interrupted", "saved for later")

			w.Gmail.ClearFaults()
			w.expect(0, "sync")
			w.wantInGmail("in:inbox", 0)
		})
	}
}

func TestASlowSearchSaysWhatItWaitsFor(t *testing.T) {
	w := newWorld(t)
	w.deliver("Budget")
	_, release := w.Gmail.Hold(fakegmail.MessagesList)
	defer release()
	screen := w.Start("search")
	screen.WaitFor("the notice", func(text string) bool { return strings.Contains(text, "Asking Gmail") })
	release()
	if screen.Wait(); !strings.Contains(screen.Text(), "Budget") || strings.Contains(screen.Text(), "Asking") {
		t.Errorf("got:\n%s", screen.Text())
	}
}

func TestSignalEndsALoginThatWaits(t *testing.T) {
	w := signedOut(t)
	login := w.spawn("login", "--no-browser", "--client", w.ClientFile())
	login.await(consentPattern)
	w.must(login.cmd.Process.Signal(syscall.SIGTERM))
	login.expect(1, "interrupted")
}

func TestWaitForQuotaIsShown(t *testing.T) {
	w := newWorld(t)
	w.Gmail.Generate(60, 1)
	w.Env["GSKIM_QUOTA"] = "200"
	search := w.spawn("search")
	search.await(`Waiting \d+ s for Gmail's quota`)
	w.must(search.cmd.Process.Signal(syscall.SIGTERM))
	search.expect(1, "interrupted")
}

func TestInterruptedSyncShowsABarAndCarriesOn(t *testing.T) {
	w := newWorld(t)
	w.Gmail.Generate(120, 1)
	w.Env["GSKIM_QUOTA"] = "1000"
	screen := w.Start("sync", "in:anywhere")
	threads := len(w.Gmail.Threads("in:anywhere"))
	screen.See("█", fmt.Sprint("of ", threads), "left")
	screen.Press("ctrl+c")
	screen.See("interrupted", "carries on")
	screen.Wait()

	w.Env["GSKIM_QUOTA"] = "0"
	w.Gmail.ResetStats()
	w.expect(0, "sync in:anywhere", fmt.Sprint(threads, " threads"))
	if again := len(w.Gmail.Stats().Fetched); again == 0 || again >= 120 {
		t.Errorf("the second run fetched %d messages", again)
	}
}

func TestEightProcessesAtOnceOnANewHome(t *testing.T) {
	w := newWorld(t)
	refs := w.deliver("a", "b", "c", "d", "e")
	children := []*child{w.spawn("search"), w.spawn("search", "--json"), w.spawn("sync"), w.spawn("show", string(refs[4].Thread))}
	for _, ref := range refs[:4] {
		children = append(children, w.spawn("archive", string(ref.Thread)))
	}
	for _, c := range children {
		c.expect(0)
	}
	w.wantInGmail("in:inbox", 1)
	w.wantSubjects("e", "in:inbox")
	w.expect(0, "doctor")
}
