package reader_test

import (
	"slices"
	"strings"
	"testing"

	"gskim/search/mail"
	"gskim/ui/keymap"
	"gskim/ui/reader"
)

// large runs a benchmark on each of the largest threads that mail has.
func large(b *testing.B, run func(b *testing.B, t mail.Thread)) {
	const (
		sentence  = "The ferry crosses the sound again, and it is quicker than the bridge. "
		paragraph = `<p style="margin:0 0 12px">` + sentence + `<a href="https://example.com/ferry">Read on</a> <b>today</b>.</p>`
	)
	reply := mail.Section{HTML: strings.Repeat(paragraph, 5) + `<div>Kim wrote:</div><blockquote type="cite">` + strings.Repeat(paragraph, 100)}
	for _, c := range []struct {
		name   string
		thread mail.Thread
	}{
		{"200-messages", thread(slices.Repeat([]mail.Section{reply}, 200)...)},
		{"5MB-text", texts(strings.Repeat(sentence+"\n", 5<<20/len(sentence)))},
		{"5MB-paragraph", texts(strings.Repeat(sentence, 5<<20/len(sentence)))},
		{"5MB-HTML", thread(mail.Section{HTML: strings.Repeat(paragraph, 5<<20/len(paragraph))})},
	} {
		b.Run(c.name, func(b *testing.B) { run(b, c.thread) })
	}
}

// settled opens a thread and waits for the work that goes on in the background.
func settled(t mail.Thread) *reader.Pane {
	p := open(t, 120, 36)
	p.Do(keymap.ExpandAll)
	p.Do(keymap.Last)
	p.Do(keymap.First)
	return p
}

func BenchmarkFirstFrame(b *testing.B) {
	large(b, func(b *testing.B, t mail.Thread) {
		for b.Loop() {
			p := open(t, 120, 36)
			p.View()
			b.StopTimer()
			p.Do(keymap.Last)
			b.StartTimer()
		}
	})
}

func BenchmarkOpenAndGoToTheEnd(b *testing.B) {
	large(b, func(b *testing.B, t mail.Thread) {
		for b.Loop() {
			settled(t).View()
		}
	})
}

func BenchmarkScroll(b *testing.B) {
	large(b, func(b *testing.B, t mail.Thread) {
		p := settled(t)
		for i := 0; b.Loop(); i++ {
			if p.Do(keymap.PageDown); i%50 == 49 {
				p.Do(keymap.First)
			}
			p.View()
			p.Status()
		}
	})
}

func BenchmarkResize(b *testing.B) {
	large(b, func(b *testing.B, t mail.Thread) {
		p := settled(t)
		for i := 0; b.Loop(); i++ {
			p.SetSize(60+i%2, 36)
			p.View()
		}
	})
}

func BenchmarkFind(b *testing.B) {
	large(b, func(b *testing.B, t mail.Thread) {
		p := settled(t)
		p.Find("a")
		for i := 0; b.Loop(); i++ {
			p.Find("harbour"[:6+i%2])
			p.View()
		}
	})
}

func BenchmarkLinks(b *testing.B) {
	large(b, func(b *testing.B, t mail.Thread) {
		for b.Loop() {
			reader.Links(t, "0")
		}
	})
}
