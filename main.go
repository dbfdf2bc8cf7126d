// Command gskim searches, reads and triages Gmail from the terminal.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"gskim/internal/cli"
)

func main() {
	// Caught, SIGPIPE turns into a write error, so that a closed pipe cannot
	// end the process in the middle of a change.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Catching it would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.

	os.Exit(cli.Main(ctx, cli.Process{
		Args:   os.Args[1:],
		Getenv: os.Getenv,
		In:     os.Stdin,
		Out:    os.Stdout,
		Err:    os.Stderr,
	}))
}
