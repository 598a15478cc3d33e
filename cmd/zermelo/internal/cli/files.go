package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/sweep"
	"github.com/zermelo/zermelo/internal/progress"
)

// files remembers what a run reads, so that it writes over none of it.
type files struct {
	inputs    []fs.FileInfo
	usedStdin bool
}

// displayName returns how messages refer to an input.
func displayName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return printable(name)
}

// inFile says which file an error is in.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", displayName(name), err)
}

// open opens an input, which shows progress and stops when ctx ends.
func (a *app) open(ctx context.Context, name string) (io.ReadCloser, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
	} else if a.usedStdin {
		return nil, errors.New("standard input can be read only once")
	}
	a.usedStdin = a.usedStdin || name == "-"
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	a.inputs = append(a.inputs, info)
	return &input{app: a, ctx: ctx, file: file, size: info.Size(), typed: isTerminal(file), waits: !info.Mode().IsRegular()}, nil
}

type input struct {
	file         *os.File
	app          *app
	ctx          context.Context
	read, size   int64
	typed, waits bool
}

func (in *input) Close() error { return in.file.Close() }

func (in *input) Read(p []byte) (int, error) {
	if err := progress.Report(in.ctx, in.read, in.size); err != nil {
		return 0, err
	}
	if in.waits && in.app.items > 0 {
		in.app.flush() // the other end may want its answers before it sends more
	}
	if in.typed {
		in.app.progress.stop()
		defer in.app.progress.resume()
	}
	n, err := in.file.Read(p)
	in.read += int64(n)
	return n, err
}

// An output is a flag that names a file to write.
type output struct {
	flag, path string
	write      func(io.Writer) error
}

// checkOutputs refuses, before the work, the outputs that could not be written or
// would destroy something.
func (a *app) checkOutputs(outputs ...output) error {
	taken := map[string]string{}
	for _, o := range outputs {
		if o.path == "" {
			continue
		}
		path, err := a.checkOutput(o)
		if other := taken[path]; err == nil && other != "" {
			err = fmt.Errorf("%s names it too", other)
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", o.flag, printable(o.path), err)
		}
		if path != os.DevNull {
			taken[path] = o.flag
		}
	}
	return nil
}

// checkOutput returns the real path of an output.
func (a *app) checkOutput(o output) (string, error) {
	if o.path == "-" {
		if a.json || o.flag == "--results" {
			return "", errors.New("standard output cannot take it here; name a file")
		}
		return o.path, nil
	}
	info, err := os.Stat(o.path)
	if err != nil {
		folder, err := filepath.EvalSymlinks(filepath.Dir(o.path))
		if info, _ := os.Stat(folder); err != nil || !info.IsDir() {
			return "", errors.New("its folder does not exist")
		}
		return filepath.Abs(filepath.Join(folder, filepath.Base(o.path)))
	}
	if info.IsDir() {
		return "", errors.New("it is a folder")
	} else if !info.Mode().IsRegular() {
		return o.path, nil
	}
	for _, input := range a.inputs {
		if os.SameFile(info, input) {
			return "", errors.New("it is an input, and would be overwritten")
		}
	}
	if file, err := os.Open(o.path); err == nil {
		defer file.Close()
		if o.flag != "--results" && sweep.IsResults(file) {
			return "", errors.New("it holds a sweep's results, which would be lost")
		}
	}
	path, err := filepath.EvalSymlinks(o.path)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// writeOutputs writes each file whole or not at all. If one goes to standard
// output, it takes the report's place.
func (a *app) writeOutputs(ctx context.Context, outputs ...output) error {
	for _, o := range outputs {
		if o.path == "" {
			continue
		}
		write := func(w io.Writer) error {
			buffered := bufio.NewWriterSize(interruptible{ctx, w}, flushSize)
			if err := o.write(buffered); err != nil {
				return err
			}
			return buffered.Flush()
		}
		if err := a.writeOutput(o.path, write); err != nil {
			return failure{fmt.Errorf("%s %s: %w", o.flag, printable(o.path), err)}
		}
	}
	return nil
}

func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	stdout, _ := os.Stdout.Stat()
	info, err := os.Stat(path)
	switch {
	case path == "-" || err == nil && path != os.DevNull && os.SameFile(info, stdout):
		a.muted = true
		a.progress.makeRoom()
		return write(os.Stdout)
	case err != nil:
		return replaceFile(path, write)
	case info.Mode().IsRegular():
		// Replace the file that a link names, and not the link.
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		return replaceFile(path, write)
	}
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(device), device.Close())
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
