package graphfile

import (
	"bytes"
	"strings"
)

// A mark parts a vertex from its successors. It is an arrow, or else a colon.
// Nothing counts as one between quotes or brackets, as in (1, 2): (0, 2).

const (
	openers = "([{"
	closers = ")]}"
	// What may part successors, in order of precedence.
	listSeparators = ",;|\t "
)

func isSeparator(c byte) bool { return strings.IndexByte(listSeparators, c) >= 0 }

// indexOutside returns the first index outside quotes and brackets that passes a test, or -1.
func indexOutside(line []byte, test func(i int) bool) int {
	depth, quote := 0, byte(0)
	for i, c := range line {
		switch {
		case c == quote && quote != 0:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'' && (i == 0 || strings.IndexByte(listSeparators+openers+":>", line[i-1]) >= 0):
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth = max(depth-1, 0)
		case depth == 0 && test(i):
			return i
		}
	}
	return -1
}

// cutOutside is bytes.Cut at a separator outside quotes and brackets.
func cutOutside(line []byte, sep byte) (before, after []byte, found bool) {
	i := indexOutside(line, func(i int) bool { return line[i] == sep || sep == ' ' && line[i] == '\t' })
	if i < 0 {
		return line, nil, false
	}
	return line[:i], line[i+1:], true
}

func hasOutside(line []byte, sep byte) bool {
	_, _, found := cutOutside(line, sep)
	return found
}

// isBlankAt reports whether a line has a blank at an index, or nothing.
func isBlankAt(line []byte, i int) bool {
	return i < 0 || i >= len(line) || line[i] == ' ' || line[i] == '\t'
}

// arrowAt returns the length of the arrow that starts at an index, or 0.
func arrowAt(line []byte, i int) int {
	if c := line[i]; c != '-' && c != '=' && c != '<' && c != "→"[0] {
		return 0
	}
	for length := min(len("-->"), len(line)-i); length >= len("->"); length-- {
		mark := line[i : i+length]
		// Dashes may be part of a name, as the empty squares of X--O are.
		if string(mark) == "--" && !(isBlankAt(line, i-1) && isBlankAt(line, i+length)) {
			continue
		}
		if arrowOf(mark) != noArrow {
			return length
		}
	}
	return 0
}

// cutAtArrow splits a line at its first arrow. One that runs into a like sign, as
// in ==> or X--->, has no clear start, and so is none.
func cutAtArrow(line []byte) (before, after []byte, way arrow) {
	i := indexOutside(line, func(i int) bool { return arrowAt(line, i) > 0 })
	if i < 0 {
		return line, nil, noArrow
	}
	end := i + arrowAt(line, i)
	if i > 0 && strings.IndexByte("-=<", line[i-1]) >= 0 || end < len(line) && line[end] == '>' {
		return line, nil, noArrow
	}
	return line[:i], line[end:], arrowOf(line[i:end])
}

// cutAtColon splits a line at the first colon with a blank after it, or else at its
// only one, if that is in the first word. Other colons are in names, as in 9:30 9:45.
func cutAtColon(line []byte) (before, after []byte, way arrow) {
	i := indexOutside(line, func(i int) bool { return line[i] == ':' && isBlankAt(line, i+1) })
	if i >= 0 {
		return line[:i], line[i+1:], rightArrow
	}
	before, after, found := cutOutside(line, ':')
	if !found || hasOutside(after, ':') || hasOutside(bytes.TrimSpace(before), ' ') {
		return line, nil, noArrow
	}
	return before, after, rightArrow
}

// withoutRemark drops the " # " that may end a line, and what follows it.
func withoutRemark(line []byte) []byte {
	if bytes.IndexByte(line, '#') < 0 {
		return line
	}
	i := indexOutside(line, func(i int) bool { return line[i] == '#' && isBlankAt(line, i-1) && isBlankAt(line, i+1) })
	if i < 0 {
		return line
	}
	return line[:i]
}

// trimList drops the separators round a name or a list, and an old program's Ctrl-Z.
func trimList(list []byte) []byte {
	return bytes.TrimSpace(bytes.Trim(list, listSeparators+"\x1a"))
}

// withoutQuotes takes off the quotes round a name.
func withoutQuotes(name []byte) []byte {
	n := len(name)
	if n > 2 && name[0] == name[n-1] && (name[0] == '"' || name[0] == '\'') {
		return name[1 : n-1]
	}
	return name
}

// bracketDepth counts the brackets that text starts with.
func bracketDepth(text []byte) int { return len(text) - len(bytes.TrimLeft(text, openers)) }

// withoutBrackets takes off a pair of brackets that is round the whole of a list.
func withoutBrackets(list []byte) []byte {
	n := len(list)
	if n < 2 || bracketDepth(list) == 0 || strings.IndexByte(closers, list[n-1]) < 0 {
		return list
	}
	if indexOutside(list, func(int) bool { return true }) >= 0 {
		return list // as in (0, 1) (1, 0)
	}
	return trimList(list[1 : n-1])
}
