package quota

import (
	"encoding/binary"
	"errors"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// lockTries come to about a second. The lock is held for microseconds, unless
// its holder has been suspended.
const lockTries = 100_000

// sharedFile holds the ledger where the account's other processes see it.
type sharedFile struct {
	data *os.File
	lock *flock.Flock
	buf  []byte
	// stuck is set while another process keeps the lock.
	stuck bool
}

func openShared(path string) (*sharedFile, error) {
	data, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	return &sharedFile{data: data, lock: flock.New(path + ".lock"), buf: make([]byte, binary.Size(ledger{}))}, nil
}

// update runs change on the newest ledger and writes it back. If the file
// fails, as on a full disk, the process goes on with its own copy: Gmail's
// refusals still keep it within the quota.
func (f *sharedFile) update(l *ledger, change func()) {
	if !f.takeLock() {
		change()
		return
	}
	defer func() { _ = f.lock.Unlock() }()
	if _, err := f.data.ReadAt(f.buf, 0); err == nil && binary.LittleEndian.Uint64(f.buf) == ledgerVersion {
		_, _ = binary.Decode(f.buf, binary.LittleEndian, l)
	}
	change()
	l.Version = ledgerVersion
	_, _ = binary.Encode(f.buf, binary.LittleEndian, l)
	_, _ = f.data.WriteAt(f.buf, 0)
}

// takeLock spins, as a blocking lock could not be given up, and every call to
// Gmail waits behind it.
func (f *sharedFile) takeLock() bool {
	for range lockTries {
		if locked, err := f.lock.TryLock(); locked || err != nil || f.stuck {
			f.stuck = !locked
			return locked
		}
		runtime.Gosched()
	}
	f.stuck = true
	return false
}

func (f *sharedFile) close() error { return errors.Join(f.lock.Close(), f.data.Close()) }
