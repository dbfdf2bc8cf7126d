// Command gskim searches, reads and triages Gmail from the terminal.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"gskim/internal/cli"
)

func main() {
	// Caught, SIGPIPE turns into a write error, so that a closed pipe cannot
	// end the process in the middle of a change.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, caught := untilSignal()
	code := cli.Main(ctx, cli.Process{
		Args:   os.Args[1:],
		Getenv: os.Getenv,
		In:     os.Stdin,
		Out:    os.Stdout,
		Err:    os.Stderr,
	})
	if code != 0 && ctx.Err() != nil && <-caught == os.Interrupt {
		dieOfInterrupt()
	}
	os.Exit(code)
}

// untilSignal gives a context that the first signal ends, and that signal.
// A second one ends the process at once.
func untilSignal() (context.Context, <-chan os.Signal) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Catching it would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	incoming, caught := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(incoming, signals...)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		caught <- <-incoming
		signal.Stop(incoming)
	}()
	return ctx, caught
}

// dieOfInterrupt lets Ctrl+C stop a shell's loop too: after a command that
// merely exits, the shell goes on with the next. It returns if the system has
// no such signal, or ignores it.
func dieOfInterrupt() {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(200 * time.Millisecond) // Another thread may be the one to take it.
	}
}
