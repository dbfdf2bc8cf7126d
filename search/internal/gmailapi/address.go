package gmailapi

import (
	"strings"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

// parseAddresses reads an address list and keeps whatever is usable. net/mail
// refuses a whole list for one fault, and real lists have many: commas in
// unquoted names, semicolons or spaces as separators, quotes left open.
func parseAddresses(header string) []mail.Address {
	p := addressParser{ungrouped: !strings.Contains(header, ";") && strings.Contains(header, "<")}
	for rest := header; rest != ""; {
		rest = p.step(rest)
	}
	p.endEntry()
	return p.list
}

type addressParser struct {
	list []mail.Address
	// words are those of the entry so far, and comment is its last comment.
	words   []addressWord
	comment string
	// stray holds entries without an address: the "Doe" of "Doe, Jan <j@x>".
	stray []string
	// ungrouped is set when a colon can only be part of a name.
	ungrouped bool
	// spaced is set when white space came after the last word.
	spaced bool
	// lacks holds the closing marks that the rest of the header is known not to
	// have, so that many opening marks do not each search to the end.
	lacks string
}

type addressWord struct {
	text   string
	quoted bool
	// attached is set when no space parts the word from the one before.
	attached bool
}

// step consumes one token and returns what follows it.
func (p *addressParser) step(s string) string {
	switch s[0] {
	case ' ', '\t', '\r', '\n':
		p.spaced = true
	case ',':
		p.endEntry()
	case ';':
		p.endEntry()
		p.stray = nil
	case ':':
		// A group's name ends here, unless this is "Re: Team <team@example.com>".
		if p.ungrouped {
			p.addWord(":", false)
		} else {
			p.words, p.stray = nil, nil
		}
	case '"':
		if text, rest, ok := p.enclosed(s, '"'); ok {
			p.addWord(text, true)
			return rest
		}
	case '(':
		if text, rest, ok := p.enclosed(s, ')'); ok {
			p.comment = text
			return rest
		}
	case '<':
		return p.angleAddress(s[1:])
	case '>', ')':
	default:
		end := strings.IndexAny(s, " \t\r\n,;:\"()<>")
		if end < 0 {
			end = len(s)
		}
		p.addWord(s[:end], false)
		return s[end:]
	}
	return s[1:]
}

// enclosed reads a quoted string or a comment, which may nest.
func (p *addressParser) enclosed(s string, closer byte) (text, rest string, ok bool) {
	if strings.IndexByte(p.lacks, closer) >= 0 {
		return "", "", false
	}
	var out []byte
	for i, depth := 1, 1; i < len(s); i++ {
		switch {
		case s[i] == '\\' && i+1 < len(s):
			i++
		case s[i] == closer:
			if depth--; depth == 0 {
				return string(out), s[i+1:], true
			}
		case s[i] == s[0]:
			depth++
		}
		out = append(out, s[i])
	}
	p.lacks += string(closer)
	return "", "", false
}

func (p *addressParser) addWord(text string, quoted bool) {
	p.words = append(p.words, addressWord{text: text, quoted: quoted, attached: !p.spaced && len(p.words) > 0})
	p.spaced = false
}

// angleAddress reads what follows a "<". The words before it are the name.
func (p *addressParser) angleAddress(s string) (rest string) {
	end := strings.IndexAny(s, "<>")
	if end < 0 {
		end = len(s)
	}
	if comma := strings.IndexByte(s[:end], ','); comma >= 0 && !strings.HasPrefix(s[end:], ">") {
		end = comma
	}
	var inner addressParser
	for text := s[:end]; text != ""; {
		text = inner.step(text)
	}
	inner.endEntry()
	if len(inner.list) > 0 {
		name := joinWords(p.words, " ", false)
		if name != "" {
			if p.comment != "" {
				name += " (" + p.comment + ")"
			}
			name = strings.Join(append(p.stray, name), ", ")
		}
		p.add(name, inner.list[len(inner.list)-1].Email)
	}
	p.words, p.stray, p.comment = nil, nil, ""
	return s[end:]
}

// endEntry takes the bare addresses from the words so far.
func (p *addressParser) endEntry() {
	var name []addressWord
	before := len(p.list)
	for words := p.words; len(words) > 0; {
		n := 1
		for n < len(words) && continuesAddress(words[n-1], words[n]) {
			n++
		}
		if email := joinWords(words[:n], "", n > 1); strings.Contains(strings.Trim(email, "@"), "@") && !strings.Contains(words[n-1].text, " ") {
			p.add(joinWords(name, " ", false), email)
			name = nil
		} else {
			name = append(name, words[:n]...)
		}
		words = words[n:]
	}
	switch {
	case len(p.list) > before:
		if last := &p.list[len(p.list)-1]; last.Name == "" {
			last.Name = headerText(p.comment)
		}
		p.stray = nil
	case len(name) > 0:
		p.stray = append(p.stray, joinWords(name, " ", false))
	}
	p.words, p.comment = nil, ""
}

// continuesAddress allows for the old syntax "jan @ example . com".
func continuesAddress(before, word addressWord) bool {
	return word.attached || !word.quoted && (word.text[0] == '@' || word.text[0] == '.') ||
		!before.quoted && (before.text == "." || strings.HasSuffix(before.text, "@"))
}

func joinWords(words []addressWord, space string, requote bool) string {
	var out strings.Builder
	for i, word := range words {
		if i > 0 && !word.attached {
			out.WriteString(space)
		}
		if word.quoted && requote && strings.ContainsAny(word.text, " \"\\,;:<>()@") {
			word.text = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(word.text) + `"`
		}
		out.WriteString(word.text)
	}
	return out.String()
}

// add decodes the name only now, so that it cannot pose as an address.
func (p *addressParser) add(name, email string) {
	address := mail.Address{Name: unquoteSingle(headerText(name)), Email: unquoteSingle(mailtext.Line(email))}
	if strings.EqualFold(address.Name, address.Email) {
		address.Name = ""
	}
	p.list = append(p.list, address)
}

// unquoteSingle removes the single quotes that Outlook puts around names.
func unquoteSingle(s string) string {
	if len(s) > 2 && s[0] == '\'' && s[len(s)-1] == '\'' {
		return strings.TrimSpace(s[1 : len(s)-1])
	}
	return s
}
