//go:build unix

package ptytest

import "syscall"

// inNewSession makes a process's standard input its controlling terminal.
func inNewSession() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true, Setctty: true} }
