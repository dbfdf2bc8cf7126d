package fakegmail

import (
	"encoding/json"
	"fmt"
	"strings"
)

// mask is the fields parameter as a tree. An empty one keeps everything.
type mask map[string]mask

// masked keeps what a selection such as "a,b/c,d(e,f)" names of a JSON object.
func masked(document []byte, fields string) []byte {
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		panic(fmt.Errorf("fakegmail: %w", err))
	}
	root := mask{}
	root.parse(fields)
	root.prune(value)
	return mustMarshal(value)
}

// parse adds selections up to an unmatched ")", and gives the text after it.
func (m mask) parse(text string) (rest string) {
	at := m
	for text != "" {
		end := strings.IndexAny(text+",", ",/()")
		if name := strings.TrimSpace(text[:end]); name != "" {
			if at[name] == nil {
				at[name] = mask{}
			}
			at = at[name]
		}
		if end == len(text) {
			break
		}
		mark := text[end]
		text = text[end+1:]
		switch mark {
		case ',':
			at = m
		case '(':
			text = at.parse(text)
		case ')':
			return text
		}
	}
	return ""
}

func (m mask) prune(value any) {
	if len(m) == 0 || m["*"] != nil {
		return
	}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			m.prune(item)
		}
	case object:
		for name, field := range v {
			if inner, kept := m[name]; kept {
				inner.prune(field)
			} else {
				delete(v, name)
			}
		}
	}
}
