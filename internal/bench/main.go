// Command bench measures gskim through its real binary, against a fake Gmail
// with a real account's latency and quota, and prints Markdown tables.
//
//	go run ./internal/bench [-groups search,offline] [-sizes 10000,100000] [-seed 1] [-runs 7] [-work DIR]
//
// It wants an idle machine. The offline group needs notmuch, and the memory
// group needs Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// options are the command's flags.
type options struct {
	binary string
	work   string
	sizes  []int
	seed   uint64
	runs   int
}

type group struct {
	name    string
	measure func(*bench)
}

func groups() []group {
	return []group{
		{"search", measureSearch},
		{"quota", measureQuota},
		{"browser", measureBrowser},
		{"archive", measureArchive},
		{"commands", measureCommands},
		{"mcp", measureMCP},
		{"offline", measureOffline},
		{"typing", measureTyping},
		{"memory", measureMemory},
	}
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() (err error) {
	o, chosen, err := parseFlags()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "gskim-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if o.work == "" {
		o.work = scratch
	}
	if o.binary == "" {
		o.binary = filepath.Join(scratch, "gskim")
		if err := build(o.binary); err != nil {
			return err
		}
	}
	fmt.Printf("%s/%s, %d cores, %s, seed %d. Times are medians of %d runs unless marked p95.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), o.seed, o.runs)
	for _, g := range chosen {
		if failure := (&bench{options: o, scratch: scratch}).run(g.measure); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", g.name, failure))
		}
	}
	return err
}

func parseFlags() (o options, chosen []group, err error) {
	var names []string
	for _, g := range groups() {
		names = append(names, g.name)
	}
	picked := flag.String("groups", strings.Join(names, ","), "what to measure")
	sizes := flag.String("sizes", "10000,100000", "messages in the caches for offline, typing and memory")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the generated mail")
	flag.IntVar(&o.runs, "runs", 7, "repeats of each measurement")
	flag.Func("work", "`folder` that keeps the filled caches between runs (default: a temporary one)", absolute(&o.work))
	flag.Func("binary", "the gskim `program` to measure (default: a static build of this checkout)", absolute(&o.binary))
	flag.Parse()
	if flag.NArg() > 0 || o.runs < 1 {
		return o, nil, errors.New("give only flags, and at least one run; -help lists them")
	}
	for name := range strings.SplitSeq(*picked, ",") {
		at := slices.Index(names, name)
		if at < 0 {
			return o, nil, fmt.Errorf("no group %q; choose from %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, groups()[at])
	}
	for text := range strings.SplitSeq(*sizes, ",") {
		size, err := strconv.Atoi(text)
		if err != nil || size < smallestSize {
			return o, nil, fmt.Errorf("size %q is not a number of at least %d", text, smallestSize)
		}
		o.sizes = append(o.sizes, size)
	}
	slices.Sort(o.sizes)
	return o, chosen, nil
}

// absolute reads a path flag. The binary runs in another folder.
func absolute(into *string) func(string) error {
	return func(path string) (err error) {
		*into, err = filepath.Abs(path)
		return err
	}
}

// build makes the same static program as a release.
func build(path string) error {
	log.Print("building gskim")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w", "-o", path, "gskim")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return cmd.Run()
}
