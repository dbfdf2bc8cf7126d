package mailtext

import (
	"slices"
	"strings"
	"unicode"
)

// sequel is what follows the sender's own text and marked quotes.
type sequel uint8

const (
	nothingFollows sequel = iota
	// historyFollows is earlier mail without quote marks, as Outlook sends it.
	historyFollows
	// headersFollow is the same, but with only its header lines to tell it by.
	// Pasted mail, forms and digests have those too.
	headersFollow
	forwardFollows
)

const (
	maxIntroBytes       = 300
	maxAttributionLines = 3
	maxHeaderLines      = 8
)

// endOfOwnText finds the first line that introduces another message without
// marking it as a quote.
func endOfOwnText(blocks []block) (int, sequel) {
	for i := range blocks {
		b := &blocks[i]
		// Apple Mail puts the title of a forward inside the quote.
		if (b.quote == 0 || i == 0 || blocks[i-1].quote == 0) && isTitle(b, forwardTitles) {
			return i, forwardFollows
		}
		if b.quote > 0 {
			continue
		}
		titled := isTitle(b, originalTitles)
		headed, addressed := isHeaderBlock(blocks[i:])
		introduces := (titled || headed) && !headsAnsweredQuote(blocks[i:])
		if n := attributionAt(blocks, i, true); !introduces && n > 0 && i+n < len(blocks) {
			introduces = blocks[i+n].quote == 0
		}
		if introduces {
			divided := i > 0 && isDivider(&blocks[i-1])
			if divided {
				i--
			}
			if typeset := divided || isTypeset(b); headed && !titled && (!typeset || !addressed) {
				return i, headersFollow
			}
			return i, historyFollows
		}
	}
	return len(blocks), nothingFollows
}

// isTypeset reports whether a header line is set as Outlook does it.
func isTypeset(b *block) bool {
	return b.ruled || len(b.Runs) > 0 && b.Runs[0].Start == 0 && b.Runs[0].Style&Bold != 0 || strings.Contains(b.Text, "[mailto:")
}

// headsAnsweredQuote reports whether the headers at the start lead to text with
// quote marks, between or below which something else is written.
func headsAnsweredQuote(blocks []block) bool {
	for i := 1; i < min(len(blocks), maxHeaderLines+2); i++ {
		if blocks[i].quote > 0 {
			return slices.ContainsFunc(blocks[i:], isOwn)
		}
		if _, _, isField := cutField(blocks[i].Text); blocks[i].gap && (i > 1 || !isField) {
			break
		}
	}
	return false
}

// hasAnswer looks for signs of an answer in the newest message of the history.
func hasAnswer(history []block) bool {
	if headers := min(len(history), maxHeaderLines); headers < len(history) {
		end, _ := endOfOwnText(history[headers:])
		history = history[:headers+end]
	}
	// A quote with an attribution is that message's own history.
	quote := slices.IndexFunc(history, func(b block) bool { return b.quote > 0 })
	if quote > 0 && history[quote].origin == 0 && !isAttributed(history, quote) && slices.ContainsFunc(history[quote:], isOwn) {
		return true
	}
	// Outlook marks an answer with initials, as in "[KL] Agreed".
	return slices.ContainsFunc(history, func(b block) bool {
		name, answer, found := strings.Cut(b.Text[:min(len(b.Text), 32)], "] ")
		name, opens := strings.CutPrefix(name, "[")
		return found && opens && answer != "" && (len(b.Runs) == 0 || b.Runs[0].Style&Picture == 0) && !mailTags.has(strings.ToLower(name)) &&
			!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" ,.", r) })
	})
}

// isTitle recognises "----- Title -----" and "Title:".
func isTitle(b *block, titles phrases) bool {
	if b.Text == "" || len(b.Text) > 120 {
		return false
	}
	dashed := strings.HasPrefix(b.Text, "--") || strings.HasPrefix(b.Text, "——")
	if !dashed && !endsInColon(b.Text) {
		return false
	}
	return titles.any(strings.ToLower(strings.TrimLeft(b.Text, "-— ")), strings.HasPrefix)
}

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

func isDivider(b *block) bool {
	return b.kind == Rule || len(b.Text) >= 8 && strings.Trim(b.Text, "-_=") == ""
}

