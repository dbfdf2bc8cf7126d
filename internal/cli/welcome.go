package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"gskim/internal/config"
	"gskim/ui/welcome"
)

// clientPattern is how the Console names a client file.
const clientPattern = "client_secret*.json"

// welcome shows the first-run screen, and reports whether there is now a
// mailbox to open: the demo's, or one that has just signed in.
func (a *app) welcome(ctx context.Context, s config.Settings) (ready bool, err error) {
	choice, err := welcome.Run(ctx, welcome.Options{
		Theme:   s.Theme,
		OpenURL: a.openURL,
		FindClient: func() error {
			if _, remembered, _ := a.signIns(s).Client(); remembered || newestClientFile(s.Downloads) != "" {
				return nil
			}
			return fmt.Errorf("no %s in %s yet", clientPattern, s.Downloads)
		},
		In:  a.In,
		Out: a.Out,
	})
	switch {
	case err != nil:
		return false, err
	case choice == welcome.Demo:
		a.demo = true
		return true, nil
	case choice == welcome.Quit:
		a.status.say("Once you have the client file, run `gskim login --client FILE`. `gskim login --help` has the steps")
		return false, nil
	}
	var f loginFlags
	if _, remembered, _ := a.signIns(s).Client(); !remembered {
		f.clientFile = newestClientFile(s.Downloads)
		a.status.say("Using the client in " + f.clientFile)
	}
	input := newLineReader(a.In)
	if _, err := a.signIn(ctx, s, f, input); err != nil {
		return false, err
	}
	// The read that waited for a pasted address has to end, or it would take the browser's first keys.
	a.status.ask("Press Enter to open your inbox.")
	_, err = input.next(ctx)
	return err == nil, nil
}

func newestClientFile(dir string) string {
	var path string
	var newest time.Time
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if matches, _ := filepath.Match(clientPattern, entry.Name()); !matches {
			continue
		}
		if info, err := entry.Info(); err == nil && info.ModTime().After(newest) {
			path, newest = filepath.Join(dir, entry.Name()), info.ModTime()
		}
	}
	return path
}
