package sweep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// A Log is a results file that this process alone appends to.
//
// Each write is whole lines, at the end. So however the process dies, the file
// is whole lines and at most the start of one more, which the next run cuts off.
type Log struct {
	file   *os.File
	failed error // once a write has failed, no more may follow it
	synced time.Time
}

// A WriteError is a failure to store results, as on a full disk.
type WriteError struct{ error }

func (e WriteError) Unwrap() error { return e.error }

var errLocked = errors.New("another process is writing it")

// OpenLog opens or creates a results file, and adds what it holds to the tally.
// It changes nothing in a file that it refuses.
func OpenLog(ctx context.Context, path string, t *Tally) (*Log, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errNotResults
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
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
	if err := lock(l.file); err != nil {
		return err
	}
	end, err := scan(ctx, l.file, func(s *Sweep) (*Tally, error) { return t, t.Sweep.sameAs(s) })
	if err != nil {
		return err
	}
	var missing []byte
	if end.length == 0 {
		if missing = t.Sweep.header(); !bytes.HasPrefix(missing, end.torn) {
			return errNotResults
		}
	} else if end.open {
		missing = []byte("\n")
	}
	if len(end.torn) > 0 {
		if err := l.file.Truncate(end.length); err != nil {
			return WriteError{err}
		}
	}
	if _, err := l.file.Seek(end.length, io.SeekStart); err != nil {
		return WriteError{err}
	}
	return l.append(missing)
}

// append hands lines to the system at once, where they outlive the process. It
// waits for the disk, which outlives the machine, only now and then.
func (l *Log) append(lines []byte) error {
	if l.failed != nil {
		return l.failed
	}
	_, err := l.file.Write(lines)
	if err == nil && time.Since(l.synced) > 5*time.Second {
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
