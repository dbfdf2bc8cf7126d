//go:build !unix

package ptytest

import "syscall"

// inNewSession only lets the package compile: pty.Open fails here.
func inNewSession() *syscall.SysProcAttr { return nil }
