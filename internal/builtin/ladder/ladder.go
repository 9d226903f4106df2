// Package ladder is the word ladder and the gene mutation: a move changes one
// letter, and must give a listed word.
package ladder

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
)

//go:generate english/make.sh
//go:embed english/words.txt
var english string

// Kind is the word ladder.
var Kind = puzzle.Kind{
	Name:    "ladder",
	Summary: "a word ladder; a move changes one letter to make another word",
	Flags:   []puzzle.Flag{{Name: "words", Usage: "the `LIST` of words (default: 60,000 English ones)"}},
	Load:    func(spec *puzzle.Spec) (puzzle.Puzzle, error) { return load(spec, &words) },
}

// GeneKind is the ladder over A, C, G and T.
var GeneKind = puzzle.Kind{
	Name:    "gene",
	Summary: "a gene; a move mutates one base to make another gene in the bank",
	Flags:   []puzzle.Flag{{Name: "bank", Usage: "the `LIST` of valid genes"}},
	Load:    func(spec *puzzle.Spec) (puzzle.Puzzle, error) { return load(spec, &genes) },
}

// A dialect is what differs between words and genes.
type dialect struct {
	flag, list, letter string
	fallback           string // the list when none is given
	spell              func(typed string) (string, error)
}

var (
	words = dialect{"words", "word list", "letter", english, spellWord}
	genes = dialect{"bank", "bank", "base", "", spellGene}
)

// listMarkIn finds a sign that typed is a piece of some list that was misread, or returns -1.
func listMarkIn(typed string) int {
	if strings.HasPrefix(typed, "(") {
		return 0
	}
	return strings.IndexAny(typed, `[]{}"“”;=|`)
}

func spellWord(typed string) (string, error) {
	if at := listMarkIn(typed); at >= 0 {
		mark, _ := utf8.DecodeRuneInString(typed[at:])
		return "", fmt.Errorf("%s is not a word, since it holds %s; a list is a JSON array, or words parted by commas or white space",
			text.Quote(typed), text.Quote(string(mark)))
	}
	if !isOneWord(typed) {
		return "", fmt.Errorf("%s is not one word", text.Quote(typed))
	}
	// An accent may be typed apart from its letter, and Greek has two small sigmas.
	word := norm.NFC.String(strings.ToLower(norm.NFC.String(typed)))
	if strings.ContainsAny(word, "σς") {
		word = strings.ReplaceAll(word, "ς", "σ")
	}
	return word, nil
}

func spellGene(typed string) (string, error) {
	gene := strings.ToUpper(typed)
	if rest := strings.TrimLeft(gene, "ACGT"); rest != "" || gene == "" {
		other, _ := utf8.DecodeRuneInString(rest + " ")
		return "", fmt.Errorf("%s has %s, which is not A, C, G or T", text.Quote(typed), text.Quote(string(other)))
	}
	return gene, nil
}

func isOneWord(s string) bool {
	return s != "" && utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func looksLikeWord(value string) bool {
	return isOneWord(value) && listMarkIn(value) < 0 && strings.IndexByte("@'`#/", value[0]) < 0
}

type ladder struct {
	*dialect
	listed   []string
	lexicons map[int]*lexicon // by length, made when first needed
}

func load(spec *puzzle.Spec, d *dialect) (puzzle.Puzzle, error) {
	if _, given := spec.Setting(d.flag); given {
		// A list of one word is of use only if that is the target.
		isTarget := func(value string) bool {
			return slices.ContainsFunc(spec.Settings["to"], func(to string) bool { return strings.EqualFold(to, value) })
		}
		items, err := spec.List(d.flag, puzzle.Syntax{IsState: looksLikeWord, Has: isTarget, Needed: true})
		if err != nil {
			return nil, err
		}
		if err := checkPlain(items); err != nil {
			return nil, err
		}
		return d.ladderOf(items)
	}
	if d.fallback == "" {
		return nil, option.Errorf("no %s: give one with %v", d.list, option.Name(d.flag))
	}
	return &ladder{d, strings.Fields(d.fallback), map[int]*lexicon{}}, nil
}

// OfWords returns the ladder on a list of words.
func OfWords(items []puzzle.Item) (puzzle.Puzzle, error) { return words.ladderOf(items) }

// OfGenes returns the ladder on a bank of genes.
func OfGenes(items []puzzle.Item) (puzzle.Puzzle, error) { return genes.ladderOf(items) }

func (d *dialect) ladderOf(items []puzzle.Item) (puzzle.Puzzle, error) {
	listed := make([]string, len(items))
	for i, item := range items {
		var err error
		if listed[i], err = d.spell(item.Text); err != nil {
			return nil, item.Blame(err)
		}
	}
	return &ladder{d, listed, map[int]*lexicon{}}, nil
}

func (l *ladder) Syntax() puzzle.Syntax { return puzzle.Syntax{IsState: looksLikeWord, Has: l.has} }

func (l *ladder) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	if q.From == nil {
		return nil, puzzle.ErrNoStart
	}
	start, err := l.spell(q.From.Text)
	if err != nil {
		return nil, q.From.Blame(err)
	}
	if len(q.To) == 0 && !q.NoGoal {
		return nil, puzzle.ErrNoTarget
	}
	length := utf8.RuneCountInString(start)
	rungs := l.lexicon(length).from(start)
	// A word outside the list cannot be entered, so it is left out of the targets and the avoided.
	parse := func(dst []uint64, state string) ([]uint64, error) {
		word, err := l.spell(state)
		if n := utf8.RuneCountInString(word); err == nil && n != length {
			err = fmt.Errorf("%s has %s, and the start %s has %d", text.Quote(state), phrase.Count(n, l.letter), text.Quote(start), length)
		}
		if key, ok := rungs.keyOf(word); ok {
			dst = append(dst, key)
		}
		return dst, err
	}
	n := notation{ladder: l, rungs: rungs}
	p := puzzle.NewInstance(rungs.space(), n)
	p.Diagnosis, p.SpaceID, p.OwnStart = n, puzzle.SpaceID{length}, rungs.outsider != nil
	if err := p.Read(q, parse); err != nil && !errors.Is(err, puzzle.ErrNoTarget) {
		return nil, err
	}
	if len(p.Targets) == 0 && !q.NoGoal {
		target, _ := l.spell(q.To[0].Text)
		p.Impossible = fmt.Sprintf("the target %s is not in the %s%s", text.Quote(target), l.list, rungs.hints.For(target, slices.Values(rungs.words)))
	}
	p.FindMissing(q, l.has)
	rungs.guide(&p.Problem)
	p.Gauge = p.GaugeByLetters()
	return p, nil
}

func (l *ladder) lexicon(length int) *lexicon {
	if l.lexicons[length] == nil {
		l.lexicons[length] = newLexicon(l.listed, length)
	}
	return l.lexicons[length]
}

func (l *ladder) has(typed string) bool {
	word, err := l.spell(typed)
	if err != nil {
		return false
	}
	_, listed := slices.BinarySearch(l.lexicon(utf8.RuneCountInString(word)).words, word)
	return listed
}
