package query

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"gskim/search/mail"
)

// fuzzLength leaves room under MaxLength for the text to Gmail, which can be longer.
const fuzzLength = 500

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", "a b OR c AND -d", `From:(ada OR "Kim L") subject:“q3`, "{a (b} c)) OR", "--a - -) -OR | &", "a AROUND 5 b",
		"after:2026/04/16 before:{16.04.2026 1776294000} older:1960", "newer_than:2d larger:1M has:drive is:unr",
		`from: to:"" label: x foo:"y z"`, "in:trash -in:spam label:a/b", "東京 🎉 e\u0301 \xff\x00\u202e",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if len(input) > fuzzLength {
			return
		}
		Complete(input, Vocabulary{People: []mail.Address{{Name: input, Email: "a@example.com"}}})
		if _, err := ParseTyping(input, testNow()); err != nil && !strings.Contains(err.Error(), "nests") {
			t.Fatalf("half-typed input is refused: %v", err)
		}
		q, err := Parse(input, testNow())
		if err != nil {
			if !errors.Is(err, mail.ErrInvalid) || strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		if q.Gmail() == "" || strings.Count(input, "(")+strings.Count(input, "{") >= MaxDepth {
			return
		}
		// What Gmail gets must mean the same, and keep inside its parentheses.
		wrapped := mustParse(t, "x ("+q.Gmail()+") -in:spam")
		want := And{word("x"), q.Root, Not{HasLabel{mail.Spam}}}
		if empty, ok := q.Root.(And); ok && len(empty) == 0 && len(wrapped.Root.(And)) == 2 {
			want = slices.Delete(want, 1, 2)
		}
		if diff := cmp.Diff(want, wrapped.Root); diff != "" || wrapped.Scope() != q.Scope() {
			t.Fatalf("%q is sent as %q (-want +got):\n%s", input, q.Gmail(), diff)
		}
	})
}

func FuzzWords(f *testing.F) {
	for _, seed := range []string{"Plain text 42", "Café ½ ﬁ ǅ", "ｶﾞ東京 서울 ㈱", "e\u0301\u200d\xff", "ไทย हिन्दी ﷺ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		words := Words(input)
		for _, w := range words {
			if w == "" || strings.ContainsFunc(w, func(r rune) bool { return !inWord(r) || 'A' <= r && r <= 'Z' }) {
				t.Fatalf("%q has the word %q", input, w)
			}
		}
		if len(words) == 0 {
			return
		}
		end := 0
		spans := Query{Root: word(words[len(words)/2])}.Highlights(input)
		for _, s := range spans {
			if s.Start < end || s.End <= s.Start || s.End > len(input) {
				t.Fatalf("%q has the spans %v", input, spans)
			}
			end = s.End
		}
		if len(spans) == 0 {
			t.Fatalf("a word of %q is not found in it", input)
		}
	})
}
