package mailtext

import (
	"slices"
	"strconv"
	"strings"
)

// fold says why a block is hidden until the user asks for it.
type fold uint8

const (
	notFolded fold = iota
	foldedQuote
	foldedSignature
)

const (
	// A quote that is answered below keeps its last contextLines in view, and
	// all of them if it has no more than maxWholeQuote.
	contextLines  = 4
	maxWholeQuote = 10
	// Signatures longer than these are taken for text. Without the space of
	// "-- ", two dashes may as well be a divider.
	maxSignatureLines      = 15
	maxLooseSignatureLines = 6
	maxFooterLines         = 10
)

// markFolds finds the quoted history and the signature of one section. When in
// doubt it folds nothing: a needless line costs less than a missed answer. In
// standalone mail, only what a mail program introduces counts as history.
func markFolds(blocks []block, standalone bool) {
	end, found := endOfOwnText(blocks)
	own := blocks[:end]
	if !slices.ContainsFunc(own, isOwn) || found == forwardFollows || found == headersFollow && standalone {
		return
	}
	foldsHistory := found != nothingFollows && hasMessage(own) && !pointsBelow(own) && !endsInColon(own[end-1].Text) && !hasAnswer(blocks[end:])
	if foldsHistory {
		setFold(blocks[end:], foldedQuote)
	}
	end = foldSignature(own[:foldArmour(own)], foldsHistory)
	if standalone && !hasAttributedQuote(own) {
		return
	}
	if footer := footerStart(own[:end]); footer > 0 {
		end = footer
	}
	if start := foldLastQuote(own[:end]); start < end {
		end = foldSignature(own[:start], true)
	}
	shortenQuotes(own[:end])
}

func isOwn(b block) bool { return b.quote == 0 && b.kind != Rule }

// hasMessage reports whether the sender wrote more than a greeting. If not, the
// message is somewhere in what would fold.
func hasMessage(blocks []block) bool {
	banner := false
	for _, b := range blocks {
		if !isOwn(b) {
			continue
		}
		text := strings.ToLower(b.Text[:min(len(b.Text), maxIntroBytes)])
		banner = banner && b.continues || bannerHints.any(text, strings.Contains) || mailTags.has(strings.Trim(text, "[]*:! "))
		if !banner && !isGreeting(text) {
			return true
		}
	}
	return false
}

// isGreeting knows "hi kim" and "kim,", but not "hi kim, yes".
func isGreeting(text string) bool {
	words := strings.TrimRight(text, ",，:!！. ")
	return len(text) < 50 && strings.Count(words, " ") < 4 && !strings.ContainsAny(words, ",，!！") &&
		(strings.HasSuffix(text, ",") || greetings.any(words, startsWithWords))
}

func setFold(blocks []block, why fold) {
	for i := range blocks {
		if blocks[i].kind != Notice {
			blocks[i].fold = why
		}
	}
}

// pointsBelow reports whether the sender refers to the quoted text, and so may
// have typed answers into it. Whoever answers between quotes needs no such help.
func pointsBelow(own []block) bool {
	const opening = 30
	return !slices.ContainsFunc(own, func(b block) bool { return b.quote > 0 }) &&
		slices.ContainsFunc(own[:min(len(own), opening)], func(b block) bool {
			return !b.signed && len(b.Text) < 1000 && inlineHints.any(strings.ToLower(b.Text), containsWords)
		})
}

// foldArmour folds the block of letters that ends a message signed with PGP, and
// returns where it starts.
func foldArmour(blocks []block) int {
	start := slices.IndexFunc(blocks, func(b block) bool { return b.quote == 0 && b.Text == "-----BEGIN PGP SIGNATURE-----" })
	end := 1 + slices.IndexFunc(blocks, func(b block) bool { return b.quote == 0 && b.Text == "-----END PGP SIGNATURE-----" })
	if start < 1 || end != len(blocks) {
		return len(blocks)
	}
	setFold(blocks[start:], foldedSignature)
	return start
}

