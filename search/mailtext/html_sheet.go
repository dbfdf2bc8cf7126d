package mailtext

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// maxRuleBytes bounds the declarations kept for one selector, and so the work
// that each element costs.
const maxRuleBytes = 512

// styleSheet holds the rules for simple selectors: "p", ".note", "p.note" and
// "#note". Rules under @media are for other screens than the default one.
type styleSheet struct {
	rules map[selector]string
	// revealed holds selectors that a wide screen or a longer selector shows
	// again. Showing too much is better than losing text.
	revealed map[string]bool
	// looks remembers results, as mail repeats the same few styles throughout.
	looks map[styled]look
}

// styled is all that decides an element's look.
type styled struct {
	initial          look
	tag              atom.Atom
	class, id, style string
}

// selector has a tag, or a name that starts with "." or "#", or both.
type selector struct {
	tag  atom.Atom
	mark byte
	name string
}

func (s *styleSheet) read(css string) {
	if s.rules == nil {
		s.rules, s.revealed = map[selector]string{}, map[string]bool{}
	}
	s.looks = nil
	css = strings.ReplaceAll(strings.ReplaceAll(withoutComments(css), "<!--", ""), "-->", "")
	depth, wide := 0, false
	for {
		i := strings.IndexAny(css, "{}")
		if i < 0 {
			return
		}
		head, brace := strings.TrimSpace(css[strings.LastIndexByte(css[:i], ';')+1:i]), css[i]
		css = css[i+1:]
		switch {
		case brace == '}':
			depth = max(depth-1, 0)
		case strings.HasPrefix(head, "@"):
			depth++
			wide = strings.Contains(head, "min-width") && !strings.Contains(head, "max-width")
		default:
			var declarations string
			declarations, css, _ = strings.Cut(css, "}")
			if depth == 0 || wide {
				s.addRule(head, declarations)
			}
		}
	}
}

func (s *styleSheet) addRule(selectors, declarations string) {
	declarations = relevant(strings.ToLower(declarations))
	if declarations == "" || len(declarations) > maxRuleBytes {
		return
	}
	var effect look
	effect.display = displayNone
	effect.declareAll(declarations)
	for text := range strings.SplitSeq(selectors, ",") {
		text = strings.TrimSpace(text)
		key, tag := selector{}, text
		if i := strings.LastIndexAny(text, ".#"); i >= 0 {
			tag, key.mark, key.name = text[:i], text[i], text[i+1:]
		}
		if key.tag = atom.Lookup([]byte(strings.ToLower(tag))); key.tag == 0 && tag != "" {
			if effect.display != displayNone && !strings.ContainsAny(tag, "[:") {
				s.revealed[key.name] = true
			}
		} else if len(s.rules[key])+len(declarations) <= maxRuleBytes {
			s.rules[key] += declarations
		}
	}
}

// relevant keeps the declarations that look knows, each ended by a semicolon.
func relevant(declarations string) string {
	var kept strings.Builder
	for declaration := range strings.SplitSeq(declarations, ";") {
		// Two opposite starting points show whether it sets or clears anything.
		blank := look{}
		full := look{display: displayBlock, above: margin | padding, below: margin | padding, right: true}
		before := full
		blank.declareAll(declaration)
		if full.declareAll(declaration); blank != (look{}) || full != before {
			kept.WriteString(strings.TrimSpace(declaration) + ";")
		}
	}
	return kept.String()
}

func (s *styleSheet) lookOf(element styled) look {
	const maxRemembered = 4096
	l, known := s.looks[element]
	if known {
		return l
	}
	l = element.initial
	s.apply(&l, element.tag, element.class, element.id, element.style)
	if s.looks == nil || len(s.looks) == maxRemembered {
		s.looks = map[styled]look{}
	}
	s.looks[element] = l
	return l
}

// apply sets the look from the sheet and the style attribute, in the order in
// which they override each other.
func (s *styleSheet) apply(l *look, tag atom.Atom, class, id, style string) {
	before, important := l.display, false
	use := func(key selector) {
		declarations, found := s.rules[key]
		if !found {
			return
		}
		l.declareAll(declarations)
		if l.display == displayNone && s.revealed[key.name] {
			l.display = before
		}
		_, after, _ := strings.Cut(declarations, "display")
		after, _, _ = strings.Cut(after, ";")
		important = l.display == displayNone && (important || strings.Contains(after, "!"))
	}
	if len(s.rules) > 0 && before != displayNone {
		use(selector{tag: tag})
		for name := range strings.FieldsSeq(class[:min(len(class), 256)]) {
			use(selector{mark: '.', name: name})
			use(selector{tag: tag, mark: '.', name: name})
		}
		if id != "" {
			use(selector{mark: '#', name: id})
			use(selector{tag: tag, mark: '#', name: id})
		}
	}
	l.declareAll(strings.ToLower(withoutComments(style)))
	if important || before == displayNone {
		l.display = displayNone
	}
}

func withoutComments(css string) string {
	if !strings.Contains(css, "/*") {
		return css
	}
	var out strings.Builder
	for css != "" {
		kept, rest, _ := strings.Cut(css, "/*")
		out.WriteString(kept)
		_, css, _ = strings.Cut(rest, "*/")
	}
	return out.String()
}
