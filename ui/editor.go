package ui

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
)

// editOutside hands the terminal to the user's own editor.
func (m *model) editOutside() {
	if len(m.opts.Editor) == 0 {
		m.warn("No editor is set: set $VISUAL or $EDITOR and start gskim again")
		return
	}
	r, box, ctx, saves := m.replying, m.mail, m.ctx, m.disk.barrier()
	o := r.message()
	e := &editor{command: m.opts.Editor, text: o.Text}
	m.do(tea.Exec(e, func(err error) tea.Msg {
		changed := e.text != o.Text
		if changed {
			// Saved here and now, since a signal may end the browser before the
			// event arrives. If this fails, the event's own save says so.
			saves()
			o.Text = e.text
			_ = keepReply(ctx, box, o)
		}
		return event(func() {
			if changed && m.replying == r {
				r.box.SetText(e.text)
				m.saveReply()
			}
			if err != nil && changed {
				m.warn(sentence(err) + ". What it had saved is kept.")
			} else if err != nil {
				m.warn(sentence(err) + ". The text is as it was.")
			}
		})
	}))
}

// editor edits a text in a file that only the user can read.
type editor struct {
	command []string
	text    string
	process exec.Cmd
}

func (e *editor) SetStdin(r io.Reader)  { e.process.Stdin = r }
func (e *editor) SetStdout(w io.Writer) { e.process.Stdout = w }
func (e *editor) SetStderr(w io.Writer) { e.process.Stderr = w }

// Run replaces the text by what the editor leaves in the file, also if it fails,
// as it does when the terminal closes.
func (e *editor) Run() (err error) {
	// A folder of its own also keeps the editor's swap files private.
	dir, err := os.MkdirTemp("", "gskim-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "reply.txt")
	if err := os.WriteFile(path, []byte(e.text), 0o600); err != nil {
		return err
	}
	cmd := exec.Command(e.command[0], append(slices.Clone(e.command[1:]), path)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = e.process.Stdin, e.process.Stdout, e.process.Stderr
	if err = cmd.Run(); err != nil {
		// The command's first word may be only the shell that starts the editor.
		err = fmt.Errorf("the editor ($VISUAL or $EDITOR) failed: %w", err)
	}
	written, readErr := os.ReadFile(path)
	// An editor that died while it wrote may have left the file empty.
	if readErr == nil && (err == nil || len(written) > 0) {
		e.text = strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(string(written), "\ufeff"), "\r\n", "\n"), "\n")
	}
	return cmp.Or(err, readErr)
}