// foldLastQuote folds a quote that nothing answers, and returns where it starts.
func foldLastQuote(blocks []block) int {
	start := len(blocks)
	for start > 0 && blocks[start-1].quote > 0 {
		start--
	}
	if start == len(blocks) || start == 0 {
		return len(blocks)
	}
	intro := attributionBefore(blocks, start)
	switch quote := blocks[start:]; {
	case intro < start, quote[0].origin == fromEarlierMail, attributionAt(quote, 0, false) > 0:
	case len(quote) < 2 || quote[0].origin == fromElsewhere || quote[0].quote > 2 || endsInColon(blocks[start-1].Text):
		return len(blocks) // The sender quotes it to be read, or it is a prompt such as ">>>".
	}
	if !slices.ContainsFunc(blocks[:intro], isOwn) || pointsBelow(blocks[:intro]) {
		return len(blocks)
	}
	setFold(blocks[intro:], foldedQuote)
	return intro
}

// shortenQuotes folds the start of each long quote that has an answer below it.
func shortenQuotes(blocks []block) {
	for start := 0; start < len(blocks); start++ {
		end := start
		for end < len(blocks) && blocks[end].quote > 0 {
			end++
		}
		if end-start > maxWholeQuote && end < len(blocks) && (blocks[start].origin == fromEarlierMail || attributionBefore(blocks, start) < start) {
			setFold(blocks[start:end-contextLines], foldedQuote)
		}
		start = end
	}
}

// foldSignature folds a signature at the end, and returns where it starts. One
// line from a phone is folded only if it can share the marker of what follows.
func foldSignature(blocks []block, sharesMarker bool) int {
	start := len(blocks)
	for i := len(blocks) - 1; i > 0 && len(blocks)-i <= maxSignatureLines; i-- {
		b := &blocks[i]
		if b.quote > 0 || isPostscript(b.Text) || strings.HasSuffix(b.Text, "?") {
			break
		}
		switch {
		case b.signed, b.Text == "--" && len(blocks)-i <= maxLooseSignatureLines && start == len(blocks) && !hasSentence(blocks[i:]):
			// Text typed below a signature's element is not part of it.
			if b.Text == "--" || start == i+1 {
				start = i
			}
		case sharesMarker && i == len(blocks)-1 && len(b.Text) < 70 && deviceSignatures.any(strings.ToLower(b.Text), strings.HasPrefix):
			start = i
		}
	}
	if start == len(blocks) || !hasMessage(blocks[:start]) || endsInColon(blocks[start-1].Text) {
		return len(blocks)
	}
	// People type into the signature's element too, which then starts with a
	// sentence or never ends.
	if first := &blocks[start]; first.Text != "--" && (blocks[start-1].signed || first.signed && hasSentence(blocks[start:start+1])) {
		return len(blocks)
	}
	if len(blocks)-start == 1 && !sharesMarker {
		return start
	}
	setFold(blocks[start:], foldedSignature)
	return start
}

func isPostscript(text string) bool {
	return postscripts.any(strings.ToLower(strings.TrimLeft(text[:min(len(text), 24)], "(（【*")), startsWithWords)
}

func hasSentence(blocks []block) bool {
	return slices.ContainsFunc(blocks, func(b block) bool {
		return len(b.Text) > 120 || strings.HasSuffix(b.Text, ".") && strings.Count(b.Text, " ") >= 4
	})
}

// footerStart finds the footer that a mailing list puts under a quote, or is 0.
func footerStart(blocks []block) int {
	for i := len(blocks) - 1; i > 0 && len(blocks)-i <= maxFooterLines && blocks[i].quote == 0; i-- {
		if blocks[i-1].quote > 0 && isDivider(&blocks[i]) {
			return i
		}
	}
	return 0
}

// foldMarker stands in for the folded blocks at the start, and counts them.
func foldMarker(blocks []block) (marker *block, n int) {
	quoted := 0
	for ; n < len(blocks) && blocks[n].fold != notFolded; n++ {
		if blocks[n].fold == foldedQuote {
			quoted++
		}
	}
	marker = &block{kind: Marker, gap: true}
	switch {
	case quoted == 0:
		marker.Text = countLines(n, "signature")
	case quoted < n:
		marker.Text = "signature and " + countLines(quoted, "quoted")
	default:
		marker.Text = countLines(quoted, "quoted")
	}
	if n < len(blocks) && blocks[n].quote > 0 {
		marker.quote, marker.gap = 1, blocks[0].gap
	}
	return marker, n
}

func countLines(n int, kind string) string {
	if n == 1 {
		return "1 " + kind + " line"
	}
	return strconv.Itoa(n) + " " + kind + " lines"
}
