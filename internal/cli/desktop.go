package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/cli/browser"

	"gskim/search/mail"
)

// launchGrace is how long an opener gets to fail. Some return only when the
// program that they started ends.
const launchGrace = 2 * time.Second

// silenceOpener must use nil: io.Discard would make a pipe, and the opener
// would not be done until the web browser had closed that too.
var silenceOpener = sync.OnceFunc(func() { browser.Stdout, browser.Stderr = nil, nil })

// openURL refuses the schemes that could start any program or read a local file.
func (a *app) openURL(link string) error {
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" && u.Scheme != "mailto" {
		return mail.ErrInvalid.Errorf("only http, https and mailto links are opened")
	}
	// With no display the opener would start a text browser, which takes over the terminal.
	if cmp.Or(a.Getenv("DISPLAY"), a.Getenv("WAYLAND_DISPLAY"), a.Getenv("BROWSER")) == "" {
		if a.Getenv("SSH_CONNECTION") != "" {
			return errors.New("there is no web browser to open over SSH")
		}
		if installed("www-browser") && !installed("xdg-open") {
			return errors.New("there is no display to open a web browser on")
		}
	}
	return launch(func() error { return browser.OpenURL(link) })
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func openFile(path string) error {
	// The library makes a URL of the path without escaping it.
	escaped := strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(path)
	return launch(func() error { return browser.OpenFile(escaped) })
}

func launch(open func() error) error {
	silenceOpener()
	done := make(chan error, 1)
	go func() { done <- open() }()
	select {
	case err := <-done:
		if err != nil {
			return fmt.Errorf("no program on this machine could open it (%w)", err)
		}
	case <-time.After(launchGrace):
	}
	return nil
}

// editor is the command that edits a reply.
func editor(getenv func(string) string) []string {
	command := strings.TrimSpace(cmp.Or(getenv("VISUAL"), getenv("EDITOR")))
	if runtime.GOOS != "windows" {
		// By custom the variable holds shell words. The file is passed apart from them.
		return []string{"/bin/sh", "-c", cmp.Or(command, "vi") + ` "$@"`, "editor"}
	}
	if path, err := exec.LookPath(strings.Trim(cmp.Or(command, "notepad"), `"`)); err == nil {
		return []string{path}
	}
	return strings.Fields(command)
}
