package graphfile

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/internal/memory"
	"github.com/zermelo/zermelo/internal/text"
)

// Graphs shrink by 3 to 20 times when they are packed. What unpacks to far more
// than that was made to, and is refused on the way.
const (
	freeBytes = 256 << 20 // may unpack from anything
	maxRatio  = 200       // for the rest
	maxLayers = 4         // as in a gzipped file in a zipped folder
)

// A content is what is left of a file once it is unpacked.
type content struct {
	io.Reader
	name   string // without the endings of its layers
	member string // its name in an archive

	wanted           string // the member that the user named
	packed, unpacked int64  // bytes so far
}

// unpack peels off the layers that a file's first bytes show.
func unpack(r io.Reader, name, member string) (*content, error) {
	c := &content{name: name, wanted: member}
	c.Reader = readFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		c.packed += int64(n)
		return n, err
	})
	for range maxLayers + 1 {
		buffered := bufio.NewReader(c.Reader)
		c.Reader = buffered
		open := c.opener(buffered)
		if open == nil && c.wanted != "" && c.member == "" {
			return nil, errors.New("it is not an archive, so it has no members")
		} else if open == nil {
			return c, nil
		}
		inner, err := open(buffered)
		if err != nil {
			return nil, err
		}
		c.Reader = inner
	}
	return nil, fmt.Errorf("it is packed more than %d times over", maxLayers)
}

type readFunc func(p []byte) (int, error)

func (f readFunc) Read(p []byte) (int, error) { return f(p) }

// opener returns what unpacks the outermost layer, or nil if there is none.
func (c *content) opener(r *bufio.Reader) func(io.Reader) (io.Reader, error) {
	const tarMagicAt = 257
	start, _ := r.Peek(tarMagicAt + len("ustar\x00")) // an error comes again with the next read
	at := func(offset int, magic string) bool {
		return bytes.HasPrefix(start[min(offset, len(start)):], []byte(magic))
	}
	switch {
	case at(0, "\x1f\x8b"):
		return c.gunzip
	case at(0, "BZh") && at(4, "1AY&SY"):
		return c.bunzip
	case at(0, "PK\x03\x04"):
		return c.unzip
	case at(tarMagicAt, "ustar") && bytes.IndexByte(start, 0) >= 0:
		return c.untar
	case at(0, "\xfd7zXZ\x00") || at(0, "\x28\xb5\x2f\xfd") || at(0, "7z\xbc\xaf"):
		return func(io.Reader) (io.Reader, error) {
			return nil, errors.New("it is packed by xz, zstd or 7-Zip, which are not read; unpack it first")
		}
	}
	return nil
}

// bounded counts what comes out of a decompressor.
func (c *content) bounded(r io.Reader) io.Reader {
	return readFunc(func(p []byte) (int, error) {
		if c.unpacked > freeBytes+maxRatio*c.packed {
			return 0, fmt.Errorf("it unpacks to over %d times its size; if that is right, unpack it first", maxRatio)
		}
		n, err := r.Read(p)
		c.unpacked += int64(n)
		return n, err
	})
}

func (c *content) dropEnding(ending string) {
	if strings.EqualFold(path.Ext(c.name), ending) {
		c.name = c.name[:len(c.name)-len(ending)]
	}
}

func (c *content) gunzip(r io.Reader) (io.Reader, error) {
	c.dropEnding(".gz")
	inner, err := gzip.NewReader(r)
	return c.bounded(inner), err
}

func (c *content) bunzip(r io.Reader) (io.Reader, error) {
	c.dropEnding(".bz2")
	return c.bounded(bzip2.NewReader(r)), nil
}

// A member is a file in an archive. It can be opened only until the next is yielded.
type member struct {
	name string
	open func() (io.Reader, error)
}

func (c *content) unzip(r io.Reader) (io.Reader, error) {
	data, err := memory.ReadAll(r) // a zip file's index is at its end
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" || f.Name == "mimetype" }) {
		return nil, errors.New("it is a spreadsheet or a document; save it as CSV")
	}
	return c.choose(func(yield func(member, error) bool) {
		for _, f := range archive.File {
			open := func() (io.Reader, error) {
				inner, err := f.Open()
				return c.bounded(inner), err
			}
			if f.Mode().IsRegular() && !yield(member{f.Name, open}, nil) {
				return
			}
		}
	})
}

func (c *content) untar(r io.Reader) (io.Reader, error) {
	archive := tar.NewReader(r)
	// A checksum, if there is one, comes after the last member.
	toTheEnd := readFunc(func([]byte) (int, error) {
		_, err := io.Copy(io.Discard, r)
		return 0, cmp.Or(err, io.EOF)
	})
	open := func() (io.Reader, error) { return archive, nil }
	chosen, err := c.choose(func(yield func(member, error) bool) {
		for {
			header, err := archive.Next()
			switch {
			case err == io.EOF:
				return
			case err != nil && !errors.Is(err, tar.ErrInsecurePath):
				yield(member{}, err)
				return
			case header.Typeflag == tar.TypeReg && !yield(member{header.Name, open}, nil):
				return
			}
		}
	})
	return io.MultiReader(chosen, toTheEnd), err
}

// choose returns the member that was asked for; or the matrix that is named after
// its folder, as in the SuiteSparse collection; or else the only one with data.
func (c *content) choose(members iter.Seq2[member, error]) (io.Reader, error) {
	var names []string
	var first []byte // kept until the end shows that it is the only one
	for m, err := range members {
		if err != nil {
			return nil, err
		}
		name := path.Clean(m.name)
		chosen := c.wanted != "" && (name == path.Clean(c.wanted) || path.Base(name) == c.wanted) ||
			c.wanted == "" && path.Base(name) == path.Base(path.Dir(name))+".mtx"
		if chosen {
			c.name, c.member = name, name
			return m.open()
		}
		if isClutter(name) || len(names) == 2 {
			continue
		}
		names = append(names, name)
		if len(names) == 1 && c.wanted == "" {
			first, err = readMember(m)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case c.wanted != "":
		return nil, fmt.Errorf("the archive has no member %s", text.Quote(c.wanted))
	case len(names) == 0:
		return nil, errors.New("the archive holds no graph")
	case len(names) > 1:
		return nil, text.Ambiguous("member", names[0], names[1], "the archive holds several files, such as %s and %s", text.Quote(names[0]), text.Quote(names[1]))
	}
	c.name, c.member = names[0], names[0]
	return bytes.NewReader(first), nil
}

func readMember(m member) ([]byte, error) {
	r, err := m.open()
	if err != nil {
		return nil, err
	}
	return memory.ReadAll(r)
}

// isClutter reports whether a member is one that archivers and publishers add.
func isClutter(name string) bool {
	base := strings.ToLower(path.Base(name))
	return slices.ContainsFunc([]string{".", "readme", "license", "licence", "meta."}, func(start string) bool { return strings.HasPrefix(base, start) })
}
