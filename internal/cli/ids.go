package cli

import (
	"context"
	"io"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gskim/search/mail"
)

// shortestListedID is far below the length of Gmail's ids, and above that of
// any word which happens to be hexadecimal.
const shortestListedID = 12

// threadIDs reads the ids in the arguments, or for a lone - those on stdin,
// and gives each once.
func (a *app) threadIDs(ctx context.Context, args []string) ([]mail.ThreadID, error) {
	var in io.Reader = strings.NewReader(strings.Join(args, "\n"))
	if len(args) == 1 && args[0] == "-" {
		in = a.In
		if isTerminal(in) {
			a.status.say("Reading thread ids, one a line. Ctrl+D ends the list")
		}
	}
	var ids []mail.ThreadID
	seen := make(map[mail.ThreadID]bool)
	for line, err := range newLineReader(transform.NewReader(in, textunicode.BOMOverride(transform.Nop))).lines(ctx) {
		if err != nil {
			return nil, err
		}
		for _, field := range idFields(line) {
			id, err := parseID(field)
			if err != nil {
				return nil, err
			}
			if !seen[id] {
				seen[id], ids = true, append(ids, id)
			}
		}
	}
	return ids, nil
}

// idFields gives all of a line that lists ids, and the first field of a row.
func idFields(line string) []string {
	fields := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	if len(fields) < 2 {
		return fields
	}
	if second, err := parseID(fields[1]); err == nil && len(second) >= shortestListedID {
		return fields
	}
	return fields[:1]
}

// parseID also takes an id in quotes, as jq prints it, and at the end of a link to Gmail.
func parseID(field string) (mail.ThreadID, error) {
	text := strings.Trim(field, "\"'`“”‘’<>")
	link := strings.HasPrefix(text, "https://mail.google.com/")
	if link {
		text = text[strings.LastIndex(text, "/")+1:]
	}
	switch id, ok := mail.ParseThreadID(text); {
	case ok:
		return id, nil
	case strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["):
		return "", mail.ErrInvalid.Errorf("that is JSON, and a thread id must come first on each line. Search without --json")
	case link || strings.HasPrefix(text, "FMfcg"):
		return "", mail.ErrInvalid.Errorf("Gmail's web page names threads in a way that its API does not take. Find the thread's id with `gskim search`")
	}
	return "", mail.ErrInvalid.Errorf("%.40q is not a thread id. `gskim search QUERY` prints one first on each row, "+
		"and the commands that change mail also take --query", field)
}
