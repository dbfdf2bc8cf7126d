// Command screenshots remakes the pictures in docs/images:
//
//	go run ./internal/screenshots
//
// It runs the browser on the demo's mail in an emulated terminal. The clock is
// fixed, so a picture changes only when the browser does.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/charmbracelet/x/ansi"

	"gskim/internal/demo"
	"gskim/internal/ptytest"
	"gskim/search"
	"gskim/ui"
	"gskim/ui/keymap"
)

// step is text to type, and what is on the screen once it has had its effect.
type step struct{ typed, shown string }

type scene struct {
	name          string
	width, height int
	light         bool
	steps         []step
}

func scenes() []scene {
	return []scene{
		{"inbox", 140, 34, false, nil},
		{"inbox-light", 140, 34, true, nil},
		{"search", 140, 16, false, []step{{"/gau", "cached"}}},
		{"newsletter", 100, 38, false, []step{{"jjjjjj\r", "Read the whole story"}}},
		{"receipt", 100, 26, false, []step{{"jj\r", "Total"}}},
		{"conversation", 100, 36, false, []step{{"\r", "quoted lines"}}},
	}
}

func main() {
	log.SetFlags(0)
	dir := flag.String("dir", filepath.Join("docs", "images"), "where to write the pictures")
	background := flag.String("browse", "", "be the browser, on this background colour")
	flag.Parse()
	if *background != "" {
		check(browse(*background))
		return
	}
	for _, s := range scenes() {
		path := filepath.Join(*dir, s.name+".svg")
		check(os.WriteFile(path, []byte(s.shoot()), 0o644))
		fmt.Println(path)
	}
}

func (s scene) shoot() string {
	look := scheme{background: "#16161e", text: "#d5d8e3", edge: "#32343f"}
	if s.light {
		look = scheme{background: "#ffffff", text: "#1f2328", edge: "#d0d4dc"}
	}
	self, err := os.Executable()
	check(err)
	cmd := exec.Command(self, "-browse", look.background)
	cmd.Env = []string{"TERM=xterm-256color", "COLORTERM=truecolor"}
	var run script
	defer run.finish()
	screen := ptytest.Start(&run, cmd, s.width, s.height)
	screen.See("Skylark launch")
	settle(screen)
	for _, step := range s.steps {
		screen.Type(step.typed)
		screen.See(step.shown)
		settle(screen)
	}
	return draw(screen.Cells(), look)
}

// settle waits for the screen to stop changing, and so for the cache to fill.
func settle(screen *ptytest.Screen) {
	for before := ""; before != screen.Styled(); time.Sleep(time.Second) {
		before = screen.Styled()
	}
}

func browse(background string) error {
	fmt.Print(ansi.SetBackgroundColor(background))
	start, launched := time.Date(2026, time.November, 12, 14, 30, 0, 0, time.UTC), time.Now()
	now := func() time.Time { return start.Add(time.Since(launched)) }
	service, err := search.New(search.Options{HTTP: demo.New(start).Client(), Now: now})
	if err != nil {
		return err
	}
	return ui.Run(context.Background(), ui.Options{Mail: service, Keys: keymap.Default(), Now: now, In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// script stands in for a test, so that ptytest can be used outside one.
type script struct{ cleanups []func() }

func (*script) Helper()                           {}
func (*script) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }
func (s *script) Cleanup(f func())                { s.cleanups = append(s.cleanups, f) }

func (s *script) finish() {
	for _, f := range s.cleanups {
		f()
	}
}
