package query

import (
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for input, want := range map[string]string{
		"":                                  "",
		"Re: Q3 BUDGET_v2, ada@example.com": "re q3 budget v2 ada example com",
		"@AZ[`az{/09:":                      "az az 09",
		"Café Cafe\u0301 CAFÉ Việt":         "cafe cafe cafe viet",
		"Straße STRAẞE Øre Łódź Œuf":        "strasse strasse ore lodz oeuf",
		"İstanbul ılık ΟΔΌΣ οδός Ёлка":        "istanbul ilik οδοσ οδοσ елка",
		"ﬁle Ｑ３ 𝐁𝐨𝐥𝐝 m² Acme™":                "file q3 bold m2 acme",
		"hy\u00adphen a\u200bb \u034f\u200c":  "hyphen a b",
		"it’s 🎉party❤️ 1\ufe0f\u20e3":         "it s party 1",
		"東京タワーでQ3会議。":                         "東 京 タ ワ ー で q3 会 議",
		"ｶﾞｽ か\u3099 が か":                     "ガ ス が が か",
		"서울 \u1109\u1165\u110b\u116e\u11af":   "서 울 서 울",
		"हिन्दी भाषा":                         "हिन्दी भाषा",
		"ไทย":                                 "ไ ท ย",
		"مَرْحَبًا می\u200cروم שָׁלוֹם":       "مرحبا میروم שלום",
		"bad\xffbyte\x00nul \x1b[2J \"a\" b*": "bad byte nul 2j a b",
	} {
		if got := Words(input); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("Words(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestHighlights(t *testing.T) {
	for _, test := range []struct{ query, want string }{
		{"cafe ", "Le [Café], [CAFE\u0301] cafés"},
		{"caf", "Le [Café] décaféiné"},
		{`"q3 budget" budget -review`, "[Q3  budget] review of Q3, the [budget]"},
		{`"a b" "b c" `, "[a b c] d"},
		{"東京 ", "日本の[東京]と京都"},
		{"from:ada to:me is:unread", "[Ada] told me it is unread"},
		{"-(a -b) ", "a [b]"},
		{"", "anything"},
	} {
		q, err := ParseTyping(test.query, testNow())
		if err != nil {
			t.Fatal(err)
		}
		got := strings.NewReplacer("[", "", "]", "").Replace(test.want)
		for _, s := range slices.Backward(q.Highlights(got)) {
			got = got[:s.Start] + "[" + got[s.Start:s.End] + "]" + got[s.End:]
		}
		if got != test.want {
			t.Errorf("%q marks %q, want %q", test.query, got, test.want)
		}
	}
}

func BenchmarkWords(b *testing.B) {
	for name, sentence := range map[string]string{
		"ascii":    "Hi Maya, the Q3 figures are in the shared folder; see https://example.com/q3 before Friday. ",
		"accented": "Le petit-déjeuner est servi jusqu’à dix heures, et le café d’en face prête des vélos. ",
		"cyrillic": "Твоя метеостанція вже на балконі й працює чудово. ",
		"japanese": "お送りいただいた試作機を東京と札幌で二週間評価しました。",
	} {
		text := strings.Repeat(sentence, 2000/len(sentence))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				Words(text)
			}
		})
	}
}
