package graphfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/zermelo/zermelo/internal/text"
)

const maxXMLDepth = 1000

// A graphML is a GraphML file that is being read. A vertex is named by its id.
// Graphs inside nodes are part of the one around them, and data is passed over.
type graphML struct {
	*builder
	open   []element
	graphs int
}

// An element is an open one, with what edges inside it are unless they say.
type element struct {
	edgeDefault string
	isData      bool
}

func (in *input) readGraphML() (*File, error) {
	g := &graphML{builder: newBuilder(in.As), open: []element{{}}}
	stream := &text.Stream{Lines: in.Lines}
	decoder := xml.NewDecoder(stream)
	decoder.CharsetReader = decodeCharset
	for {
		stream.Release()
		token, err := decoder.Token()
		if err == io.EOF && g.graphs == 0 {
			return nil, errors.New("it holds no graph")
		} else if err == io.EOF {
			return g.finish(GraphML)
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = g.start(token)
		case xml.EndElement:
			g.open = g.open[:len(g.open)-1]
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return nil, text.AtLine(line, err)
		}
	}
}

func decodeCharset(name string, r io.Reader) (io.Reader, error) {
	switch strings.ToLower(name) {
	case "utf8", "utf-16", "ascii", "us-ascii": // it is UTF-8 by now
		return r, nil
	case "iso-8859-1", "latin1", "latin-1", "windows-1252":
		return charmap.Windows1252.NewDecoder().Reader(r), nil
	}
	return nil, errors.New("save it as UTF-8")
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		}
	}
	return ""
}

func (g *graphML) start(e xml.StartElement) (err error) {
	if len(g.open) > maxXMLDepth {
		return fmt.Errorf("elements are nested more than %d deep", maxXMLDepth)
	}
	now := g.open[len(g.open)-1]
	switch name := e.Name.Local; {
	case now.isData || name == "data" || name == "key":
		now.isData = true
	case name == "graph":
		now.edgeDefault = attribute(e, "edgedefault")
		const inRoot = 2
		if len(g.open) == inRoot {
			g.graphs++
		}
		if g.graphs > 1 {
			err = errors.New("it holds more than one graph")
		}
	case name == "node":
		err = g.addNode(attribute(e, "id"))
	case name == "edge":
		err = g.addEdge(e, now.edgeDefault)
	case name == "hyperedge":
		err = errors.New("a hyperedge is not an edge between two vertices")
	}
	g.open = append(g.open, now)
	return err
}

func (g *graphML) addNode(id string) error {
	if id == "" {
		return errors.New("a node has no id")
	}
	code := g.sets[0].name([]byte(id))
	return push(&g.mentions, code, code)
}

func (g *graphML) addEdge(e xml.StartElement, edgeDefault string) error {
	source, target := attribute(e, "source"), attribute(e, "target")
	if source == "" || target == "" {
		return errors.New("an edge lacks its source or its target")
	}
	u, v := g.sets[0].name([]byte(source)), g.sets[0].name([]byte(target))
	says := cmp.Or(attribute(e, "directed"), edgeDefault)
	if g.keepsDirections {
		says = strings.ToLower(says)
	}
	switch {
	case says == "directed" || says == "true" || says == "1":
		return g.addArc(u, v)
	case says == "undirected" || says == "false" || says == "0" || !g.keepsDirections:
		return g.addBothWays(u, v)
	}
	return errors.New(`an edge may go one way or both; give its graph the edgedefault "directed" or "undirected"`)
}
