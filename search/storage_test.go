package search_test

import (
	"bytes"
	"database/sql"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"gskim/internal/fakegmail"
	"gskim/search"
	"gskim/search/mail"
)

func (w *world) cacheFile() string { return filepath.Join(w.dirs.Cache, "cache.db") }
func (w *world) stateFile() string { return filepath.Join(w.dirs.State, "state.db") }

// used is a closed world with cached mail and one change that waits.
func (w *world) used() {
	w.gmail.Generate(60, 1)
	w.press(mail.Star, w.search("-is:starred")[0])
	w.check(w.Close())
}

func (w *world) told(words string) {
	w.t.Helper()
	if len(w.notices) != 1 || !strings.Contains(w.notices[0], words) {
		w.t.Fatalf("got the notices %q, want one with %q", w.notices, words)
	}
}

func damages() map[string]func([]byte) []byte {
	const page = 4096
	return map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return bytes.Repeat([]byte("garbage "), page) },
		"cut short":      func(data []byte) []byte { return data[:2*page+100] },
		"overwritten": func(data []byte) []byte {
			return append(data[:page:page], bytes.Repeat([]byte{0xA5}, len(data)-page)...)
		},
		"bad records": func(data []byte) []byte {
			return []byte(strings.NewReplacer(`":[`, `"?[`, "\tme@", "\nme@").Replace(string(data)))
		},
	}
}

func TestDamagedCacheIsRebuiltAndLosesNoChange(t *testing.T) {
	for name, damage := range damages() {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				w.used()
				w.check(os.WriteFile(w.cacheFile(), damage(must(os.ReadFile(w.cacheFile()))(w)), 0o600))
				w.restart()
				w.equal("threads", idsOf(w.search("")), w.gmail.Threads(""))
				w.told("being rebuilt")
				w.equal("waiting", must(w.Waiting(w.ctx))(w), 1)
				w.check(search.Check(w.ctx, w.dirs))
			})
		})
	}
}

func TestDamagedStateIsSetAsideAndSearchingGoesOn(t *testing.T) {
	for name, damage := range damages() {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				w.used()
				damaged := damage(must(os.ReadFile(w.stateFile()))(w))
				w.check(os.WriteFile(w.stateFile(), damaged, 0o600))
				w.restart()
				w.agrees("", w.search(""))
				aside := must(filepath.Glob(w.stateFile() + ".damaged-*[0-9]"))(w)
				w.told(aside[0])
				w.equal("kept whole", bytes.Equal(must(os.ReadFile(aside[0]))(w), damaged), true)
				w.press(mail.Archive, w.search("in:inbox")...)
				w.send()
			})
		})
	}
}

func TestDatabaseOfANewerVersionIsRefusedUntouched(t *testing.T) {
	for name, file := range map[string]func(*world) string{"cache": (*world).cacheFile, "state": (*world).stateFile} {
		t.Run(name, func(t *testing.T) {
			run(t, func(w *world) {
				w.used()
				db := must(sql.Open("sqlite", file(w)))(w)
				must(db.Exec("PRAGMA user_version = 99"))(w)
				w.check(db.Close())
				before := must(os.ReadFile(file(w)))(w)
				w.restart()
				if err := errOf(w.Search(w.ctx, mail.Request{})); err == nil || !strings.Contains(err.Error(), "newer gskim") {
					t.Fatalf("got %v", err)
				}
				w.check(w.Close())
				w.equal("untouched", bytes.Equal(must(os.ReadFile(file(w)))(w), before), true)
			})
		})
	}
}

func TestHomeThatCannotBeWrittenStillSearchesAndClaimsNoChange(t *testing.T) {
	run(t, func(w *world) {
		// Permissions would not stop root, but a file in a folder's place does.
		w.check(os.WriteFile(w.dirs.Cache, nil, 0o600))
		w.check(os.WriteFile(w.dirs.State, nil, 0o600))
		w.gmail.Generate(80, 1)
		threads := w.search("")
		w.agrees("", threads)
		w.told("without the cache")
		plan := must(w.Plan(w.ctx, mail.Change{Verb: mail.MoveToTrash}, threads))(w)
		for _, err := range []error{errOf(w.Commit(w.ctx, plan)), errOf(w.SearchOffline(w.ctx, mail.Request{}))} {
			if err == nil || !strings.Contains(err.Error(), "cannot use") {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestSyncRefusesToGrowACacheAtItsLimit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a sparse file")
	}
	run(t, func(w *world) {
		w.used()
		w.check(os.Truncate(w.cacheFile(), search.MaxCacheBytes+1))
		w.one(fakegmail.Mail{})
		w.restart()
		if err := errOf(w.Sync(w.ctx, search.SyncRequest{}, nil)); err == nil || !strings.Contains(err.Error(), "limit of 10 GiB") {
			t.Fatalf("got %v", err)
		}
		w.equal("threads", idsOf(w.search("")), w.gmail.Threads(""))
	})
}

func TestFilesArePrivateAndAClearedCacheHoldsNoMail(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	run(t, func(w *world) {
		w.one(fakegmail.Mail{Subject: "xylophone"})
		w.press(mail.Archive, w.search("")...)
		w.send()
		w.check(search.ClearCache(w.ctx, w.dirs))
		for _, dir := range []string{w.dirs.Cache, w.dirs.State} {
			w.check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
				data, _ := os.ReadFile(path)
				if mode := must(entry.Info())(w).Mode(); mode&0o077 != 0 || bytes.Contains(data, []byte("xylophone")) {
					t.Errorf("%s has the mode %v, or holds mail", path, mode)
				}
				return nil
			}))
		}
		w.agrees("", w.search(""))
	})
}

func TestProcessSuspendedWithTheLedgersLockStopsNoSearch(t *testing.T) {
	run(t, func(w *world) {
		w.gmail.Generate(60, 1)
		w.likeGmail()
		must(w.Poll(w.ctx))(w)
		lock := flock.New(filepath.Join(w.dirs.Cache, "quota.lock"))
		w.check(lock.Lock())
		w.agrees("", w.search(""))
		w.check(lock.Close())
	})
}
