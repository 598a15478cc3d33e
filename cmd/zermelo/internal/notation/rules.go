package notation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zermelo/zermelo/cmd/zermelo/internal/answer"
	"github.com/zermelo/zermelo/game"
	"github.com/zermelo/zermelo/game/script"
	"github.com/zermelo/zermelo/internal/text"
)

// Rules are the positions of a rule file.
type Rules struct{ *script.Rules }

// Place does not ask the rules to show a position whose mover is [game.Nobody].
func (r Rules) Place(ctx context.Context, mover game.Player, parts [][]int64) (p answer.Place, _ error) {
	var names, shown []string
	for i, part := range parts {
		if i > 0 {
			p.JSON = append(p.JSON, ',')
		}
		p.JSON, names = r.AppendJSON(p.JSON, part), append(names, r.Name(part))
		if mover == game.Nobody {
			continue
		}
		picture, err := r.Show(ctx, mover, part)
		if err != nil {
			return p, err
		}
		if picture != "" {
			shown = append(shown, strings.TrimRight(picture, "\n"))
		}
	}
	if len(parts) != 1 {
		p.JSON = slices.Concat([]byte("["), p.JSON, []byte("]"))
	}
	p.Name, p.Shown = cmp.Or(strings.Join(names, " + "), "nothing"), strings.Join(shown, " + ")
	if strings.Contains(p.Shown, "\n") {
		p.Shown = strings.Join(shown, "\n+\n")
	}
	return p, nil
}

// ParseMoves reads moves that are parted by semicolons or blanks. A position's numbers are parted
// by commas or, if it is clear where each position ends, by blanks too.
func (r Rules) ParseMoves(ctx context.Context, line string) (moves []Move, _ error) {
	for _, group := range cutOutside(line, ";") {
		words, err := r.words(group)
		if err != nil {
			return moves, err
		}
		for _, word := range words {
			move, err := r.parseMove(ctx, word)
			if err != nil {
				return moves, err
			}
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// IsTitle reports whether a line of a file of moves holds only words.
func (Rules) IsTitle(line string) bool { return text.IsTitle(strings.Fields(line)) }

// words returns each move in some text without semicolons.
func (r Rules) words(group string) (words []string, _ error) {
	fields := strings.FieldsFunc(group, func(c rune) bool { return strings.ContainsRune(" \t\r\n,", c) })
	names := r.Names()
	isVariadic := slices.ContainsFunc(names, func(name string) bool { return name[0] == '*' })
	if !slices.ContainsFunc(fields, func(field string) bool { return !text.IsNumber(field) }) && !isVariadic && r.isFlat() {
		// With commas and blanks both, the blanks part the positions, which may lack numbers that have defaults.
		if pieces := strings.Fields(strings.ReplaceAll(group, ", ", ",")); len(names) > 1 && len(pieces) > 1 && len(pieces) < len(fields) {
			return pieces, nil
		}
		if len(fields)%max(len(names), 1) != 0 && len(fields) > len(names) {
			return nil, fmt.Errorf("a position has %s, and here are %d", answer.Count(len(names), "number"), len(fields))
		}
		for numbers := range slices.Chunk(fields, max(len(names), 1)) {
			words = append(words, strings.Join(numbers, ","))
		}
		return words, nil
	}
	if len(fields) > 0 && !strings.ContainsAny(group, ",()[]+>\"'") && text.IsNumber(fields[0]) {
		return []string{strings.Join(fields, ",")}, nil
	}
	joined := false
	for _, word := range cutOutside(group, " \t\r\n") {
		if len(words) > 0 && (joined || strings.IndexAny(word, "+>") == 0 || strings.HasPrefix(word, "->")) {
			words[len(words)-1] += word
		} else {
			words = append(words, word)
		}
		joined = strings.ContainsAny(word[len(word)-1:], "+>") || strings.HasSuffix(word, ",") && !strings.HasSuffix(word, "),") && !strings.HasSuffix(word, "],")
	}
	return words, nil
}

// isFlat reports whether each argument of moves is a number.
func (r Rules) isFlat() bool {
	position := make([]int64, len(r.Names()))
	numbers, ok := r.Numbers(position)
	return ok && len(numbers) == len(position)
}

func (r Rules) parseMove(ctx context.Context, word string) (move Move, err error) {
	parse := func(part string) ([]int64, error) {
		return r.Parse(ctx, text.Quote(word), strings.TrimSuffix(part, ","))
	}
	sides := cutOutside(strings.ReplaceAll(word, "->", ">"), ">")
	if len(sides) == 0 || len(sides) > 2 {
		return move, errors.New("write a move as the position that it leaves, or as FROM>TO")
	}
	if len(sides) == 2 {
		move.From, err = parse(sides[0])
	}
	for _, part := range cutOutside(sides[len(sides)-1], "+") {
		var position []int64
		if err == nil && part != "nothing" {
			position, err = parse(part)
			move.To = append(move.To, position)
		}
	}
	return move, err
}

// cutOutside cuts text at any of some bytes that stand outside brackets and quotes. It drops what is blank.
func cutOutside(line, separators string) (pieces []string) {
	depth, quote, start := 0, byte(0), 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			pieces, start = append(pieces, line[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(pieces, line[start:]), func(piece string) bool { return strings.TrimSpace(piece) == "" })
}
