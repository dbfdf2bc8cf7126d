// Command release builds gskim's archives and their checksums. Run it from the
// top of the checkout:
//
//	go run ./internal/release [-targets linux/amd64,darwin/arm64] [-out dist] [-version v1.2.3]
//
// The version is the commit's tag, or else a pseudo-version that names the
// commit, as the go command stamps it.
package main

import (
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// target is a system to build for.
type target struct{ os, arch string }

func (t target) program() string {
	if t.os == "windows" {
		return "gskim.exe"
	}
	return "gskim"
}

func parseTargets(list string) ([]target, error) {
	var targets []target
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(strings.Split(allTargets, ","), name) {
			return nil, fmt.Errorf("no target %q; choose from %s", name, allTargets)
		}
		system, arch, _ := strings.Cut(name, "/")
		if t := (target{system, arch}); !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

func main() {
	log.SetFlags(0)
	targets := flag.String("targets", allTargets, "systems to build for")
	out := flag.String("out", "dist", "`folder` for the archives")
	version := flag.String("version", "", "version to stamp, for sources outside a git checkout")
	flag.Parse()
	if err := run(*targets, *out, *version); err != nil {
		log.Fatal("release: ", err)
	}
}

func run(targetList, out, version string) (err error) {
	targets, err := parseTargets(targetList)
	if err != nil {
		return err
	}
	if flag.NArg() > 0 || strings.ContainsAny(version, `/\'" `) {
		return errors.New("give only flags, and a version such as v1.2.3; -help lists them")
	}
	if _, err := os.Stat("LICENSE"); err != nil {
		return fmt.Errorf("%w; run this from the top of the checkout", err)
	}
	scratch, err := os.MkdirTemp("", "gskim-release-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	// A build for this machine tells the version and writes the completions.
	host, err := build(target{runtime.GOOS, runtime.GOARCH}, version, scratch)
	if err != nil {
		return err
	}
	if version == "" {
		if version, err = stampedVersion(host); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, t := range targets {
		name := fmt.Sprintf("gskim_%s_%s_%s", version, t.os, t.arch)
		staging := filepath.Join(scratch, name)
		if err := stage(t, version, host, filepath.Join(staging, name)); err != nil {
			return err
		}
		file, sum, err := pack(t, os.DirFS(staging), filepath.Join(out, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sum, filepath.Base(file))
		fmt.Println(file)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(checksums.String()), 0o644)
}

func stampedVersion(program string) (string, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(info.Main.Version, "v") {
		return "", errors.New("these sources are in no git checkout, so name the version with -version")
	}
	return info.Main.Version, nil
}
