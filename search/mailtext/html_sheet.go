package mailtext

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// maxRuleBytes bounds the declarations kept for one selector, and so the work
// that each element costs.
const maxRuleBytes = 512

// styleSheet holds the rules for simple selectors: "p", ".note", "p.note" and
// "#note". Longer ones are matched loosely, so they can show but never hide.
type styleSheet struct {
	rules map[selector]string
	// nested holds the rules of longer selectors, under their last part.
	nested map[selector][]nestedRule
	// ancestors gives a bit to each of their other parts.
	ancestors map[selector]scope
	// known remembers results, as mail repeats the same few styles throughout.
	known map[styled]computed
}

// scope is a set of ancestors. Past 64 they share bits, and more is shown.
type scope uint64

type nestedRule struct {
	needs        scope
	declarations string
	// named is set if the selector has a class or an id, and so outranks a class.
	named bool
}

// computed is an element's look, and the scope of its children.
type computed struct {
	look  look
	scope scope
}

// styled is all that decides an element's look.
type styled struct {
	initial          look
	tag              atom.Atom
	class, id, style string
	scope            scope
}

func (s *styleSheet) read(css string) {
	if s.rules == nil {
		s.rules, s.nested, s.ancestors = map[selector]string{}, map[selector][]nestedRule{}, map[selector]scope{}
	}
	s.known = nil
	css = strings.ReplaceAll(strings.ReplaceAll(withoutComments(css), "<!--", ""), "-->", "")
	// skipped counts the open blocks from the first that is not for this screen.
	skipped := 0
	for {
		i := strings.IndexAny(css, "{}")
		if i < 0 {
			return
		}
		head, brace := strings.TrimSpace(css[strings.LastIndexByte(css[:i], ';')+1:i]), css[i]
		css = css[i+1:]
		switch {
		case brace == '}':
			skipped = max(skipped-1, 0)
		case strings.HasPrefix(head, "@"):
			if queries, media := strings.CutPrefix(strings.ToLower(head), "@media"); skipped > 0 || !media || !fitsScreen(queries) {
				skipped++
			}
		default:
			var declarations string
			declarations, css, _ = strings.Cut(css, "}")
			if skipped == 0 {
				s.addRule(head, declarations)
			}
		}
	}
}

func (s *styleSheet) addRule(selectors, declarations string) {
	all, revealing := relevant(strings.ToLower(declarations))
	if all == "" || len(all) > maxRuleBytes {
		return
	}
	for text := range strings.SplitSeq(selectors, ",") {
		if key, simple := parseSelector(strings.TrimSpace(text)); !simple {
			s.addNested(text, revealing)
		} else if len(s.rules[key])+len(all) <= maxRuleBytes {
			s.rules[key] += all
		}
	}
}

// addNested asks only that the ancestors are there, in any order. It overlooks
// siblings, and all but the last name of a part such as ".a.b".
func (s *styleSheet) addNested(text, declarations string) {
	if declarations == "" || strings.ContainsAny(text, "[:") {
		return
	}
	parts := strings.Fields(strings.ReplaceAll(text[strings.LastIndexAny(text, "+~")+1:], ">", " "))
	if len(parts) == 0 {
		return
	}
	rule := nestedRule{declarations: declarations, named: strings.ContainsAny(text, ".#")}
	for _, part := range parts[:len(parts)-1] {
		// A browser adds a body and row groups where the source has none.
		if key, _ := parseSelector(part); key.name != "" || key.tag != 0 && key.tag != atom.Html && key.tag != atom.Body && !isRowGroup(key.tag) {
			if s.ancestors[key] == 0 {
				s.ancestors[key] = 1 << (len(s.ancestors) % 64)
			}
			rule.needs |= s.ancestors[key]
		}
	}
	key, _ := parseSelector(parts[len(parts)-1])
	size := len(declarations)
	for _, other := range s.nested[key] {
		size += len(other.declarations)
	}
	if key != (selector{}) && size <= maxRuleBytes {
		s.nested[key] = append(s.nested[key], rule)
	}
}

// relevant keeps the declarations that look knows, each ended by a semicolon,
// and apart from them those that undo some way to hide.
func relevant(declarations string) (all, revealing string) {
	var kept, shown strings.Builder
	hidden := look{
		display: displayNone, size: sizeUnreadable, visibility: invisible, transparent: true, clipped: true,
		flat: byHeight | byWidth | byMaxHeight | byMaxWidth, above: margin | padding, below: margin | padding, right: true,
	}
	for declaration := range strings.SplitSeq(declarations, ";") {
		// Two opposite starting points show whether it sets or clears anything.
		blank, l := look{}, hidden
		important := strings.Contains(declaration, "!")
		blank.declareAll(declaration, important)
		if l.declareAll(declaration, important); blank == (look{}) && l == hidden {
			continue
		}
		declaration = strings.TrimSpace(declaration) + ";"
		kept.WriteString(declaration)
		if l.display != displayNone || l.size != sizeUnreadable || l.visibility != invisible || !l.transparent || !l.clipped || l.flat != hidden.flat {
			shown.WriteString(declaration)
		}
	}
	return kept.String(), shown.String()
}

func (s *styleSheet) compute(element styled) computed {
	const maxRemembered = 4096
	result, known := s.known[element]
	if known {
		return result
	}
	result = computed{look: s.cascade(element), scope: element.scope}
	for key := range element.selectors() {
		result.scope |= s.ancestors[key]
	}
	if s.known == nil || len(s.known) == maxRemembered {
		s.known = map[styled]computed{}
	}
	s.known[element] = result
	return result
}

// cascade applies the sheet and the style attribute, in the order in which they
// override each other.
func (s *styleSheet) cascade(element styled) look {
	l, style := element.initial, strings.ToLower(withoutComments(element.style))
	if l.display == displayNone {
		return l
	}
	nested := func(key selector, named, important bool) {
		for _, rule := range s.nested[key] {
			if rule.named == named && element.scope&rule.needs == rule.needs {
				l.declareAll(rule.declarations, important)
			}
		}
	}
	for _, important := range [...]bool{false, true} {
		for key := range element.selectors() {
			l.declareAll(s.rules[key], important)
			nested(key, false, important)
		}
		for key := range element.selectors() {
			nested(key, true, important)
		}
		l.declareAll(style, important)
	}
	return l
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
