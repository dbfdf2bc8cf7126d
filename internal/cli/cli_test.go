//go:build unix

package cli_test

import (
	"bufio"
	"encoding/json"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/internal/schema"
	"gskim/search/mail"
)

// world runs the real binary against a fake Gmail.
type world struct {
	*ptytest.World
	t *testing.T
}

func newWorld(t *testing.T) world {
	t.Parallel()
	return world{ptytest.NewWorld(t), t}
}

func signedOut(t *testing.T) world {
	w := newWorld(t)
	delete(w.Env, "GSKIM_ACCESS_TOKEN")
	return w
}

func (w world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// deliver adds one inbox thread for each subject, the first the newest.
func (w world) deliver(subjects ...string) []mail.Ref {
	var refs []mail.Ref
	for i, subject := range subjects {
		refs = append(refs, w.Gmail.Deliver(fakegmail.Mail{Subject: subject, Time: time.Now().Add(-time.Duration(i+1) * time.Minute)}))
	}
	return refs
}

// expect runs a command line, and checks its exit code and what it says on either stream.
func (w world) expect(status int, command string, phrases ...string) ptytest.Result {
	w.t.Helper()
	return w.check(command, w.Run(strings.Fields(command)...), status, phrases...)
}

func (w world) check(what string, result ptytest.Result, status int, phrases ...string) ptytest.Result {
	w.t.Helper()
	output := result.Stdout + result.Stderr
	if result.Status != status {
		w.t.Fatalf("gskim %s: exit code %d, want %d\n%s", what, result.Status, status, output)
	}
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			w.t.Errorf("gskim %s does not say %q:\n%s", what, phrase, output)
		}
	}
	return result
}

func (w world) search(args ...string) schema.Page {
	w.t.Helper()
	var page schema.Page
	w.must(json.Unmarshal([]byte(w.Output(append([]string{"search", "--json"}, args...)...)), &page))
	return page
}

func (w world) wantSubjects(want string, args ...string) {
	w.t.Helper()
	var subjects []string
	for _, thread := range w.search(args...).Threads {
		subjects = append(subjects, thread.Messages[0].Subject)
	}
	if got := strings.Join(subjects, " "); got != want {
		w.t.Errorf("search %q found %q, want %q", args, got, want)
	}
}

// wantInGmail checks how many threads match in Gmail itself.
func (w world) wantInGmail(query string, want int) {
	w.t.Helper()
	if got := len(w.Gmail.Threads(query)); got != want {
		w.t.Errorf("Gmail has %d threads for %s, want %d", got, query, want)
	}
}

// files lists what is below a folder.
func (w world) files(root string) map[string]fs.FileMode {
	modes := map[string]fs.FileMode{}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			info, err := entry.Info()
			w.must(err)
			modes[path] = info.Mode()
		}
		return nil
	})
	return modes
}

// child is a command that is still running.
type child struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stderr *bufio.Reader
	stdout strings.Builder
	said   string
	world  world
}

func (w world) spawn(args ...string) *child {
	w.t.Helper()
	c := &child{cmd: w.Command(args...), world: w}
	c.cmd.Stdout = &c.stdout
	stderr, err := c.cmd.StderrPipe()
	w.must(err)
	c.stderr = bufio.NewReader(stderr)
	c.stdin, err = c.cmd.StdinPipe()
	w.must(err)
	w.must(c.cmd.Start())
	return c
}

// await reads stderr up to a match of the pattern, and gives that.
func (c *child) await(pattern string) string {
	c.world.t.Helper()
	for wanted := regexp.MustCompile(pattern); ; {
		line, err := c.stderr.ReadString('\n')
		c.said += line
		if found := wanted.FindString(line); found != "" {
			return found
		}
		if err != nil {
			c.world.t.Fatalf("%q never said %s:\n%s", c.cmd.Args, pattern, c.said)
		}
	}
}

func (c *child) expect(status int, phrases ...string) ptytest.Result {
	c.world.t.Helper()
	rest, _ := io.ReadAll(c.stderr)
	_ = c.cmd.Wait()
	result := ptytest.Result{Stdout: c.stdout.String(), Stderr: c.said + string(rest), Status: c.cmd.ProcessState.ExitCode()}
	return c.world.check(strings.Join(c.cmd.Args[1:], " "), result, status, phrases...)
}

const consentPattern = `http://\S+/auth\?\S+`

// consent visits the consent page, and gives the address that it redirects to.
func (w world) consent(page string) string {
	w.t.Helper()
	redirect, err := fakegmail.Agree(page)
	w.must(err)
	return redirect
}

func (w world) visit(page string) {
	w.t.Helper()
	response, err := fakegmail.Browser().Get(page)
	w.must(err)
	w.must(response.Body.Close())
}

// startLogin pastes Google's answer, and leaves the outcome to the caller.
func (w world) startLogin(flags ...string) *child {
	w.t.Helper()
	c := w.spawn(append([]string{"login", "--no-browser"}, flags...)...)
	_, err := io.WriteString(c.stdin, w.consent(c.await(consentPattern))+"\n")
	w.must(err)
	return c
}

func (w world) login(flags ...string) {
	w.t.Helper()
	w.startLogin(append(flags, "--client", w.ClientFile())...).expect(0, "Signed in as")
}

func (w world) become(address string) {
	w.Gmail.Set(func(s *fakegmail.Settings) { s.Address = address })
}
