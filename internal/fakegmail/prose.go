package fakegmail

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"time"

	"gskim/search/mail"
)

// The sizes of the generated vocabulary and address book.
const (
	Vocabulary = 50_000
	People     = 2_000
)

const (
	smallWords = "the to and of a in for is on that we you it with this be at have are as will from our your can by or if not"
	topicWords = "project meeting update report review team week budget invoice order plan draft schedule proposal account " +
		"payment travel notes question design release contract customer quarter delivery ticket agenda feedback launch " +
		"receipt summary deadline approval estimate workshop invitation renewal shipment hotel flight lunch garden " +
		"concert library insurance mortgage recipe marathon birthday café résumé"
	givenNames  = "Ada Bruno Chloé Dev Elif Farid Greta Hiro Ines Jonas Kavya Liam Mei Noor Oscar Paula Quinn Rosa Sami Tariq"
	familyNames = "Abbott Berg Costa Dubois Eze Fischer Gupta Haddad Ito Jensen Kowalski Lindqvist Moreau Nakamura Okafor Petrov Quiroga"
	companies   = "northwind fabrikam lumen orchard harbor summit quarry"
)

// Word gives the word of a rank below Vocabulary; 0 is the most common. The
// first eighty are English, with "project" at 29, and the rest are made up.
func Word(rank int) string { return lexicon().words[rank] }

// Person gives the correspondent of a rank below People; 0 writes the most.
func Person(rank int) mail.Address { return lexicon().people[rank] }

type wordLists struct {
	words  []string
	small  int
	people []mail.Address
}

var lexicon = sync.OnceValue(func() wordLists {
	lists := wordLists{words: strings.Fields(smallWords + " " + topicWords), small: len(strings.Fields(smallWords))}
	const consonants, vowels = "bdfghklmnprstvz", "aeiou"
	for n := 0; len(lists.words) < Vocabulary; n++ {
		// Three syllables spell the number, so no word repeats.
		var word []byte
		for rest := n; len(word) < 6; rest /= len(consonants) * len(vowels) {
			word = append(word, consonants[rest%len(consonants)], vowels[rest/len(consonants)%len(vowels)])
		}
		lists.words = append(lists.words, string(word)+[]string{"", "n", "ls", "x", "nt", "", "sk"}[n%7])
	}
	given, family, company := strings.Fields(givenNames), strings.Fields(familyNames), strings.Fields(companies)
	for n := range People {
		// The lists' lengths share no factor, so no address repeats.
		name := given[n%len(given)] + " " + family[n%len(family)]
		user := strings.NewReplacer(" ", ".", "é", "e").Replace(strings.ToLower(name))
		lists.people = append(lists.people, mail.Address{Name: name, Email: user + "@" + company[n%len(company)] + ".example"})
	}
	return lists
})

// writer draws text from a seed.
type writer struct{ *rand.Rand }

func newWriter(seed uint64) writer { return writer{rand.New(rand.NewPCG(seed, 1))} }

// zipf draws a rank below n with a chance that falls as 1/rank.
func (w writer) zipf(n int) int { return int(math.Pow(float64(n), w.Float64())) - 1 }

func (w writer) topic() string {
	small := lexicon().small
	return Word(small + w.zipf(Vocabulary-small))
}

func (w writer) person() mail.Address { return Person(w.zipf(People)) }

func (w writer) phrase(length int, word func() string) string {
	words := make([]string, length)
	for i := range words {
		words[i] = word()
	}
	text := strings.Join(words, " ")
	return strings.ToUpper(text[:1]) + text[1:]
}

func (w writer) paragraphs() []string {
	paragraphs := make([]string, 1+w.zipf(9))
	for i := range paragraphs {
		sentences := make([]string, 1+w.IntN(4))
		for j := range sentences {
			sentences[j] = w.phrase(5+w.IntN(14), func() string { return Word(w.zipf(Vocabulary)) }) + "."
		}
		paragraphs[i] = strings.Join(sentences, " ")
	}
	return paragraphs
}

// letter is all that is kept of a generated message.
type letter struct {
	conversation
	id   mail.MessageID
	time time.Time
	seed uint64
	me   string
	mine bool
}

func (l letter) tree() *part {
	shared, own := newWriter(l.conversation.seed), newWriter(l.seed)
	peer := shared.person()
	m := Mail{ID: l.id, Time: l.time, From: peer.String(), To: l.me, Subject: shared.phrase(2+shared.IntN(4), shared.topic)}
	if l.bulk {
		_, domain, _ := strings.Cut(peer.Email, "@")
		m.HTML = "<html><body><table><tr><td><p>" + strings.Join(own.paragraphs(), "</p><p>") + "</p></td></tr></table></body></html>"
		m.Headers = map[string]string{"List-Id": "<news." + domain + ">", "List-Unsubscribe": "<mailto:leave@" + domain + ">"}
		return m.tree()
	}
	m.Text = strings.Join(own.paragraphs(), "\n\n") + "\n"
	if shared.IntN(4) == 0 {
		m.Cc = shared.person().String()
	}
	if l.mine {
		m.From, m.To = m.To, m.From
	}
	if l.last != "" {
		m.Subject = "Re: " + m.Subject
		m.Headers = map[string]string{"In-Reply-To": MessageIDHeader(l.last), "References": MessageIDHeader(l.last)}
	}
	if own.IntN(8) == 0 {
		name := own.topic() + "-" + strconv.Itoa(own.IntN(100)) + ".pdf"
		m.Attachments = []Attachment{{Name: name, Type: "application/pdf", Data: "%PDF-1.4\n" + strings.Repeat("%\n", 100+own.IntN(2000))}}
	}
	return m.tree()
}
