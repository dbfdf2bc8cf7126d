package mailtext_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mailtext"
)

func TestHTMLStructure(t *testing.T) {
	check(t, mailtext.Text, []example{
		{"paragraphs", html("<h1>Title</h1><p>One\n  two<br>three<p>Four"), "Title\n\nOne two\nthree\n\nFour"},
		{"lines of an editor", html("<div>One</div><div><br></div><div>Two</div><div>Three</div>"), "One\n\nTwo\nThree"},
		{"inline tags inside a word", html("un<b>believ</b>able <i>news</i>."), "unbelievable news."},
		{"lists", html("<ol start=9><li>a<ul><li>b</ul><li>c</ol>"), "9. a\n   ◦ b\n10. c"},
		{"lettered lists", html("<ol type=a><li>x</ol><ol type=i start=4><li>y</ol>"), "a. x\n\niv. y"},
		{"tasks", html(`<ul><li><input checked type="checkbox"> a<li><input type="checkbox"> b</ul>`), "• ☑ a\n• ☐ b"},
		{"quotes", html("<blockquote>a<blockquote>b</blockquote></blockquote><q>c</q>"), "> a\n>\n>> b\n\n“c”"},
		{"preformatted", html("<pre>if x {\n    y\n}</pre>"), "if x {\n    y\n}"},
		{"raised cents", html("$19<sup>99</sup>"), "$19⁹⁹"},
		{"raised by a style", html(`7<span style="vertical-align:super">50</span>`), "7⁵⁰"},
		{"raised inside other tags", html(`$300<sup><a href="#n"><b>2</b></a></sup>`), "$300²"},
		{"small at the top", html(`<b style="font-size:20px">7</b><b style="font-size:9px;vertical-align:top">50</b> 1<b style="vertical-align:top">2</b>`), "7⁵⁰ 12"},
		{"exponents", html("10<sup>-6</sup> 2<sup>n+1</sup> 1<sup>st</sup> 7<sup>.50</sup>"), "10⁻⁶ 2^n+1 1st 7.50"},
		{"fine print", html("<sup>Call <b>5550100</b></sup>"), "Call 5550100"},
		{"struck text", html("at <s>three</s> four"), "at ~three~ four"},
		{"padded neighbours", html(`<a style="padding:8px">Home</a><a style="padding:8px">Shop</a>, <b>Sum</b><b style="float:right">5</b>`), "Home Shop, Sum 5"},
		{"broken markup", html("<b><p>one</b> two</p></td></div>three <a href="), "one two\n\nthree"},
		{"Word's lines", html("<p class=MsoNormal>a<o:p></o:p></p><p class=MsoNormal>b</p><p class=MsoNormal>&nbsp;</p><p class=MsoNormal>c"), "a\nb\n\nc"},
		{"Word's lists", html(`<p class=MsoListParagraph style="mso-list:l0 level1 lfo1"><![if !supportLists]>·<span>&nbsp;&nbsp; </span><![endif]>a` +
			`<p class=MsoListParagraph style="mso-list:l0 level2 lfo1">o&nbsp; b<p style="mso-list:l0 level1 lfo1">No bullet`), "• a\n  • b\n\nNo bullet"},
		{"Word's smiley", html(`Thanks <span style="font-family:Wingdings">J</span>`), "Thanks 🙂"},
	})
}

func TestWhatABrowserHidesIsLeftOut(t *testing.T) {
	var examples []example
	for name, hidden := range map[string]string{
		"head":                   "<title>x</title><style>p{color:red}</style><script>x()</script><!-- x -->",
		"display":                `<div style="DISPLAY: none !important">x</div>`,
		"attribute":              "<div hidden>x</div>",
		"clipped":                `<div style="max-height:0;overflow:hidden">x</div>`,
		"transparent":            `<span style="opacity:0">x</span>`,
		"tiny":                   `<span style="font-size:1px">x</span>`,
		"class":                  `<style>.pre{display:none}</style><span class="a pre">x</span>`,
		"only on phones":         `<style>.m{display:none} @media (max-width:400px){.m{display:block}}</style><div class=m>x</div>`,
		"invisible":              `<div style="visibility:hidden"><b>x</b><img alt="a map"></div>`,
		"only on narrow screens": `<style>.m{display:none} @media screen and (min-width:1px) and (max-width:600px){.m{display:block}}</style><div class=m>x</div>`,
		"only in the dark":       `<style>.m{display:none} @media screen{@media (prefers-color-scheme:dark){.m{display:block}}}</style><div class=m>x</div>`,
		"sized elsewhere":        `<style>.main b{font-size:14px}</style><div class=main></div><div style="font-size:0"><b>x</b></div>`,
		"class over tags":        `<style>.pre{font-size:1px} body div{font-size:14px}</style><div class=pre>x</div>`,
		"important":              `<style>.pre{display:none!important}</style><div class=pre style="display:block">x</div>`,
		"Outlook's copy":         "<!--[if mso]><p>x</p><![endif]-->",
		"tracking pixel":         `<img src="https://example.com/p" width=1 height=1 alt="seen">`,
		"spacer":                 `<img src="https://example.com/s.gif" alt="spacer">`,
	} {
		examples = append(examples, example{name, html(hidden + "<p>Shown"), "Shown"})
	}
	check(t, mailtext.Text, examples)
}

