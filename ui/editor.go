package ui

import (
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
		if err == nil {
			// Saved here and now, since a signal may end the browser before the
			// event arrives. If this fails, the event's own save says so.
			saves()
			o.Text = e.text
			_ = box.SaveReply(ctx, o)
		}
		return event(func() {
			if err != nil {
				m.warn("The text is as it was. " + sentence(err))
			} else if m.replying == r {
				r.box.SetText(e.text)
				m.saveReply()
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

// Run replaces the text by what the editor leaves in the file.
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
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the editor %s failed: %w", e.command[0], err)
	}
	written, err := os.ReadFile(path)
	e.text = strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(string(written), "\ufeff"), "\r\n", "\n"), "\n")
	return err
}
