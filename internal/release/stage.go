package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// stage fills a folder with all that a target's archive holds.
func stage(t target, version, host, dir string) error {
	if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(dir, "completions"), 0o755); err != nil {
		return err
	}
	copied := func(name string) func() ([]byte, error) {
		return func() ([]byte, error) { return os.ReadFile(name) }
	}
	completion := func(shell string) func() ([]byte, error) {
		return func() ([]byte, error) { return output(exec.Command(host, "completion", shell)) }
	}
	for name, content := range map[string]func() ([]byte, error){
		"LICENSE":                  copied("LICENSE"),
		"README.md":                copied("README.md"),
		"CHANGELOG.md":             copied("CHANGELOG.md"),
		"THIRD_PARTY_LICENSES.txt": func() ([]byte, error) { return licences(t) },
		"completions/gskim.bash":   completion("bash"),
		"completions/_gskim":       completion("zsh"),
		"completions/gskim.fish":   completion("fish"),
		"completions/gskim.ps1":    completion("powershell"),
	} {
		data, err := content()
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	_, err := build(t, version, dir)
	return err
}

// build links a static program into the folder, and gives its path.
func build(t target, version, dir string) (string, error) {
	program := filepath.Join(dir, t.program())
	// -buildvcs overrides a GOFLAGS that would leave the commit out.
	_, err := output(goFor(t, "build", "-buildvcs=auto", "-trimpath",
		"-ldflags", "-s -w -X gskim/internal/cli.version="+version, "-o", program, "."))
	return program, err
}

// licences gathers the notices of the linked modules, most of which ask to be
// shipped with a binary.
func licences(t target) ([]byte, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	modules, err := output(goFor(t, "list", "-deps", "-f", format, "."))
	if err != nil {
		return nil, err
	}
	var all []byte
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !isNotice(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			all = fmt.Appendf(all, "==== %s: %s ====\n\n%s\n", module, entry.Name(), text)
		}
	}
	return all, nil
}

func isNotice(file string) bool {
	return slices.ContainsFunc([]string{"LICEN", "COPYING", "NOTICE"}, func(start string) bool {
		return strings.HasPrefix(strings.ToUpper(file), start)
	})
}

func goFor(t target, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch)
	return cmd
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return text, nil
}
