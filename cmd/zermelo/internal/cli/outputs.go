package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
)

// An output is a flag that names a file to write.
type output struct {
	flag, path string
	write      func(io.Writer) error
}

const resultsFlag = "--results"

func (o output) wrap(err error) error {
	return fmt.Errorf("%s %s: %w", o.flag, answer.Printable(o.path), err)
}

// A destination is where a path leads, past its links.
type destination struct {
	path       string
	folder     fs.FileInfo
	info       fs.FileInfo // nil if nothing is there yet
	descriptor int         // if it is one that the shell opened; else -1
}

const (
	stdoutDescriptor = 1
	stderrDescriptor = 2
	maxLinks         = 40 // as in Linux
)

// locate follows a path's links by hand, since the last may dangle.
func locate(path string) (d destination, err error) {
	if path == "-" {
		d.info, _ = os.Stdout.Stat() // a closed one shows when it is written
		d.descriptor = stdoutDescriptor
		return d, nil
	}
	d.info, err = os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return d, cause(err)
	}
	descriptors, _ := os.Stat("/dev/fd")
	for range maxLinks {
		folder, name := filepath.Split(path)
		d.path, d.descriptor = path, -1
		d.folder, err = os.Stat(cmp.Or(folder, "."))
		if err != nil {
			return d, errors.New("its folder does not exist")
		}
		if n, err := strconv.Atoi(name); err == nil && os.SameFile(d.folder, descriptors) {
			d.descriptor = n
			return d, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(path) {
			path = folder + path
		}
	}
	// What the shell opened is added to, and not replaced.
	if d.isFileOf(os.Stdout) {
		d.descriptor = stdoutDescriptor
	} else if d.isFileOf(os.Stderr) {
		d.descriptor = stderrDescriptor
	}
	return d, nil
}

// cause drops the path from an error, which may be that of a temporary file.
func cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

func (d destination) isNull() bool {
	null, _ := os.Stat(os.DevNull)
	return d.descriptor != stdoutDescriptor && os.SameFile(d.info, null)
}

func (d destination) isFileOf(file *os.File) bool {
	info, _ := file.Stat()
	return os.SameFile(d.info, info) && !d.isNull()
}

func (d destination) isRegular() bool { return d.info != nil && d.info.Mode().IsRegular() }

func (d destination) isSame(other destination) bool {
	if d.info == nil && other.info == nil {
		return os.SameFile(d.folder, other.folder) && filepath.Base(d.path) == filepath.Base(other.path)
	}
	return os.SameFile(d.info, other.info) && !d.isNull() && !other.isNull()
}

// checkOutputs refuses, before the work, the outputs that could not be written or
// would destroy something.
func (a *app) checkOutputs(outputs ...output) error {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(o output) bool { return o.path == "" })
	var taken []destination
	for _, o := range outputs {
		d, err := locate(o.path)
		if i := slices.IndexFunc(taken, d.isSame); err == nil && i >= 0 {
			err = fmt.Errorf("%s names it too", outputs[i].flag)
		}
		if err == nil {
			err = a.checkSafe(d, o.flag == resultsFlag)
		}
		if err == nil {
			err = cause(d.checkWritable(o.flag == resultsFlag))
		}
		if err != nil {
			return o.wrap(err)
		}
		taken = append(taken, d)
	}
	return nil
}

var errAlsoStdout = errors.New("standard output goes there too, and would spoil it")

func (a *app) checkSafe(d destination, isResults bool) error {
	isStdout := d.descriptor == stdoutDescriptor || d.isFileOf(os.Stdout)
	switch {
	case isStdout && isResults:
		return errAlsoStdout
	case isStdout && a.out.JSON:
		return errors.New("standard output cannot take it and the JSON; name a file")
	case !d.isRegular():
		return nil
	case slices.ContainsFunc(a.inputs.files, func(input fs.FileInfo) bool { return os.SameFile(d.info, input) }):
		return errors.New("it is an input, and would be overwritten")
	case isResults:
		return nil
	}
	file, err := os.Open(cmp.Or(d.path, "/dev/stdout"))
	if err != nil {
		return nil // it is not one that merge could read
	}
	defer file.Close()
	if sweep.IsResults(file) {
		return errors.New("it holds a sweep's results, which would be lost")
	}
	return nil
}

// checkWritable tries what writing will do, and changes nothing.
func (d destination) checkWritable(inPlace bool) error {
	const writeBits = 0o222
	switch {
	case d.descriptor >= 0:
		return closeIf(openDescriptor(d.descriptor))
	case d.info == nil:
	case d.info.IsDir():
		return errors.New("it is a folder")
	case d.info.Mode()&writeBits == 0:
		return errors.New("it is read-only")
	case d.info.Mode()&fs.ModeNamedPipe != 0:
		return nil // opening it would wait for its reader, and closing would end it
	default:
		if err := closeIf(os.OpenFile(d.path, os.O_WRONLY, 0)); err != nil || inPlace || !d.isRegular() {
			return err
		}
	}
	folder, name := filepath.Split(d.path)
	trial, err := os.CreateTemp(cmp.Or(folder, "."), "."+name)
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

func closeIf(file *os.File, err error) error {
	if err != nil {
		return err
	}
	return file.Close()
}

// writeOutputs writes each file whole or not at all, and reports whether it wrote
// them all. One that fails does not stop the others or the answer, and is told of
// at the end. One that goes to standard output takes the answer's place.
func (a *app) writeOutputs(ctx context.Context, outputs ...output) bool {
	for _, o := range outputs {
		if o.path == "" {
			continue
		}
		err := a.writeOutput(o.path, func(w io.Writer) error {
			buffered := bufio.NewWriterSize(interruptible{ctx, w}, 64<<10)
			if err := o.write(buffered); err != nil {
				return err
			}
			return buffered.Flush()
		})
		if err != nil {
			a.failedWrites = errors.Join(a.failedWrites, o.wrap(cause(err)))
		}
	}
	return a.failedWrites == nil
}

func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	d, err := locate(path)
	var file *os.File
	switch {
	case err != nil:
	case d.descriptor == stdoutDescriptor:
		a.stdout.taken = true
		a.progress.makeRoom()
		return write(os.Stdout)
	case d.descriptor >= 0:
		file, err = openDescriptor(d.descriptor)
	case d.info == nil || d.isRegular():
		return replaceFile(d.path, write)
	default:
		file, err = os.OpenFile(d.path, os.O_WRONLY, 0)
	}
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}

type interruptible struct {
	ctx context.Context
	io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}

// standardOutput is where the answer goes, unless a file has taken its place.
type standardOutput struct {
	taken    bool
	progress *display
}

func (s *standardOutput) Write(p []byte) (int, error) {
	if s.taken {
		return len(p), nil
	}
	s.progress.makeRoom()
	n, err := os.Stdout.Write(p)
	if err != nil {
		return n, failure{err}
	}
	return n, nil
}
