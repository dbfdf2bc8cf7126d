package query

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

type tokenKind int

const (
	tokenTerm tokenKind = iota
	tokenOpen
	tokenClose
	tokenNot
	tokenOr
	tokenAnd
)

type token struct {
	kind tokenKind
	// operator is the known operator, in lower case, before a term or an
	// opening bracket.
	operator string
	// lead is what stood before the quote in unknown:"a phrase".
	lead string
	// value is a term's text without its quotes, or the bracket.
	value  string
	quoted bool
	// start is the offset of a term's value, or of its opening quote.
	start int
	// unfinished marks a term that the next key would make longer.
	unfinished bool
}

// delimiters end a word.
const delimiters = ` "(){}`

// clean undoes what word processors and pasting do to a query. File names from
// macOS have their accents as separate characters.
func clean(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("“”„‟«»＂", r):
			return '"'
		case r == '‘' || r == '’':
			return '\''
		case unicode.IsSpace(r) || unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r):
			return -1
		}
		return r
	}, text))
}

// lex splits clean text into tokens. Any text will do: a minus that stands
// before nothing is left out.
func lex(text string) (tokens []token, strayMinus bool) {
	for at := skipSpaces(text, 0); at < len(text); at = skipSpaces(text, at) {
		var t token
		switch rest := text[at:]; {
		case rest[0] == '(' || rest[0] == '{':
			t, at = token{kind: tokenOpen, value: rest[:1]}, at+1
		case rest[0] == ')' || rest[0] == '}':
			t, at = token{kind: tokenClose, value: rest[:1]}, at+1
		case rest[0] == '-' && !strings.HasPrefix(rest, "--"):
			if at++; len(rest) == 1 || strings.ContainsAny(rest[1:2], " )}") {
				strayMinus = true
				continue
			}
			t = token{kind: tokenNot}
		default:
			negated := len(tokens) > 0 && tokens[len(tokens)-1].kind == tokenNot
			word := wordAt(text, at)
			if kind := connective(word); kind != tokenTerm && !negated {
				t, at = token{kind: kind}, at+len(word)
			} else {
				t, at = lexTerm(text, at)
			}
		}
		tokens = append(tokens, t)
	}
	return tokens, strayMinus
}

// lexTerm reads a word or phrase with its operator, or the operator of a group.
func lexTerm(text string, at int) (t token, next int) {
	word := wordAt(text, at)
	if t.operator = operatorOf(word); t.operator != "" {
		at = valueStart(text, at+len(t.operator)+1)
		if at < len(text) && (text[at] == '(' || text[at] == '{') {
			t.kind, t.value = tokenOpen, text[at:at+1]
			return t, at + 1
		}
	} else if strings.HasSuffix(word, ":") && strings.HasPrefix(text[at+len(word):], `"`) {
		t.lead = word
		at += len(word)
	}
	t.start = at
	if phrase, ok := strings.CutPrefix(text[at:], `"`); ok {
		value, rest, closed := strings.Cut(phrase, `"`)
		t.value, t.quoted, t.unfinished = value, true, !closed
		return t, len(text) - len(rest)
	}
	t.value = wordAt(text, at)
	next = at + len(t.value)
	t.unfinished = next == len(text)
	return t, next
}

// valueStart lets "from: ada" mean from:ada, unless what follows the spaces is
// plainly a term of its own.
func valueStart(text string, afterColon int) int {
	at := skipSpaces(text, afterColon)
	word := wordAt(text, at)
	if strings.HasPrefix(word, "-") || connective(word) != tokenTerm || operatorOf(word) != "" {
		return afterColon
	}
	return at
}

func connective(word string) tokenKind {
	switch word {
	case "OR", "|":
		return tokenOr
	case "AND":
		return tokenAnd
	}
	return tokenTerm
}

func skipSpaces(text string, at int) int {
	return len(text) - len(strings.TrimLeft(text[at:], " "))
}

func wordAt(text string, at int) string {
	if n := strings.IndexAny(text[at:], delimiters); n >= 0 {
		return text[at : at+n]
	}
	return text[at:]
}
