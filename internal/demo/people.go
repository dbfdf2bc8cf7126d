package demo

import (
	"strings"

	"gskim/internal/fakegmail"
)

// person is an entry of people.txt, or a bare address.
type person struct {
	address   string
	signature string
	// client says how their mail program quotes.
	client string
	own    bool
}

type people map[string]person

func readPeople() people {
	all := make(people)
	for _, r := range parseRecords(read("people.txt")) {
		all[r.get("Key")] = person{address: r.get("Address"), signature: r.body, client: r.get("Client"), own: r.has("Own")}
	}
	return all
}

func (all people) find(key string) person {
	if p, ok := all[key]; ok {
		return p
	}
	return person{address: key}
}

func (all people) header(keys []string) string {
	addresses := make([]string, len(keys))
	for i, key := range keys {
		addresses[i] = all.find(key).address
	}
	return strings.Join(addresses, ", ")
}

// quote is what the person's mail program puts below an answer.
func (p person) quote(m fakegmail.Mail) string {
	var attribution string
	switch p.client {
	case "none":
		return ""
	case "outlook":
		return "\n________________________________\nFrom: " + m.From + "\nSent: " + m.Time.Format("Monday, January 2, 2006 3:04 PM") +
			"\nTo: " + m.To + "\nSubject: " + m.Subject + "\n\n" + m.Text
	case "apple":
		attribution = "On " + m.Time.Format("2 Jan 2006, at 15:04, ") + m.From + " wrote:\n"
	case "german":
		attribution = "Am " + m.Time.Format("02.01.2006 um 15:04") + " schrieb " + m.From + ":"
	case "french":
		attribution = "Le " + m.Time.Format("02/01/2006 à 15:04, ") + m.From + " a écrit :"
	case "spanish":
		attribution = "El " + m.Time.Format("2/1/2006 a las 15:04, ") + m.From + " escribió:"
	default:
		attribution = "On " + m.Time.Format("Mon, Jan 2, 2006 at 3:04 PM ") + m.From + " wrote:"
	}
	var quoted strings.Builder
	quoted.WriteString("\n" + attribution + "\n")
	for line := range strings.Lines(m.Text) {
		quoted.WriteByte('>')
		if line[0] != '>' && line[0] != '\n' {
			quoted.WriteByte(' ')
		}
		quoted.WriteString(line)
	}
	return quoted.String()
}
