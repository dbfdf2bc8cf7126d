package reply

import (
	"slices"
	"strings"

	"gskim/search/mail"
)

// recipients decides who gets the answer to m. Bcc is never among them.
func recipients(m mail.Message, own []mail.Address, all bool) (to, cc []mail.Address) {
	author := distinct(m.ReplyTo, nil)
	if len(author) == 0 {
		author = distinct([]mail.Address{m.From}, nil)
	}
	// Mail that was sent from here is the user's even if its alias is gone.
	if m.Labels.Has(mail.Sent) {
		own = append(slices.Clip(own), m.From)
	}
	candidates := [][]mail.Address{author, {m.From}}
	if _, mine := alias(m.From, own); mine {
		// A web form writes as the user, to the user, with the visitor in Reply-To.
		candidates = [][]mail.Address{m.To, m.Cc, author}
	}
	for _, candidate := range candidates {
		if to = distinct(candidate, own); len(to) > 0 {
			break
		}
	}
	if len(to) == 0 {
		// A note to oneself.
		to = author
	}
	if all {
		cc = distinct(slices.Concat(m.To, m.Cc), own)
		cc = slices.DeleteFunc(cc, func(a mail.Address) bool { return slices.ContainsFunc(to, sameAs(a)) })
	}
	return to, cc
}

// distinct gives each address once, and none that is the user's.
func distinct(addresses, own []mail.Address) []mail.Address {
	var rest []mail.Address
	for _, a := range addresses {
		_, mine := alias(a, own)
		if strings.Contains(a.Email, "@") && !mine && !slices.ContainsFunc(rest, sameAs(a)) {
			rest = append(rest, a)
		}
	}
	return rest
}

// sender is the alias that was last written from or to in the thread.
func sender(t mail.Thread, own []mail.Address) mail.Address {
	if len(own) == 0 {
		return mail.Address{}
	}
	// Delivered-To names the main address even for mail that an alias forwarded,
	// so it counts only when no message names any.
	var named, delivered []mail.Address
	for _, m := range slices.Backward(t.Messages) {
		if !m.Labels.Has(mail.Draft) {
			named = append(named, slices.Concat([]mail.Address{m.From}, m.To, m.Cc, m.Bcc)...)
			delivered = append(delivered, mail.Address{Email: strings.Trim(m.Headers.DeliveredTo, "<>")})
		}
	}
	for _, a := range append(named, delivered...) {
		if found, ok := alias(a, own); ok {
			return found
		}
	}
	return own[0]
}

// alias finds the one of own that gets the mail for a.
func alias(a mail.Address, own []mail.Address) (mail.Address, bool) {
	at := slices.IndexFunc(own, sameAs(a))
	if at < 0 {
		at = slices.IndexFunc(own, func(o mail.Address) bool { return mailbox(o.Email) == mailbox(a.Email) })
	}
	if at < 0 {
		return mail.Address{}, false
	}
	return own[at], true
}

func sameAs(a mail.Address) func(mail.Address) bool {
	return func(b mail.Address) bool { return strings.EqualFold(a.Email, b.Email) }
}

// mailbox drops what Gmail ignores on delivery: case, a +tag, and at gmail.com
// the dots.
func mailbox(email string) string {
	local, domain, _ := strings.Cut(strings.ToLower(email), "@")
	local, _, _ = strings.Cut(local, "+")
	if domain == "gmail.com" || domain == "googlemail.com" {
		local, domain = strings.ReplaceAll(local, ".", ""), "gmail.com"
	}
	return local + "@" + domain
}
