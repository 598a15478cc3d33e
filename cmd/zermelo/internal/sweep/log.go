package sweep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// A Log is a results file that this process alone appends to.
//
// Each write is whole lines, at the end. So however the process dies, the file
// is whole lines and at most the start of one more, which the next run cuts off.
//
// A lock keeps other processes out. Many clusters' file systems have none, and
// there the file's size shows before each write whether another has been at it.
type Log struct {
	file   *os.File
	failed error // once a write has failed, no more may follow it
	synced time.Time
	locked bool
	size   int64
}

// A WriteError is a failure to store results, as on a full disk.
type WriteError struct{ error }

func (e WriteError) Unwrap() error { return e.error }

var errLocked = errors.New("another process is writing it")

// takeLock is [lock], but for tests that stand in for a file system without locks.
var takeLock = lock

// OpenLog opens or creates a results file, and adds what it holds to the tally.
// It changes nothing in a file that it refuses.
func OpenLog(ctx context.Context, path string, t *Tally) (*Log, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errNotResults
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	l := &Log{file: file, synced: time.Now()}
	if err := l.resume(ctx, t); err != nil {
		file.Close()
		return nil, err
	}
	return l, nil
}

func (l *Log) resume(ctx context.Context, t *Tally) error {
	err := takeLock(l.file)
	if errors.Is(err, errLocked) {
		return err
	}
	l.locked = err == nil
	end, err := scan(ctx, l.file, func(s *Sweep) (*Tally, error) { return t, t.Sweep.sameAs(s) })
	if err != nil {
		return err
	}
	var missing []byte
	if end.length == 0 {
		missing, err = t.Sweep.header()
		if err != nil {
			return err
		}
		if !bytes.HasPrefix(missing, end.torn) {
			return errNotResults
		}
	} else if end.open {
		missing = []byte("\n")
	}
	l.size = end.length + int64(len(end.torn))
	if err := l.checkAlone(); err != nil {
		return err
	}
	if len(end.torn) > 0 {
		// On Windows, a file that is open for appending cannot cut itself.
		if err := os.Truncate(l.file.Name(), end.length); err != nil {
			return WriteError{err}
		}
		l.size = end.length
	}
	return l.append(missing)
}

func (l *Log) checkAlone() error {
	if l.locked {
		return nil
	}
	info, err := l.file.Stat()
	if err == nil && info.Size() != l.size {
		return errLocked
	}
	return err
}

// The disk is waited for this often.
const syncEvery = 5 * time.Second

// append hands lines to the system at once, where they outlive the process. It
// waits for the disk, which outlives the machine, only now and then.
func (l *Log) append(lines []byte) error {
	if l.failed != nil {
		return l.failed
	}
	if err := l.checkAlone(); err != nil {
		l.failed = fmt.Errorf("%s: %w", l.file.Name(), err)
		return l.failed
	}
	n, err := l.file.Write(lines)
	l.size += int64(n)
	if err == nil && time.Since(l.synced) > syncEvery {
		err, l.synced = l.file.Sync(), time.Now()
	}
	if err != nil {
		l.failed = WriteError{fmt.Errorf("%w; run the same command again to go on", err)}
	}
	return l.failed
}

// Close writes the file out, and releases it.
func (l *Log) Close() error {
	if err := errors.Join(l.file.Sync(), l.file.Close()); err != nil {
		return WriteError{err}
	}
	return nil
}
