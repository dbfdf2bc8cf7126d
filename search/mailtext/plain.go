package mailtext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const tabStop = 8

// plainBlocks makes a block of each line that is not blank.
func plainBlocks(text string) []block {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	blocks := make([]block, 0, min(strings.Count(text, "\n")+1, len(text)/16))
	var builder richBuilder
	gap, quoted := false, false
	for line := range strings.Lines(text) {
		line = clean(strings.TrimSuffix(line, "\n"))
		depth, line := cutQuoteMarks(line, quoted)
		b := block{gap: gap, quote: uint8(min(depth, maxQuoteDepth)), signed: line == "-- "}
		line = strings.TrimRight(expandTabs(strings.ReplaceAll(line, "\u00a0", " "), 0), " \u3000")
		if gap, quoted = line == "", depth > 0; gap {
			continue
		}
		words := strings.TrimLeft(line, " ")
		if strings.Contains(words, "   ") {
			b.kind = Preformatted
		}
		b.indent = uint8(min(len(line)-len(words), maxIndent))
		line = line[b.indent:]
		if b.bullet = bulletOf(line); b.bullet != "" {
			b.indent += uint8(utf8.RuneCountInString(b.bullet))
			line = line[len(b.bullet):]
		}
		if b.Text = line; strings.Contains(line, ":") || strings.Contains(line, "www.") {
			builder.addLinking(line, 0)
			b.Rich = builder.take()
		}
		b.continues = len(blocks) > 0 && continuesLine(&blocks[len(blocks)-1], &b)
		if blocks = append(blocks, b); len(blocks) > maxBlocks {
			break
		}
	}
	return blocks
}

func continuesLine(above, b *block) bool {
	const shortestBroken, longestBroken = 55, 132
	first, _ := utf8.DecodeRuneInString(b.Text)
	return len(above.Text) >= shortestBroken && len(above.Text) <= longestBroken && unicode.IsLower(first) && !b.gap && b.bullet == "" &&
		above.kind == Prose && b.kind == Prose && above.quote == b.quote && above.indent == b.indent
}

// cutQuoteMarks counts the marks of ">> text" or "> > text".
func cutQuoteMarks(line string, afterQuote bool) (depth int, rest string) {
	if !afterQuote && len(line) > 1 && line[0] == '>' && (line[1] == '=' || isDigit(line[1]) || strings.HasPrefix(line, ">From ")) {
		return 0, line // "More than", or a mailbox file's escape.
	}
	for strings.HasPrefix(line, ">") {
		depth++
		line = strings.TrimPrefix(line[1:], " ")
	}
	return depth, line
}

// bulletOf finds the "- " or "12. " that starts an item, so that wrapped lines
// can hang under its text.
func bulletOf(line string) string {
	mark, rest, found := strings.Cut(line[:min(len(line), 6)], " ")
	if !found || rest == "" {
		return ""
	}
	number := strings.TrimRight(mark, ".)")
	if mark == "-" || mark == "*" || mark == "•" || len(number) == len(mark)-1 && isNumber(number) {
		return line[:len(mark)+1]
	}
	return ""
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isNumber(s string) bool { return s != "" && strings.TrimLeft(s, "0123456789") == "" }

// expandTabs replaces the tabs of text that starts at the column.
func expandTabs(text string, column int) string {
	if !strings.Contains(text, "\t") {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if r != '\t' {
			out.WriteRune(r)
			column++
			continue
		}
		out.WriteString("        "[column%tabStop:])
		column = 0
	}
	return out.String()
}