func TestWhatABrowserShowsIsKept(t *testing.T) {
	var examples []example
	for name, source := range map[string]string{
		"size restored":            `<div style="font-size:0"><div style="font-size:14px">Shown`,
		"font shorthand":           `<div style="font-size:0"><div style="font:400 14px/20px Arial">Shown`,
		"hidden on phones":         `<style>@media (max-width:400px){.d{display:none}}</style><div class=d>Shown`,
		"shown when wide":          `<style>.d{display:none} @media (min-width:400px){.d{display:block}}</style><div class=d>Shown`,
		"font by keyword":          `<div style="font-size:0"><div style="font:small Arial">Shown`,
		"sized by an ancestor":     `<style>td.a{font-size:0} body td.a > p{font-size:14px}</style><table><tr><td class=a><p>Shown`,
		"all sized by an ancestor": `<style>.a{font-size:0} .a *{font-size:14px}</style><div class=a><b>Shown`,
		"shown by an ancestor":     `<style>.d{display:none} #all .d{display:block}</style><body id=all><div class=d>Shown`,
		"shown on screens":         `<style>.d{display:none} @media print, only screen{.d{display:block}}</style><div class=d>Shown`,
		"wide copy of two": `<style>@media (min-width:30em){.d{display:block!important;max-height:none!important} .m{display:none}}</style>` +
			`<div class=m>Shown</div><div class=d style="display:none;max-height:0;overflow:hidden">Shown`,
		"later rule":          `<style>.d{visibility:hidden;opacity:0} .d{visibility:visible;opacity:1}</style><div class=d>Shown`,
		"later height":        `<div style="height:0;overflow:hidden;height:auto">Shown`,
		"visible child":       `<div style="visibility:hidden">x<div style="visibility:visible">Shown`,
		"fading in":           `<div style="opacity:0;animation:in 1s forwards">Shown`,
		"hidden from Outlook": `<!--[if !mso]><!--><div style="mso-hide:all">Shown</div><!--<![endif]-->`,
		"truncating cell":     `<table><tr><td style="max-width:0;overflow:hidden">Shown`,
		"self-closed title":   "<title/>Shown",
		"after the end":       "<html><body></body></html>Shown",
	} {
		examples = append(examples, example{name, html(source), "Shown"})
	}
	check(t, mailtext.Text, examples)
}

func TestPictures(t *testing.T) {
	check(t, mailtext.Text, []example{
		{"described", html(`See <img alt="the map"> here`), "See [the map] here"},
		{"embedded", html(`<p><img src="cid:a"><p><img src="cid:b">`), "[image]\n\n[image]"},
		{"emoji", html(`Done <img alt="🎉">`), "Done 🎉"},
		{"same as the headline", html(`<p><img alt="Big sale"><h2>Big sale today</h2>`), "Big sale today"},
		{"sliced", html(`<p><img alt="Offer"><p><img alt="Offer"><p>Boots`), "[Offer]\n\nBoots"},
		{"repeated for another item", html(`<img alt="Gone"><br>Boots<br>Hats<br><img alt="Gone"><br>Socks`), "[Gone]\nBoots\nHats\n[Gone]\nSocks"},
		{"nothing else", html(`<a href="https://example.com/a"><img src=a><img src=b></a>`),
			"[This message has only pictures, which gskim does not fetch.]\nhttps://example.com/a"},
		{"nothing but a tracking pixel", html(`<img src=a width=1>`), ""},
	})
}

func TestTables(t *testing.T) {
	const long = "A paragraph of the kind that fills one column of a newsletter."
	check(t, mailtext.Text, []example{
		{"layout flows", html("<table><tr><td><table><tr><td>" + long + "<td>" + long + "</table></table>"), long + "\n\n" + long},
		{"receipt", html("<table><tr><th>Item<th>Price<tr><td>Tea<td>3.00<tr><td>Teapot<td>24.00<tr><td>Gift wrap<td></table>Thanks"),
			"Item        Price\n─────────────────\nTea          3.00\nTeapot      24.00\nGift wrap\n\nThanks"},
		{"spans", html("<table><tr><td rowspan=2>Mon<td>am<td>1<tr><td>pm<td>2<tr><td colspan=2>Sum<td>3</table>"), "Mon   am   1\n      pm   2\nSum        3"},
		{"a table for each line", html("<table><tr><td>Tea<td>3.00</table><table><tr><td>Teapot<td>24.00</table>"), "Tea       3.00\nTeapot   24.00"},
		{"unlike tables", html("<table><tr><td>Tea with milk<td align=right>3</table><table><tr><td>Seat<td>aisle<tr><td>Car<td>B</table>"),
			"Tea with milk   3\n\nSeat   aisle\nCar    B"},
		{"menu", html(`<table><tr><td><a href="https://a.example">Home</a><td><a href="https://b.example">Shop</a></table>`), "Home  Shop"},
		{"bullets in cells", html("<table><tr><td>•<td>" + long + "</table>"), "• " + long},
	})
	check(t, wrappedTo(24), []example{
		{"cells wrap", html("<table><tr><td>A teapot with a bamboo handle<td>24.00<tr><td>Tea<td>3.00</table>"),
			"A teapot with a    24.00\nbamboo handle\nTea                 3.00"},
		{"too many columns run on", html("<table><tr><td>Monday<td>Tuesday<td>Wednesday<td>Thursday</table>"), "Monday · Tuesday ·\nWednesday · Thursday"},
	})
}

func TestStyles(t *testing.T) {
	lines := render(html(`<h2>Head</h2><b>bold <i>both</i></b> plain <code>code</code> <span style="font-weight:700">heavy</span>`))
	got := map[string]mailtext.Style{}
	for _, line := range lines {
		if line.Paragraph != nil {
			for _, run := range line.Paragraph.Runs {
				got[line.Paragraph.Text[run.Start:run.End]] = run.Style
			}
		}
	}
	want := map[string]mailtext.Style{
		"Head": mailtext.Heading, "bold": mailtext.Bold, "both": mailtext.Bold | mailtext.Italic, "code": mailtext.Code, "heavy": mailtext.Bold,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
