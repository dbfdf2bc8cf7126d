package keymap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// parse turns a key as the user wrote it into the form that Bubble Tea reports.
func parse(written string, where Place) (string, error) {
	strokes := strings.Fields(written)
	if len(strokes) == 0 || len(strokes) > 2 {
		return "", fmt.Errorf(`bad key %q: write one key such as "e", "space" or "ctrl+e", or two such as "g e"`, written)
	}
	for i, stroke := range strokes {
		var ok bool
		if strokes[i], ok = parseStroke(stroke); !ok {
			return "", fmt.Errorf(`unknown key %q: write a character, or a name such as "enter", "f5" or "ctrl+e"`, stroke)
		}
		switch strokes[i] {
		case "ctrl+c", "ctrl+z":
			return "", fmt.Errorf("key %q always quits or suspends: choose another", stroke)
		case "ctrl+i", "ctrl+m", "ctrl+[":
			return "", fmt.Errorf("terminals send %q as Tab, Enter or Esc: choose another", stroke)
		}
	}
	key := strings.Join(strokes, " ")
	if where == InEditor && (len(strokes) > 1 || !strings.Contains(key[1:], "+") && !isFunctionKey(key)) {
		return "", fmt.Errorf("key %q is needed for writing the reply: choose one with ctrl or alt", written)
	}
	return key, nil
}

func parseStroke(stroke string) (string, bool) {
	var held []string
	for {
		modifier, rest, _ := strings.Cut(stroke, "+")
		if modifier == "" || rest == "" {
			break
		}
		held, stroke = append(held, strings.ToLower(modifier)), rest
	}
	r, size := utf8.DecodeRuneInString(stroke)
	character := size == len(stroke) && unicode.IsGraphic(r)
	switch {
	case character && len(held) == 0:
		return stroke, true
	case character && slices.Equal(held, []string{"shift"}):
		return strings.ToUpper(stroke), unicode.IsLetter(r)
	}
	known := slices.DeleteFunc([]string{"ctrl", "alt", "shift"}, func(modifier string) bool { return !slices.Contains(held, modifier) })
	stroke = strings.ToLower(stroke)
	return strings.Join(append(known, stroke), "+"), len(known) == len(held) && (character || isNamed(stroke))
}

func isNamed(name string) bool {
	switch name {
	case "enter", "tab", "backspace", "esc", "space", "up", "down", "left", "right",
		"insert", "delete", "pgup", "pgdown", "home", "end":
		return true
	}
	return isFunctionKey(name)
}

func isFunctionKey(name string) bool {
	n, _ := strconv.Atoi(strings.TrimPrefix(name, "f"))
	return n >= 1 && n <= 20 && name == "f"+strconv.Itoa(n)
}

// Display writes a key for people to read, such as "Ctrl+k" or "→".
func Display(key string) string {
	strokes := strings.Split(key, " ")
	for i, stroke := range strokes {
		parts := strings.Split(stroke, "+")
		for j, part := range parts {
			parts[j] = displayName(part)
		}
		strokes[i] = strings.Join(parts, "+")
	}
	return strings.Join(strokes, " ")
}

func displayName(name string) string {
	switch name {
	case "up":
		return "↑"
	case "down":
		return "↓"
	case "left":
		return "←"
	case "right":
		return "→"
	case "pgup":
		return "PgUp"
	case "pgdown":
		return "PgDn"
	}
	if utf8.RuneCountInString(name) < 2 {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
