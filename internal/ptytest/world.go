package ptytest

import (
	"context"
	"errors"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"gskim/internal/fakegmail"
)

// World is a fake Gmail on loopback, an empty home and the binary.
type World struct {
	Gmail *fakegmail.Server
	// URL is Gmail's base URL, with a final slash.
	URL string
	// Dir is HOME, and the working directory.
	Dir string
	// Env is the whole environment of the binary. At first it is signed in by
	// GSKIM_ACCESS_TOKEN, in UTC, with pacing off. Change it freely.
	Env map[string]string
	// Width and Height are the size of the next terminal: at first 120 by 36.
	Width, Height int
	// Binary is the program to run. If empty, it is built from this checkout.
	Binary string

	t    T
	life context.Context
}

// NewWorld makes a world with an empty mailbox, which ends with the test.
func NewWorld(t T) *World {
	t.Helper()
	dir := t.TempDir()
	gmail := fakegmail.New(fakegmail.Settings{})
	web := httptest.NewServer(gmail)
	life, end := context.WithCancel(context.Background())
	t.Cleanup(func() {
		end()
		web.CloseClientConnections()
		web.Close()
	})
	w := &World{Gmail: gmail, URL: web.URL + "/", Dir: dir, Width: 120, Height: 36, t: t, life: life}
	w.Env = map[string]string{
		"PATH":               filepath.Join(dir, "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME":               dir,
		"TZ":                 "UTC",
		"LANG":               "C.UTF-8",
		"TERM":               "xterm-256color",
		"GSKIM_HOME":         filepath.Join(dir, "gskim"),
		"GSKIM_ENDPOINT":     w.URL,
		"GSKIM_ACCESS_TOKEN": fakegmail.Token,
		"GSKIM_QUOTA":        "0",
	}
	for _, opener := range []string{"xdg-open", "open"} {
		w.Script(opener, `printf '%s\n' "$1" >> "$HOME/opened"`)
	}
	return w
}

// Home is GSKIM_HOME.
func (w *World) Home() string { return w.Env["GSKIM_HOME"] }

// WriteFile writes a file under Dir, with its folders, and gives its path.
func (w *World) WriteFile(name, content string) string {
	w.t.Helper()
	path := filepath.Join(w.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		w.t.Fatalf("writing %s: %v", name, err)
	}
	return path
}

// Script puts a shell script on the PATH, such as an editor, and gives its path.
func (w *World) Script(name, commands string) string {
	w.t.Helper()
	path := w.WriteFile(filepath.Join("bin", name), "#!/bin/sh\n"+commands+"\n")
	if err := os.Chmod(path, 0o700); err != nil {
		w.t.Fatalf("making %s executable: %v", name, err)
	}
	return path
}

// ClientFile writes an OAuth client file for this Gmail and gives its path.
func (w *World) ClientFile() string {
	w.t.Helper()
	return w.WriteFile("client.json", string(fakegmail.ClientFile(w.URL)))
}

// Opened lists the URLs and files handed to the desktop, which opens none.
func (w *World) Opened() []string {
	w.t.Helper()
	log, err := os.ReadFile(filepath.Join(w.Dir, "opened"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.t.Fatalf("reading what was opened: %v", err)
	}
	return strings.FieldsFunc(string(log), func(r rune) bool { return r == '\n' })
}

// Command prepares the binary to run. It is killed when the test ends.
func (w *World) Command(args ...string) *exec.Cmd {
	w.t.Helper()
	return w.command(w.life, args)
}

func (w *World) command(ctx context.Context, args []string) *exec.Cmd {
	w.t.Helper()
	cmd := exec.CommandContext(ctx, w.binary(), args...)
	cmd.Dir, cmd.Env = w.Dir, []string{}
	for name, value := range w.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

func (w *World) binary() string {
	w.t.Helper()
	if w.Binary != "" {
		return w.Binary
	}
	return Binary(w.t)
}

// Result is how a command ended. Status is -1 if a signal ended it.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Run runs a command with no terminal and no input.
func (w *World) Run(args ...string) Result {
	w.t.Helper()
	return w.Pipe("", args...)
}

// Output runs a command that must succeed, and gives its standard output.
func (w *World) Output(args ...string) string {
	w.t.Helper()
	result := w.Run(args...)
	if result.Status != 0 {
		w.t.Fatalf("gskim %q: exit status %d\n%s", args, result.Status, result.Stderr)
	}
	return result.Stdout
}

// Pipe runs a command with no terminal and this standard input.
func (w *World) Pipe(stdin string, args ...string) Result {
	w.t.Helper()
	w.binary() // Building must not count against the command's time.
	ctx, cancel := context.WithTimeout(w.life, patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := w.command(ctx, args)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		w.t.Fatalf("gskim %q did not finish: %v\n%s", args, err, stderr.String())
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

// Start runs the binary in a terminal.
func (w *World) Start(args ...string) *Screen {
	w.t.Helper()
	return Start(w.t, w.Command(args...), w.Width, w.Height)
}
