package fakegmail

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	gomessage "github.com/emersion/go-message"
	"golang.org/x/net/html"
)

// part is one node of a message's MIME tree, decoded as Gmail serves it.
type part struct {
	headers   headers
	mediaType string
	filename  string
	data      []byte
	children  []*part
}

type header struct{ name, value string }

// headers keep the sender's order and spelling.
type headers []header

func sortedHeaders(values map[string]string) headers {
	var list headers
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, header{name, values[name]})
	}
	return list
}

func (h headers) get(name string) string {
	for _, field := range h {
		if strings.EqualFold(field.name, name) {
			return field.value
		}
	}
	return ""
}

// childID is the partId of a child: the root is "", then "0", "0.1" and so on.
func childID(parent string, index int) string {
	return strings.TrimPrefix(parent+"."+strconv.Itoa(index), ".")
}

// all yields the part and everything in it, with the partId of each.
func (p *part) all() iter.Seq2[string, *part] {
	return func(yield func(string, *part) bool) { p.walk("", yield) }
}

func (p *part) walk(id string, yield func(string, *part) bool) bool {
	if !yield(id, p) {
		return false
	}
	for i, child := range p.children {
		if !child.walk(childID(id, i), yield) {
			return false
		}
	}
	return true
}

func (p *part) size() int64 {
	size := 0
	for _, each := range p.all() {
		size += len(each.data)
		for _, h := range each.headers {
			size += len(h.name) + len(": \r\n") + len(h.value)
		}
	}
	return int64(size)
}

// hasAttachment does not count the pictures of an HTML body.
func (p *part) hasAttachment() bool {
	return p.filename != "" || slices.ContainsFunc(p.children, func(child *part) bool {
		picture := p.mediaType == "multipart/related" && strings.HasPrefix(child.mediaType, "image/")
		return !picture && child.hasAttachment()
	})
}

// texts is the readable text of each body part, in order.
func (p *part) texts() []string {
	var texts []string
	for _, each := range p.all() {
		switch {
		case each.filename != "":
		case each.mediaType == "text/plain":
			texts = append(texts, string(each.data))
		case each.mediaType == "text/html":
			texts = append(texts, withoutMarkup(each.data))
		}
	}
	return texts
}

const snippetLength = 200

func (p *part) snippet() string {
	for _, text := range p.texts() {
		var snippet []rune
		for word := range strings.FieldsSeq(text) {
			if snippet = append(snippet, []rune(" "+word)...); len(snippet) > snippetLength {
				break
			}
		}
		if len(snippet) > 0 {
			return strings.TrimSpace(string(snippet[1:min(len(snippet), 1+snippetLength)]))
		}
	}
	return ""
}

func withoutMarkup(source []byte) string {
	var text strings.Builder
	tokens := html.NewTokenizer(bytes.NewReader(source))
	unseen := false
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			if !unseen {
				text.Write(tokens.Text())
			}
			continue
		}
		unseen = false
		switch name, _ := tokens.TagName(); string(name) {
		case "style", "script", "title":
			unseen = kind == html.StartTagToken
		case "a", "b", "i", "u", "em", "strong", "span", "font":
		default:
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// encode writes a tree that was built from a Mail as RFC 822.
func (p *part) encode() []byte {
	var raw bytes.Buffer
	create := func(h gomessage.Header) (*gomessage.Writer, error) { return gomessage.CreateWriter(&raw, h) }
	if err := p.write(create); err != nil {
		panic(fmt.Errorf("fakegmail: the mail cannot be written as RFC 822: %w", err))
	}
	return raw.Bytes()
}

func (p *part) write(create func(gomessage.Header) (*gomessage.Writer, error)) error {
	var fields gomessage.Header
	for _, h := range slices.Backward(p.headers) {
		fields.Add(h.name, h.value)
	}
	w, err := create(fields)
	if err != nil {
		return err
	}
	for _, child := range p.children {
		if err := child.write(w.CreatePart); err != nil {
			return err
		}
	}
	if _, err := w.Write(p.data); err != nil {
		return err
	}
	return w.Close()
}
