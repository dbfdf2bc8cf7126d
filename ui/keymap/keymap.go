// Package keymap holds the one table of commands and keys that drives dispatch,
// help, the palette and rebinding.
package keymap

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Place is a set of screens on which a command works.
type Place uint8

// The places.
const (
	InList Place = 1 << iota
	InReader
	// InEditor is the reply editor, where a plain key is text.
	InEditor
	InBoth = InList | InReader
)

// Binding is one command with its keys.
type Binding struct {
	Command Command
	Group   string
	Help    string
	Where   Place
	// Keys are alternatives. Each is a key such as "ctrl+k", or two with a
	// space between them, pressed one after the other.
	Keys []string
}

// Map is the table with the user's changes.
type Map struct{ bindings []Binding }

// Default is the table as shipped.
func Default() Map { return Map{bindings: table()} }

// New gives each named command the listed keys in place of its own; an empty
// list leaves it to the palette. The error names an unknown command, a key that
// does not exist, or two commands that clash.
func New(keys map[string][]string) (Map, error) {
	m := Default()
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		i := slices.IndexFunc(m.bindings, func(b Binding) bool { return string(b.Command) == name })
		if i < 0 {
			return Map{}, fmt.Errorf("unknown command %q: docs/keys.md lists the names", name)
		}
		b := &m.bindings[i]
		b.Keys = nil
		for _, written := range keys[name] {
			key, err := parse(written, b.Where)
			if err != nil {
				return Map{}, fmt.Errorf("command %q: %w", name, err)
			}
			b.Keys = append(b.Keys, key)
		}
	}
	if len(keys) == 0 {
		return m, nil
	}
	return m, m.clash()
}

func (m Map) clash() error {
	for i, a := range m.bindings {
		for _, b := range m.bindings[i+1:] {
			if a.Where&b.Where == 0 {
				continue
			}
			for _, x := range a.Keys {
				for _, y := range b.Keys {
					if x == y {
						return fmt.Errorf("key %q is bound to both %q and %q: give one of them another key", x, a.Command, b.Command)
					}
					if begins(x, y) || begins(y, x) {
						return fmt.Errorf("key %q of %q clashes with %q of %q, as one begins the other", x, a.Command, y, b.Command)
					}
				}
			}
		}
	}
	return nil
}

func begins(sequence, key string) bool {
	rest, ok := strings.CutPrefix(sequence, key)
	return ok && strings.HasPrefix(rest, " ")
}

// Lookup finds the command for the keys pressed so far. It is empty if there is
// none; more then tells whether another key could complete one.
func (m Map) Lookup(where Place, pressed string) (command Command, more bool) {
	for _, b := range m.bindings {
		if b.Where&where == 0 {
			continue
		}
		for _, key := range b.Keys {
			if key == pressed {
				return b.Command, false
			}
			more = more || begins(key, pressed)
		}
	}
	return "", more
}

// Bindings lists the commands that work in any of the places.
func (m Map) Bindings(where Place) []Binding {
	return slices.DeleteFunc(slices.Clone(m.bindings), func(b Binding) bool { return b.Where&where == 0 })
}

// Key is the command's first key as people write it. For a command that has
// none it is the command's name, under which the palette finds it.
func (m Map) Key(command Command) string {
	for _, b := range m.bindings {
		if b.Command == command && len(b.Keys) > 0 {
			return Display(b.Keys[0])
		}
	}
	return string(command)
}