// isHeaderBlock recognises the From, Sent, To and Subject lines that Outlook
// puts above earlier mail. A ticket has From, To and Date too, but no subject
// and no address. It also reports whether there is a recipient.
func isHeaderBlock(blocks []block) (is, addressed bool) {
	var from, date, to, subject, address bool
	for i := range blocks[:min(len(blocks), maxHeaderLines)] {
		text := blocks[i].Text
		name, value, found := cutField(text[:min(len(text), maxIntroBytes)])
		if !found || len(name) > 24 {
			if i == 0 {
				return false, false
			}
			continue
		}
		switch name = strings.ToLower(name); {
		case fromFields.has(name):
			linked := slices.ContainsFunc(blocks[i].Runs, func(run Run) bool { return strings.HasPrefix(run.Link, "mailto:") })
			from, address = true, linked || strings.Contains(value, "@")
		case dateFields.has(name):
			date = true
		case subjectFields.has(name):
			subject = true
		case recipientFields.has(name):
			to = true
		}
		// Hotmail starts with the date or the subject.
		if i == 0 && !from && !date && !subject {
			return false, false
		}
	}
	return from && date && (subject || to && address), to
}

// attributionBefore is where the "On Monday, Kim wrote:" above a quote starts,
// or else the start of the quote.
func attributionBefore(blocks []block, quote int) int {
	start := quote
	for i := quote - 1; i >= max(quote-maxAttributionLines, 0) && blocks[i].quote == 0; i-- {
		// A long one is wrapped, even between the brackets of the address.
		lines := blocks[i:min(quote+1, len(blocks))]
		text := joinTexts(lines[:quote-i])
		if len(lines) > quote-i && lines[quote-i].Text == ":" {
			text += ":"
		}
		if isAttribution(text, false) && (start == quote || startsWithDate(blocks[i].Text)) {
			if start = i; startsWithDate(blocks[i].Text) {
				break
			}
		}
		if blocks[i].gap {
			break
		}
	}
	return start
}

func hasAttributedQuote(blocks []block) bool {
	for i := range blocks {
		if blocks[i].quote > 0 && (i == 0 || blocks[i-1].quote == 0) && isAttributed(blocks, i) {
			return true
		}
	}
	return false
}

// isAttributed reports whether the quote that starts here says whose it is.
// Some programs write only a date and an address above it.
func isAttributed(blocks []block, quote int) bool {
	return attributionBefore(blocks, quote) < quote || attributionAt(blocks, quote, false) > 0 ||
		quote > 0 && startsWithDate(blocks[quote-1].Text) && strings.Contains(blocks[quote-1].Text, "@")
}

// attributionAt counts the lines of the attribution that starts here, if any.
func attributionAt(blocks []block, start int, strict bool) int {
	for end := start + 1; end <= min(start+maxAttributionLines, len(blocks)); end++ {
		last := &blocks[end-1]
		if end > start+1 && (last.gap || last.quote != blocks[start].quote) {
			break
		}
		if endsInColon(last.Text) {
			if isAttribution(joinTexts(blocks[start:end]), strict) && (end == start+1 || startsWithDate(blocks[start].Text)) {
				return end - start
			}
			break
		}
	}
	return 0
}

func joinTexts(blocks []block) string {
	texts := make([]string, len(blocks))
	for i, b := range blocks {
		texts[i] = b.Text[:min(len(b.Text), maxIntroBytes+1)]
	}
	return strings.Join(texts, " ")
}

// isAttribution goes by shape, which all languages share: a colon at the end,
// and a verb of writing or else a date and an address. Strict is for where no
// quote marks confirm it, and everything below would be hidden.
func isAttribution(text string, strict bool) bool {
	if len(text) > maxIntroBytes || !endsInColon(text) {
		return false
	}
	verb := writingVerbs.any(strings.ToLower(text), strings.Contains)
	sender := strings.Contains(text, "@") && strings.HasSuffix(strings.TrimRight(text, ":： "), ">")
	if strict {
		return hasYear(text) && hasClockTime(text) && (sender || verb && strings.Contains(text, "@") || verb && startsWithDate(text))
	}
	// "Kim Lee wrote:" is one, but not "This is what the lawyer wrote:".
	terse := strings.Count(text, " ") < 4 || strings.ContainsAny(text, "@0123456789")
	return verb && terse || sender || hasClockTime(text) && hasYear(text)
}

// startsWithDate allows for a word or two before it, as in "On Mon, Jan 4".
func startsWithDate(text string) bool {
	i := strings.IndexAny(text[:min(len(text), 24)], "0123456789")
	return i >= 0 && strings.Count(text[:i], " ") <= 3 && (hasYear(text) || hasClockTime(text) || strings.Contains(text[:i], ","))
}

func hasYear(text string) bool {
	for number := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(number) == 4 && (number[:2] == "19" || number[:2] == "20") {
			return true
		}
	}
	return false
}

func hasClockTime(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		if (text[i] == ':' || text[i] == '.') && isDigit(text[i-1]) && isDigit(text[i+1]) && isDigit(text[i+2]) {
			return true
		}
	}
	return false
}
