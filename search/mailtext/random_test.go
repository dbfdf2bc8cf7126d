package mailtext_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gskim/search/mailtext"
)

func TestNoMarkupLosesVisibleWords(t *testing.T) {
	markup := strings.Split(`<table>|<table><tr><td>|<tr>|<td>|<td>|<th>|<td colspan=2>|<td rowspan=3>|</td>|</tr>|</table>|<td>•<td>|`+
		`<p>|</p>|<div>|</div>|<br>|<hr>|<ul>|<ol>|<li>|</ul>|<pre>|</pre>|<blockquote>|</blockquote>|<h2>|<b>|</b>|&nbsp;|`+
		`<a href="https://example.com">|</a>|<img alt="A cat">|<div style="display:flex">|<p style="mso-list:l0 level2">1. `, "|")
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var source strings.Builder
		var words []string
		for i := range 40 {
			if source.WriteString(markup[random.IntN(len(markup))]); random.IntN(2) == 0 {
				words = append(words, fmt.Sprintf("w%02d", i))
				source.WriteString(" " + words[len(words)-1] + " ")
			}
		}
		body := html(source.String())
		for _, text := range []string{mailtext.Text(body), wrappedTo(60)(body)} {
			for _, word := range words {
				if strings.Count(text, word) != 1 {
					t.Fatalf("%s is not there once:\n%s\n%s", word, source.String(), text)
				}
			}
		}
	}
}
