package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"gskim/internal/config"
	"gskim/internal/fakegmail"
	"gskim/internal/ptytest"
	"gskim/search"
)

// smallestSize is the least mail that fills a screen for the common queries.
const smallestSize = 500

// filledMarker is the file that says that a kept cache holds its corpus.
const filledMarker = "gskim.done"

// corpusEnd is fixed, so that every run generates the mail that a kept cache holds.
func corpusEnd() time.Time { return time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC) }

// corpus is a large mailbox, all of it in gskim's cache.
type corpus struct {
	*ptytest.World
	size int
	dir  string
}

// corpus fills the cache unless the work folder has it already.
func (b *bench) corpus(size int) corpus {
	c := corpus{World: b.world(0), size: size, dir: filepath.Join(b.work, fmt.Sprintf("%d-seed%d", size, b.seed))}
	c.Gmail = fakegmail.New(fakegmail.Settings{Now: corpusEnd})
	c.Gmail.Generate(size, b.seed)
	c.Gmail.Set(func(s *fakegmail.Settings) { s.Now = nil })
	b.check(os.MkdirAll(c.dir, 0o700))
	c.URL = b.serveAtKeptAddress(c)
	c.Env["GSKIM_ENDPOINT"], c.Env["GSKIM_HOME"] = c.URL, filepath.Join(c.dir, "gskim")

	b.once(c, "filling gskim's cache", filledMarker, func() {
		b.check(os.RemoveAll(c.Env["GSKIM_HOME"]))
		if output, err := c.Command("sync", "--bodies", "in:anywhere").CombinedOutput(); err != nil {
			b.Fatalf("gskim sync: %v\n%s", err, output)
		}
		c.Gmail.ResetStats()
		// Whoever has used the browser has a state too, which each search opens.
		service := b.service(c)
		b.check(errors.Join(service.RememberQuery(context.Background(), inbox), service.Close()))
	})
	return c
}

// service opens the binary's files in this process.
func (b *bench) service(c corpus) *search.Service {
	settings, err := config.Load(func(name string) string { return c.Env[name] })
	b.check(err)
	service, err := search.New(search.Options{
		HTTP: c.Gmail.Client(), Endpoint: c.URL, Account: fakegmail.Address,
		Locate: func(account string) (dirs search.Dirs, _ error) {
			dirs.Cache, dirs.State = settings.AccountDirs(account)
			return dirs, nil
		},
	})
	b.check(err)
	return service
}

// serveAtKeptAddress reuses the last run's port, as a cache belongs to one endpoint.
func (b *bench) serveAtKeptAddress(c corpus) (url string) {
	file := filepath.Join(c.dir, "address")
	address, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		address, err = []byte("127.0.0.1:0"), nil
	}
	b.check(err)
	listener, err := net.Listen("tcp", string(address))
	b.check(err)
	b.check(os.WriteFile(file, []byte(listener.Addr().String()), 0o600))
	server := &http.Server{Handler: c.Gmail}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	b.Cleanup(func() { b.check(server.Close()) })
	return "http://" + listener.Addr().String() + "/"
}

// once does slow work unless its marker file says that it has been done.
func (b *bench) once(c corpus, doing, marker string, work func()) {
	marker = filepath.Join(c.dir, marker)
	if _, err := os.Stat(marker); err == nil {
		return
	}
	log.Printf("%s with %s messages", doing, cell(c.size))
	began := time.Now()
	work()
	log.Printf("that took %s", cell(time.Since(began)))
	b.check(os.WriteFile(marker, nil, 0o600))
}
