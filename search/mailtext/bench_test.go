package mailtext_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"gskim/search/mail"
	"gskim/search/mailtext"
)

const story = `<table role="presentation" width="100%" cellpadding="0" style="border-collapse:collapse;mso-table-lspace:0pt"><tr>
<td class="pad" style="padding:12px 24px;font-family:Helvetica,Arial,sans-serif;font-size:16px;line-height:24px;color:#222222">
<a href="https://click.example.com/ls/click?upn=a8f3b2c1d4e5f60718293a4b5c6d7e8f"><img src="https://cdn.example.com/a.jpg" alt="A harbour at dusk" width="552"></a>
<h2 style="margin:0 0 8px;font-size:22px">The ferry is back</h2>
<p style="margin:0 0 16px">After two winters in dock, the <b>old ferry</b> crosses the sound again &mdash; and it’s quicker than the bridge.
<a href="https://example.com/ferry" style="color:#0055aa;text-decoration:underline">Read on</a></p>
<table><tr><td>Adult</td><td align="right">€12.00</td></tr><tr><td>Child</td><td align="right">€6.00</td></tr></table>
</td></tr></table>
`

// shape is a kind of mail that can be made in any size.
type shape struct {
	name, start, unit string
	html              bool
}

func shapes() []shape {
	return []shape{
		{"newsletter", `<style>.pad{padding:8px} p{margin:0}</style>`, story, true},
		{"nesting", "", "<div><b>x", true},
		{"nested-tables", "", "<table><tr><td>a<td>b", true},
		{"stray-end-tags", strings.Repeat("<font>", 500), "</i></x>", true},
		{"blocks-in-open-tags", strings.Repeat("<font>", 500), "<hr><li></li>", true},
		{"links", "", `<a href="https://example.com/a">link</a> `, true},
		{"tables", "", "<table><tr><td>tea<td>3.00</table>", true},
		{"rows", "<table>", "<tr><td>tea<td>3.00", true},
		{"cells", "<table><tr>", "<td>a", true},
		{"blockquotes", "", "<blockquote>asked</blockquote>answered", true},
		{"style-rules", "<style>", ".a,.b p{margin:0;color:red}", true},
		{"style-elements", "", "<style>p{margin:0}</style>", true},
		{"styled-elements", "<style>.a{" + strings.Repeat("margin:0;", 50) + "}</style>", `<i class="a a a a a a a a">x</i>`, true},
		{"nested-rules", "<style>" + strings.Repeat(".a i{font-size:9px}", 50) + "</style>", `<b class=a><i>1<sup>2</sup></i></b>`, true},
		{"preformatted", "<pre>", "a line\n", true},
		{"html-word", "", "a", true},
		{"prose", "", "The ferry crosses the sound again, and it is quicker than the bridge.\n", false},
		{"paragraph", "", "one long paragraph ", false},
		{"word", "", "a", false},
		{"japanese", "", "雨の匂いがする。", false},
		{"accents", "a", "\u0301", false},
		{"addresses", "", "https://example.com/a ", false},
		{"quotes", "", "Kim wrote:\n> asked\nanswered\n", false},
		{"quote-marks", "", ">", false},
		{"headers", "Hello\n", "From: a\nDate: b\n", false},
	}
}

func (s shape) body(size int) mail.Body {
	source := s.start + strings.Repeat(s.unit, size/len(s.unit))
	if s.html {
		return html(source)
	}
	return plain(source)
}

func render(body mail.Body) []mailtext.ScreenLine {
	return mailtext.Parse(body, mailtext.Options{}).Layout(mailtext.Frame{Width: 118, Measure: 92})
}

func BenchmarkRender(b *testing.B) {
	for _, s := range shapes() {
		for _, kilobytes := range []int{100, 1000} {
			body := s.body(kilobytes << 10)
			b.Run(fmt.Sprintf("%s/%dKB", s.name, kilobytes), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					render(body)
				}
			})
		}
	}
}

func TestMemoryGrowsWithTheInput(t *testing.T) {
	allocated := func(body mail.Body) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		render(body)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for _, s := range shapes() {
		// Slices grow in steps, so the factor is not exactly ten.
		if small, large := allocated(s.body(20<<10)), allocated(s.body(200<<10)); large > 20*small+64<<10 {
			t.Errorf("%s: ten times the input takes %d bytes after %d", s.name, large, small)
		}
	}
}
